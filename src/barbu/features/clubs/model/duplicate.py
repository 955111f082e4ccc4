"""Duplicate scoring: each player against those who had the same cards at the other tables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from barbu.features.clubs.model.results import places_of


class Comparison(NamedTuple):
    place: int  # among those who played that seat
    margin: float  # how much better they did than the others' mean


def compare(scores: Sequence[Sequence[int]], sign: int) -> list[list[Comparison]]:
    """Compares each score with those of the same seat at the other tables.

    Both are by table and then by seat. `sign` is 1 where the highest score wins, and else -1.
    """
    by_seat = [_among([sign * score for score in seat]) for seat in zip(*scores, strict=True)]
    return [list(table) for table in zip(*by_seat, strict=True)]


def merits_at_tables(totals: Sequence[Sequence[int]], sign: int) -> list[list[float]]:
    """Gives the margins, which take out the cards' luck. A lone table goes by its totals."""
    if len(totals) == 1:
        return [[sign * total for total in totals[0]]]
    return [[each.margin for each in table] for table in compare(totals, sign)]


def _among(merits: Sequence[int]) -> list[Comparison]:
    count, whole = len(merits), sum(merits)
    # Dividing only once, at the end, keeps equal margins exactly equal.
    margins = ((count * own - whole) / max(count - 1, 1) for own in merits)
    return list(map(Comparison, places_of(merits), margins))
