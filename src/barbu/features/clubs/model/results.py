"""What a club keeps of a finished game, and of each member's season."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

MemberId = str
Seating = Sequence[MemberId | None]  # by seat; None for a bot or a guest


class ContractScores(TypedDict):
    deals: int
    points: Sequence[int]  # by seat


class Result(TypedDict):
    """`places` start at 1, and are shared in a tie."""

    at: float
    members: Seating
    totals: Sequence[int]
    places: Sequence[int]
    contracts: Mapping[str, ContractScores]


class Skill(TypedDict):
    mu: float
    sigma: float


class Form(TypedDict):
    """A member's line in the standings."""

    games: int
    wins: int  # a shared first place counts for each
    places: int  # their sum
    rating: int


class MemberRecord(TypedDict):
    form: Form
    skill: Skill
    history: list[tuple[float, int]]  # the time and the rating, after each game
    contracts: dict[str, tuple[int, int]]  # deals and points
    rivals: dict[MemberId, tuple[int, int, int]]  # games finished ahead of them, level and behind


def places_of(merits: Sequence[float]) -> list[int]:
    """More is better."""
    return [1 + sum(other > own for other in merits) for own in merits]
