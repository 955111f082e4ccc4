"""The reply that says how a player is getting on."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from barbu.service.protocol import Words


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
    `marks` are the bot levels' figures.
    """

    quality: int | None
    counted: int
    marks: Mapping[str, int]
    games: Sequence[RatedGame]
    waiting: int
    strong_contracts: Sequence[ContractQuality]
    weak_contracts: Sequence[ContractQuality]
    strong_principles: Sequence[PrincipleRecord]
    weak_principles: Sequence[PrincipleRecord]
    daily_run: DailyRun
