"""A move, as a sentence names it."""

from __future__ import annotations

from collections.abc import Sequence

from barbu.engine.moves import PASS, doubled_seats, kind_of, value_of
from barbu.engine.view import View
from barbu.locales import Message, message


def move_in_words(view: View, move: str, names: Sequence[str]) -> Message:
    kind, value = kind_of(move), value_of(move)
    if kind == "contract":
        return message("named.contract", name=view.rules.contract(value).titles())
    if kind == "double":
        return message("named.double", names=[names[seat] for seat in doubled_seats(move)])
    if kind == PASS:
        return message("named.no_double" if view.phase.name == "doubling" else "named.pass")
    return message(f"named.{kind}", value=value or move)


def tidy(points: float) -> float:
    """Rounds points to no more digits than a sentence needs."""
    return round(float(points), 1) if abs(points) < 10 else round(float(points))
