"""The replies that say how a player is getting on."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from annotated_types import MaxLen
from typing_extensions import TypedDict

from barbu.rules.model import Winner
from barbu.service.protocol import Words, request

_Name = Annotated[str, MaxLen(200)]


@request
class OwnNames(TypedDict):
    """The names on pads that a player has said are their `own`, and those that are not."""

    own: Annotated[list[_Name], MaxLen(200)]
    others: Annotated[list[_Name], MaxLen(200)]


class BestScore(TypedDict):
    deals: int
    score: int
    played_at: float


class ContractPoints(TypedDict):
    """Points a deal: the player's, and those of each other seat. A `lead` above 0 is good."""

    name: Words
    deals: int
    own: float
    others: float
    lead: float


class RulesFigures(TypedDict):
    """The games that were scored alike. `bests` has each length of game, the most played first."""

    key: str
    name: Words
    players: int
    winner: Winner
    played_at: float
    games: int
    wins: int
    bests: Sequence[BestScore]
    contracts: Sequence[ContractPoints]


class SeatQuestion(TypedDict):
    """A pad on which it is not known which of the `names` is the player's, if any."""

    names: Sequence[str]
    played_at: float


class Figures(TypedDict):
    """A player's results, with the `rules` that were played last first.

    While some games are `uncounted`, asking again counts more. `pad_names` are what the player is
    called on the pads that count.
    """

    games: int
    wins: int
    rules: Sequence[RulesFigures]
    uncounted: int
    pad_names: Sequence[str]
    nameless_pads: int
    question: SeatQuestion | None


class Record(TypedDict):
    """Counts the games that the player finished ahead of an opponent, level and behind."""

    ahead: int
    level: int
    behind: int


class Court(TypedDict):
    """`nearest` has the whole court, with those who best suit the player's results first.
    The weakest and the strongest are in it twice.

    While some games are `uncounted`, asking again counts more. The latest are counted first.
    """

    nearest: Sequence[str]
    records: Mapping[str, Record]
    uncounted: int


class Rating(TypedDict):
    """How well one seat played one game."""

    seat: int
    played_at: float
    rules_name: Words
    quality: int
    has_hints: bool


class RatedGame(Rating):
    id: str


class ContractQuality(TypedDict):
    name: Words
    quality: int


class PrincipleRecord(TypedDict):
    principle: str
    followed: int
    times: int


class DailyRun(TypedDict):
    """Days in a row with a daily deal finished in time. Today's may be still to come."""

    days: int
    longest: int
    has_today: bool


class Progress(TypedDict):
    """How a player is getting on.

    `games` are the latest that have a figure, the latest first; `waiting` have yet to get one.
    `quality` is the mean of the last `counted` games: of those without hints, if there are any.
    `marks` are the bot levels' figures, and `work_on` is the principle that cost those games most.
    """

    quality: int | None
    counted: int
    marks: Mapping[str, int]
    games: Sequence[RatedGame]
    waiting: int
    can_review: bool
    work_on: str | None
    strong_contracts: Sequence[ContractQuality]
    weak_contracts: Sequence[ContractQuality]
    strong_principles: Sequence[PrincipleRecord]
    weak_principles: Sequence[PrincipleRecord]
    daily_run: DailyRun
