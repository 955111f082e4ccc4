"""Hints, reviews and contests."""

from collections.abc import Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from barbu.coach.summary import Summary
from barbu.coach.verdicts import AdviceData, DecisionData
from barbu.features.tables.model.events import Hands
from barbu.features.tables.protocol import DealState
from barbu.rules.model import Winner
from barbu.service.protocol import Created, Message, Player, Words, request


class Hint(AdviceData):
    seq: int


class UploadedRecord(Created):
    notes: Sequence[Message]


class ReviewedDeal(TypedDict):
    """`lost` is null until the deal has been reviewed."""

    contract: str | None
    score: int | None
    lost: float | None
    mistakes: int


class Quality(TypedDict):
    """From 0 to 100; null until the review is done, or if too few decisions mattered."""

    figure: int | None
    marks: Mapping[str, int]  # of the bot levels
    has_hints: bool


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


@request
class Practice(TypedDict):
    """A deal of a review, and one of its moves."""

    deal: int
    index: int


Aid = Literal["hints", "take_backs", "finisher"]


class Aids(TypedDict):
    """What helped a seat."""

    used: Sequence[Aid]


class MadeChallenge(Created):
    """`sender` stands for somebody who passes a contest on."""

    sender: str | None


class Challenger(TypedDict):
    name: str
    total: int


class ContestResult(Challenger):
    is_own: bool
    is_late: bool
    aids: Sequence[Aid]


class OwnEntry(TypedDict):
    table: str
    is_over: bool


class ContestState(TypedDict):
    """`results` are null until the reader has finished. `sender` has passed it on."""

    id: str
    kind: Literal["daily", "challenge"]
    rules_name: Words
    winner: Winner
    deal_count: int
    closes_at: float | None
    setter: Challenger | None
    own: OwnEntry | None
    finished: int
    results: Sequence[ContestResult] | None
    setters_aids: Sequence[Aid]
    sender: Challenger | None


class ExpertsResult(TypedDict):
    """`total` is null until it has been worked out; ask again."""

    total: int | None
