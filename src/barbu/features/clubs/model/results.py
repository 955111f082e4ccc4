"""What a club keeps of a finished game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from barbu.service.protocol import Words

MemberId = str
Seating = Sequence[MemberId | None]  # by seat; None for a bot or a guest


class ContractScores(TypedDict):
    deals: int
    points: Sequence[int]  # by seat


class ContractName(TypedDict):
    rules_name: Words
    name: Words


class Result(TypedDict):
    """`places` start at 1, and are shared in a tie."""

    at: float
    members: Seating
    totals: Sequence[int]
    places: Sequence[int]
    contracts: Mapping[str, ContractScores]
    names: Mapping[str, ContractName]  # by the same keys as `contracts`


def places_of(merits: Sequence[float]) -> list[int]:
    """Gives each its place, where the greatest merit comes first."""
    return [1 + sum(other > own for other in merits) for own in merits]
