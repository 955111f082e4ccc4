"""The requests and replies of drills: fresh positions, and one's own mistakes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NotRequired

from annotated_types import Ge, Le, MaxLen
from typing_extensions import TypedDict

from barbu.coach.verdicts import AdviceData
from barbu.features.tables.protocol import DealState, FinishedTrick
from barbu.rules.model import Winner
from barbu.rules.page import RulesPage
from barbu.service.protocol import Message, RulesSource, request


@request
class DrillWanted(TypedDict):
    """Asks for a position. The same request gives the same one."""

    rules: RulesSource
    players: NotRequired[int]
    seed: Annotated[int, Ge(0), Le(2**53)]


class Drill(TypedDict):
    """All that the seat in turn knows, and the answer: any of `answers` is right.

    `lacking` is by seat: the suits that it failed to follow, or the cards that it passed on.
    `deals_left` are the declarer's, this one included, in which a double that is owed can be paid.
    """

    page: RulesPage
    winner: Winner
    seat: int
    hand: Sequence[str]
    legal_moves: Sequence[str]
    refusals: Mapping[str, Message]
    deal: DealState
    tricks: Sequence[FinishedTrick]
    lacking: Sequence[Sequence[str]]
    deals_left: int
    advice: AdviceData
    answers: Sequence[str]


class FreshDrill(Drill):
    """A drill that was searched for. Other rules stand in if the given ones had no position."""

    is_by_given_rules: bool


class OwnMistake(TypedDict):
    """A mistake, its `streak` of right answers, and the seconds until it is due, unless learnt."""

    key: str
    streak: int
    due_in: float | None


@request
class DrillAnswer(TypedDict):
    move: Annotated[str, MaxLen(100)]
