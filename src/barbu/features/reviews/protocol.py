"""The requests and replies of hints, reviews and practice."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from barbu.coach.summary import Summary
from barbu.coach.verdicts import AdviceData, DecisionData
from barbu.features.analysis.protocol import GivenPosition
from barbu.features.tables.model.events import Hands
from barbu.features.tables.protocol import DealState, Player
from barbu.rules.model import Winner
from barbu.service.protocol import Created, Message, request


class Hint(AdviceData):
    seq: int


class UploadedRecord(Created):
    notes: Sequence[Message]


class ReviewedDeal(TypedDict):
    """One deal in a review's list. `lost` is null until it has been reviewed."""

    contract: str | None
    score: int | None
    lost: float | None
    mistakes: int


class Quality(TypedDict):
    """The `figure` is from 0 to 100, or null until the review is done or if little mattered."""

    figure: int | None
    marks: Mapping[str, int]  # the figure of each bot level
    has_hints: bool
    work_on: str | None  # the principle that cost this game most


class Review(TypedDict):
    id: str
    seat: int
    players: Sequence[Player]
    winner: Winner
    is_table: bool
    is_done: bool
    deals: Sequence[ReviewedDeal]
    summary: Summary
    quality: Quality


class MadeMove(TypedDict):
    seat: int
    move: str


class OpenDeal(TypedDict):
    """Every position, with all hands open. `decisions` is null until the deal has been reviewed."""

    hands: Hands
    moves: Sequence[MadeMove]
    by_bot: Sequence[int]  # the places in `moves` of those that a bot made for a person
    positions: Sequence[DealState]
    decisions: Sequence[DecisionData] | None
    position: GivenPosition  # the same, for the analysis table


@request
class Practice(TypedDict):
    """Where to start again: a deal of a review, and the index of one of its moves."""

    deal: int
    index: int
