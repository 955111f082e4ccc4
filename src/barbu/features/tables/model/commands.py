"""What can be asked of a table: a move, or a change to its room."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Concatenate, NamedTuple, ParamSpec

from barbu.features.tables.model.events import Agent
from barbu.features.tables.model.room import Room, Seat
from barbu.features.tables.model.state import Table
from barbu.service.people import Person

P = ParamSpec("P")


class Presence(NamedTuple):
    """Who has a connection open, and for how many seconds each of the others has been away."""

    connected: frozenset[Person] = frozenset()
    seconds_away: Mapping[Person, float] = {}

    def is_gone(self, seat: Seat, seconds: float) -> bool:
        person = seat.person or Person("")
        return person not in self.connected and self.seconds_away.get(person, seconds) >= seconds


class Times(NamedTuple):
    """The present and the time of the log's last event, by the clock that all processes share."""

    now: float = 0
    last_event: float = 0


NOBODY, TIMELESS = Presence(), Times()


class Situation(NamedTuple):
    """All that a change to a room is decided from."""

    table: Table
    presence: Presence
    times: Times

    @property
    def room(self) -> Room:
        return self.table.room

    def is_gone(self, seat: Seat) -> bool:
        return self.presence.is_gone(seat, self.table.timeouts.gone)


class Move(NamedTuple):
    """A person's move. It also takes their seat back from a bot that was holding it."""

    person: Person
    seq: int  # names the position that they saw
    move: str


class AutoMove(NamedTuple):
    """A move that a bot makes, in its own seat or for a person."""

    seat: int
    seq: int
    move: str
    by: Agent


RoomCommand = Callable[[Situation], Room]
Command = Move | AutoMove | RoomCommand


def command(change: Callable[Concatenate[Situation, P], Room]) -> Callable[P, RoomCommand]:
    """Declares a pure function that gives the changed room, or raises a refusal.

    Calling it without its first argument, as in `leave(person)`, gives a command for `decide`.
    """
    return lambda *args, **named: lambda at: change(at, *args, **named)
