"""What a club keeps of a finished game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

MemberId = str
Seating = Sequence[MemberId | None]  # by seat; None for a bot or a guest


# Pydantic checks a `list` or a `dict` several times faster than a `Sequence` or a `Mapping`.
class ContractScores(TypedDict):
    deals: int
    points: list[int]  # by seat


class ContractName(TypedDict):
    rules_name: dict[str, str]  # by language
    name: dict[str, str]


class Result(TypedDict):
    """`places` start at 1, and are shared in a tie. A key that does not apply is left out."""

    at: float
    members: Seating
    totals: Sequence[int]
    places: Sequence[int]
    contracts: dict[str, ContractScores]
    names: dict[str, ContractName]  # by the same keys as `contracts`
    leavers: NotRequired[Sequence[int]]  # the seats whose players left before the end
    margins: NotRequired[Sequence[float]]  # in duplicate, what the places go by


def deals_of(result: Result) -> int:
    return sum(each["deals"] for each in result["contracts"].values())


def places_of(merits: Sequence[float]) -> list[int]:
    """Gives each its place, where the greatest merit comes first."""
    return [1 + sum(other > own for other in merits) for own in merits]


def places_within(merits: Sequence[float], best: Sequence[int]) -> list[int]:
    """Gives the places when nobody may have a better one than their `best`. The others move up."""
    places: dict[int, int] = {}
    place = 1
    while waiting := [n for n in range(len(merits)) if n not in places]:
        place = max(place, min(best[n] for n in waiting))
        able = [n for n in waiting if best[n] <= place]
        top = max(merits[n] for n in able)
        level = [n for n in able if merits[n] == top]
        places |= dict.fromkeys(level, min(place, len(merits)))  # several may have stood last
        place += len(level)
    return [places[n] for n in range(len(merits))]
