"""A stored review speaks of seats by number, since it may outlast the people who sat there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from barbu.coach.verdicts import DealReview


def stand_in_names(count: int) -> list[str]:
    """Gives the names with which to ask for a review that is to be stored."""
    return [str(seat) for seat in range(count)]


def by_number(review: DealReview) -> DealReview:
    """Turns the stand-in names of a review into the numbers of their seats."""
    numbered: DealReview = _renamed(review, int)
    return numbered


def by_name(review: DealReview, names: Sequence[str]) -> DealReview:
    """Fills the names in."""
    by_seat: dict[object, str] = dict(enumerate(names))
    named: DealReview = _renamed(review, lambda seat: by_seat.get(seat, seat))
    return named


def _renamed(value: Any, rename: Callable[[Any], object], is_name: bool = False) -> Any:
    if isinstance(value, list | tuple):
        return [_renamed(each, rename, is_name) for each in value]
    if not isinstance(value, dict):
        return rename(value) if is_name else value
    if value.get("code") == "named.contract":
        return value
    return {key: _renamed(each, rename, key in ("name", "names")) for key, each in value.items()}
