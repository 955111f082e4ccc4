"""Sitting down, changing places, leaving and coming back."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from barbu.bots.court.members import COURT, name_of
from barbu.bots.levels import BOT_NAMES, BOTS
from barbu.engine.players import name_key
from barbu.features.tables.model import timers
from barbu.features.tables.model.commands import Situation, command
from barbu.features.tables.model.hosting import with_able_host
from barbu.features.tables.model.portraits import NAMESAKES, Portrait
from barbu.features.tables.model.room import Outcome, Room, Seat
from barbu.features.tables.model.state import Table
from barbu.refusals import ConflictError, RequestError
from barbu.rules.fields import Field
from barbu.rules.limits import PLAYER_NAME_LENGTH
from barbu.rules.setup import set_up
from barbu.service.people import Person, PlayerId, Sitting

ME, OPEN = "me", "open"


class Arrival(NamedTuple):
    """Somebody who comes to a table."""

    person: Person
    player: PlayerId
    name: str = ""
    portrait: Portrait | None = None
    is_outside_bot: bool = False

    @property
    def seat(self) -> Seat:
        seat = Seat(self.name, None, self.person, portrait=self.portrait)
        return seat._replace(is_outside_bot=self.is_outside_bot)

    @property
    def sitting(self) -> Sitting:
        return Sitting(self.person, self.player)


def first_room(wanted: Sequence[str], *arrivals: Arrival, language: str = "en") -> Room:
    """The arrivals take each "me" in turn. A player's list has the table by one seat only."""
    field = Field(wanted, "seats", RequestError)
    kinds = [item.choice((ME, OPEN, *BOTS)) for item in field.items()]
    people = [each.seat for each in arrivals]
    if kinds.count(ME) != len(people):
        raise field.fault("passing.me_each" if people[1:] else "table.one_me")
    seats: list[Seat] = []
    for kind in kinds:
        seats.append(_named_apart(people.pop(0), seats) if kind == ME else vacant(kind, language))
    room = Room(with_bot_names(seats), host=kinds.index(ME), is_shared=OPEN in kinds)
    opener, *others = (each.sitting for each in arrivals)
    sittings = (each._replace(is_listed=each.player != opener.player) for each in others)
    is_passed_round = any(each.player == opener.player for each in others)
    return replace(room, is_passed_round=is_passed_round).with_sittings(opener, *sittings)


@command
def sit(at: Situation, newcomer: Arrival) -> Room:
    """Takes the first free seat. A player who sits at the table already stays where they are."""
    if at.room.is_shared and at.room.find_player(newcomer.player) is not None:
        return at.room
    at.room.require_welcome(newcomer.player)
    room, number = at.room.without_guests(at.room.guest_of(newcomer.player)), free_seat(at.table)
    if number is None:
        raise ConflictError("table.full")
    room = room.with_arrival(newcomer.sitting)
    seats = room.with_seat(number, _named_apart(newcomer.seat, room.seats)).seats
    is_host = room.host is None and not newcomer.is_outside_bot
    return _reseated(room, seats, number if is_host else room.host)


@command
def arrange(
    at: Situation, person: Person, seating: int, wanted: Sequence[int | str], language: str = "en"
) -> Room:
    """Each of `wanted` is where a person sits now, "open" or a bot.

    A person who is left out loses their seat.
    """
    set_up(at.table.rules, len(wanted))
    room, host = at.room, _require_waiting_host(at.table, person)
    if seating != room.seating:
        raise ConflictError("table.seats_changed")
    field = Field(wanted, "seats", RequestError)
    kept = field.with_value([each for each in wanted if isinstance(each, int)])
    if host not in kept.distinct(lambda item: item.choice(room.people)):
        raise field.fault("table.host_must_sit")
    seats = [
        room.seats[item.value]
        if isinstance(item.value, int)
        else vacant(item.choice((OPEN, *BOTS)), language)
        for item in field.items()
    ]
    for number in set(room.people) - set(wanted):
        room = room.with_sitting_facts(room.seats[number].person, parting="freed")
    return _reseated(room, seats, wanted.index(host))


@command
def start(at: Situation, person: Person, bots: str | Sequence[str], language: str = "en") -> Room:
    """Fills the open seats with that bot, or with those in turn.

    Bots also hold the seats of whoever is not ready, and of a host who is away. In a slow game
    they do not, since it allows those people a whole turn to come.
    """
    room = with_person_back(at.room, person)
    if not room.is_host_away:
        _require_waiting_host(at.table, person)
    field = Field(bots, "bots", RequestError)
    named = [field] if isinstance(bots, str) or not bots else field.items()
    fillers = cycle([vacant(each.choice(BOTS), language) for each in named])
    room = _reseated(room, [next(fillers) if s.is_open else s for s in room.seats], room.host)
    for number, seat in enumerate(() if room.is_slow else room.seats):
        if seat.is_unready or (room.is_host_away and number == room.host):
            room = room.with_facts(number, is_held=True).with_line("held", number)
    return with_able_host(replace(room, waits_for_host=False), [person])


@command
def move_seat(at: Situation, person: Person, successor: Sitting) -> Room:
    at.room.require_own_devices()
    return handed_over(at.room, person, successor)


def handed_over(room: Room, person: Person, successor: Sitting) -> Room:
    """Gives the person's seat to another, under the same name."""
    number = room.seat_of(person)
    if room.find_player(successor.player) not in (None, number):
        raise ConflictError("table.device_seated")
    room = room.with_sitting_facts(person, left_seat=number, parting="moved")
    room = room.with_arrival(successor)
    room = room.with_facts(number, person=successor.person)
    return room.without_guests(room.guest_of(successor.player)).without_requests(number, "returned")


@command
def set_portrait(at: Situation, person: Person, portrait: Portrait | None) -> Room:
    return at.room.with_facts(at.room.seat_of(person), portrait=portrait)


@command
def leave(at: Situation, person: Person) -> Room:
    at.room.require_own_devices()
    return _left(at, at.room, at.room.seat_of(person))


@command
def unlist(at: Situation, player: PlayerId) -> Room:
    """Takes the table off a player's list. Any others at it play on with a bot."""
    if (own := at.room.find_player(player)) is None:
        return at.room
    room = at.room.with_sitting_facts(at.room.seats[own].person, is_listed=False)
    return _left(at, room, own) if room.is_shared and not room.is_solo else room


@command
def relist(at: Situation, number: int, player: PlayerId) -> Room:
    is_own = at.room.player_at(number) == player
    return (
        at.room.with_sitting_facts(at.room.seats[number].person, is_listed=True)
        if is_own
        else at.room
    )


@command
def hold_seat(at: Situation, person: Person, number: int) -> Room:
    """Lets a bot play for somebody who is gone, until they come back."""
    room = at.room
    room.require_own_devices()
    room.seat_of(person)
    at.table.require_started()
    absent = room.named_seat(number)
    if not absent.is_playing:
        return room
    if not at.table.may_be_missed(number):
        raise ConflictError("slow.has_time", name=absent.name)
    if not at.is_gone(absent):
        raise ConflictError("table.still_here", name=absent.name)
    held = room.with_facts(number, is_held=True).with_line("held", number)
    return with_able_host(held, at.presence.connected)


@command
def come_back(at: Situation, person: Person) -> Room:
    """Gives the person their seat back, and wakes a slow game that rests."""
    return timers.woken(at.table, with_person_back(at.room, person), at.times)


def before_linking(room: Room, old: PlayerId, new: PlayerId, is_over: bool) -> Room:
    """Leaves two players who are to become one with a single seat, or a single guest."""
    own, other = room.find_player(old), room.find_player(new)
    if own is not None and other is not None:
        if not is_over:
            raise ConflictError("player.same_table")
        return room.with_sitting_facts(room.seats[own].person, is_listed=False)
    is_there = other is not None or room.guest_of(new)
    return room.without_guests(room.guest_of(old if own is None else new) if is_there else None)


def with_person_back(room: Room, person: Person) -> Room:
    """Gives the very same room if nobody had missed them."""
    number = room.seat_of(person)
    if not is_missed(room, number):
        return room
    back = settled(room, number, "returned")
    if not room.seats[number].is_held:
        return back
    return with_able_host(back.with_line("returned", number), [person])


def is_missed(room: Room, number: int) -> bool:
    """Says whether anything changes when that seat's person connects."""
    return (
        room.seats[number].is_held
        or room.seats[number].is_unready
        or (room.is_host_away and number == room.host)
        or any(guest.seat == number for guest in room.guests)
    )


def settled(room: Room, number: int, outcome: Outcome) -> Room:
    """Ends all holding of a seat, waiting for it and asking for it, now that it is taken."""
    room = room.without_guests(room.find_guest(room.seats[number].person))
    room = room.without_requests(number, outcome)
    room = room.with_facts(number, is_held=False, is_unready=False)
    return replace(room, is_host_away=room.is_host_away and number != room.host)


def free_seat(table: Table) -> int | None:
    """Finds an open seat, or else a bot's that is only there from the last game."""
    room = table.room
    free = [n for n, seat in enumerate(room.seats) if seat.is_open]
    if room.rematch_by and table.position is None and room.permissions.open_seats:
        free += [n for n, seat in enumerate(room.seats) if seat.bot]
    return free[0] if free else None


def named_apart(name: str, others: Iterable[str]) -> str:
    """Adds a number to the name if one of the others has it."""
    taken = set(map(name_key, others))
    endings = (f" {number}" for number in range(2, len(taken) + 3))
    numbered = (name[: PLAYER_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(each for each in (name, *numbered) if name_key(each) not in taken)


def left(room: Room, number: int, has_started: bool, connected: Collection[Person] = ()) -> Room:
    """Before the start the seat opens again; after it, a bot holds it."""
    if not has_started:
        room = room.with_sitting_facts(room.seats[number].person, parting="left")
        seats, host = room.with_seat(number, Seat()).seats, room.host
        room = _reseated(settled(room, number, "taken"), seats, None if host == number else host)
    elif not room.seats[number].is_held:
        room = room.with_facts(number, is_held=True).with_line("left", number)
    return with_able_host(room, connected)


def _left(at: Situation, room: Room, number: int) -> Room:
    has_started = at.table.position is not None
    return room if at.table.is_over else left(room, number, has_started, at.presence.connected)


def _require_waiting_host(table: Table, person: Person) -> int:
    host = table.room.require_host(person)
    if table.position:
        raise ConflictError("table.started")
    return host


def vacant(kind: str, language: str) -> Seat:
    if kind in COURT:
        return Seat(name_of(kind, language), kind)
    return Seat() if kind == OPEN else Seat(bot=kind)


def _reseated(room: Room, seats: Sequence[Seat], host: int | None) -> Room:
    """A person's lines in the chat, and any requests for their seat, follow them to its place."""
    new = replace(room, seats=with_bot_names(seats), host=host, seating=room.seating + 1)
    moved = [new.find(seat.person) for seat in room.seats]
    chat = (c if c.seat is None else replace(c, seat=moved[c.seat]) for c in room.chat)
    guests = (g if g.seat is None else g.asking(moved[g.seat]) for g in room.guests)
    return replace(new, chat=tuple(chat), guests=tuple(guests))


def with_bot_names(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """A member of the court keeps their name, with a number if need be. A level gets a spare."""
    taken = [seat.name for seat in seats if not seat.bot]
    keys, cards = set(map(name_key, taken)), {COURT[s.bot].card for s in seats if s.bot in COURT}
    spare = (n for n in BOT_NAMES if name_key(n) not in keys and NAMESAKES[n] not in cards)

    def named(seat: Seat) -> Seat:
        own = seat.name.rstrip(" 0123456789") if seat.bot in COURT else next(spare)
        taken.append(named_apart(own, taken))
        return seat._replace(name=taken[-1])

    return tuple(named(seat) if seat.bot else seat for seat in seats)


def _named_apart(person: Seat, seats: Sequence[Seat]) -> Seat:
    return person._replace(name=named_apart(person.name, (s.name for s in seats if not s.bot)))
