"""What happens at a table.

A table's log holds the first four kinds, and an event's `seq` is its place there. Nothing in it
says anything of a deal that has not begun, except for a contest's `script`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from barbu.features.tables.model.room import Room

Hands = Sequence[Sequence[str]]
# Who moves when it is not the seat's person. "forced" is a move that left them no choice,
# and "finisher" is the bot that they asked to finish the deal.
Agent = Literal["bot", "stand_in", "timer", "forced", "finisher"]
BOTS_FOR_A_PERSON: tuple[Agent, ...] = ("stand_in", "timer", "finisher")


class CutCard(TypedDict):
    """Suits play no part in a cut, and whole cards could be mistaken for the deal's."""

    seat: int
    rank: str


class Script(TypedDict):
    """Every deal of a contest, and its bots' seed. A challenge has its setter's `moves` too."""

    hands: Sequence[Hands]
    seed: int
    moves: NotRequired[Sequence[Sequence[str]]]


@dataclass(frozen=True, slots=True)
class Opened:
    """Comes first at a table that waits for people."""


@dataclass(frozen=True, slots=True)
class Started:
    declarer: int
    hands: Hands
    cut: Sequence[Sequence[CutCard]] = ()
    salt: str | None = None
    script: Script | None = None
    seed: int | None = None  # of the bots, where there is no script; it is never shown


@dataclass(frozen=True, slots=True)
class Moved:
    """One that ends a deal carries the next deal's hands and salt."""

    move: str
    seat: int | None = None  # for people who read the log; the game knows whose turn it was
    by: Agent | None = None
    hands: Hands | None = None
    salt: str | None = None


@dataclass(frozen=True, slots=True)
class TookBack:
    """The deal returns to before the move of that `seq`."""

    seat: int
    seq: int


@dataclass(frozen=True, slots=True)
class RoomChanged:
    room: Room


@dataclass(frozen=True, slots=True)
class GameEnded:
    """Follows the last move. A score pad's game ends with one too."""

    players: tuple[str, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]


Logged = Opened | Started | Moved | TookBack
Event = Logged | RoomChanged | GameEnded

# The names that they are stored under.
EVENT_OF_KIND: dict[str, type[Logged]] = {
    "open": Opened,
    "start": Started,
    "move": Moved,
    "take_back": TookBack,
}
KIND_OF_EVENT = {event: kind for kind, event in EVENT_OF_KIND.items()}
