"""The notation of moves. A move is a string; a card played is a `Card`, which is one too."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from barbu.errors import IllegalMove, quoted
from barbu.rules.cards import CARDS, RANKS, SUITS, canonical, read_card

PASS = "pass"  # noqa: S105

_SEAT_LIST = re.compile(r"[0-9](,[0-9])*")
_LONGEST = 64
_MOST_LISTED = 32  # all the doubles at a table of six


def read_move(move: object) -> str:
    """The notation's own spelling of a move, however it was typed."""
    if isinstance(move, str) and len(move) <= _LONGEST:
        if move == PASS:
            return PASS
        found = CARDS.get(move) or read_card(move) or _read_call(move.strip().lower())
        if found:
            return found
    raise IllegalMove("move.unreadable", value=quoted(move))


def _read_call(text: str) -> str | None:
    kind, _, value = (part.strip() for part in text.partition(":"))
    if text == PASS:
        return PASS
    if kind == "contract" and value and value.isprintable():
        return f"contract:{value}"
    letter = canonical(value)
    if (kind == "rank" and letter in RANKS) or (kind == "trumps" and letter in SUITS):
        return f"{kind}:{letter}"
    seats = value.replace(" ", "")
    if kind == "double" and _SEAT_LIST.fullmatch(seats):
        return double_move(map(int, seats.split(",")))
    return None


def kind_of(move: str) -> str:
    """The kind of move: `card`, `pass`, `contract`, `rank`, `trumps` or `double`."""
    return "card" if move in CARDS else move.partition(":")[0]


def value_of(move: str) -> str:
    return move.partition(":")[2]


def double_move(seats: Iterable[int]) -> str:
    listed = ",".join(map(str, sorted(seats)))
    return f"double:{listed}" if listed else PASS


def doubled_seats(move: str) -> tuple[int, ...]:
    return () if move == PASS else tuple(map(int, value_of(move).split(",")))


def simplest_moves(legal_moves: Sequence[str]) -> tuple[str, ...]:
    """The moves to show in a list.

    Where a big table has hundreds of doubles, only the smallest is kept, and each that adds one
    seat to it.
    """
    if len(legal_moves) <= _MOST_LISTED or kind_of(legal_moves[-1]) != "double":
        return tuple(legal_moves)
    fewest = min(len(doubled_seats(move)) for move in legal_moves)
    return tuple(move for move in legal_moves if len(doubled_seats(move)) <= fewest + 1)
