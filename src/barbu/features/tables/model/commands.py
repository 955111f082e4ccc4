"""What can be asked of a table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from barbu.features.tables.model.events import Agent
from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import Person, Seat


class Presence(NamedTuple):
    """Who has a connection open, and for how many seconds each of the others has been away."""

    connected: frozenset[Person] = frozenset()
    seconds_away: Mapping[Person, float] = {}

    def is_gone(self, seat: Seat, seconds: float) -> bool:
        person = seat.token_hash or ""
        return person not in self.connected and self.seconds_away.get(person, seconds) >= seconds


NOBODY = Presence()


class Times(NamedTuple):
    """By the clock that all processes share."""

    now: float = 0
    last_event: float = 0  # of the table's log


TIMELESS = Times()


class Options(TypedDict, total=False):
    turn_seconds: int | None
    allows_hints: bool


class Move(NamedTuple):
    """It also takes the seat back from a bot that was holding it."""

    person: Person
    seq: int  # of the position that was seen
    move: str


class AutoMove(NamedTuple):
    seat: int
    seq: int
    move: str
    by: Agent


class Sit(NamedTuple):
    """In the first open seat. A device that sits there already stays where it is."""

    newcomer: Seat
    portrait: Portrait | None = None


class Arrange(NamedTuple):
    person: Person
    seating: int
    seats: Sequence[int | str]  # each is where a person sits now, "open" or a level


class Start(NamedTuple):
    person: Person
    bots: str  # the level that fills the open seats


class MoveSeat(NamedTuple):
    """To the token and the device of `successor`."""

    person: Person
    successor: Seat


class Leave(NamedTuple):
    person: Person


class HoldSeat(NamedTuple):
    """Lets a bot play for somebody who is gone."""

    person: Person
    seat: int


class ComeBack(NamedTuple):
    person: Person


class Unlist(NamedTuple):
    """Takes the table off a device's list. Any others at it play on with a bot."""

    device_hash: str


class Relist(NamedTuple):
    person: Person
    device_hash: str


class CheckHost(NamedTuple):
    """Replaces a host who has been gone for too long; or, before the start, lets others start."""


class HandOnHost(NamedTuple):
    person: Person
    seat: int


class SetPortrait(NamedTuple):
    person: Person
    portrait: Portrait | None


class Watch(NamedTuple):
    """As a guest. A device that is one already only changes its name."""

    newcomer: Seat
    portrait: Portrait | None = None


class AskForSeat(NamedTuple):
    person: Person  # a guest
    seat: int | None  # None withdraws


class GiveSeat(NamedTuple):
    person: Person
    guest: int
    seat: int | None  # None refuses


class SetOptions(NamedTuple):
    person: Person
    options: Options


class Say(NamedTuple):
    person: Person
    text: str


class AskTakeBack(NamedTuple):
    person: Person
    seq: int  # names the move, so that a request sent twice takes back only one


class EndHold(NamedTuple):
    """Settles a take-back whose time is up."""


class AnswerTakeBack(NamedTuple):
    person: Person
    seq: int
    agrees: bool


class FinishDeal(NamedTuple):
    """Has a bot make the person's moves until that deal is over."""

    person: Person
    deal: int  # its index, so that a request sent twice leaves the next deal alone


class Rematch(NamedTuple):
    person: Person
    table_id: str  # counts only for the first who asks


class TakeHint(NamedTuple):
    person: Person


class SetChallenge(NamedTuple):
    person: Person
    contest_id: str


SeatCommand = (
    Sit
    | Arrange
    | Start
    | MoveSeat
    | Leave
    | HoldSeat
    | ComeBack
    | Unlist
    | Relist
    | HandOnHost
    | SetPortrait
)
GuestCommand = Watch | AskForSeat | GiveSeat
RoomCommand = (
    CheckHost
    | SetOptions
    | Say
    | AskTakeBack
    | AnswerTakeBack
    | EndHold
    | FinishDeal
    | Rematch
    | TakeHint
    | SetChallenge
)
Command = Move | AutoMove | SeatCommand | GuestCommand | RoomCommand
