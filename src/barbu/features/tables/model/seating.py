"""Sitting down, changing places, leaving, coming back, and who is host."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from barbu.bots.levels import BOT_NAMES, LEVELS
from barbu.engine.players import name_key
from barbu.features.tables.model import commands
from barbu.features.tables.model.commands import Presence
from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import Guest, Outcome, Person, Room, Seat
from barbu.features.tables.model.state import Table
from barbu.refusals import ConflictError, RequestError
from barbu.rules.fields import Field
from barbu.rules.limits import PLAYER_NAME_LENGTH
from barbu.rules.setup import set_up

ME, OPEN = "me", "open"


def first_room(opener: Seat, wanted: Sequence[str], companions: Sequence[Seat] = ()) -> Room:
    """`companions` share the opener's device, and take each "me" after the first."""
    field = Field(wanted, "seats", RequestError)
    kinds = [item.choice((ME, OPEN, *LEVELS)) for item in field.items()]
    people = [opener, *companions]
    if kinds.count(ME) != len(people):
        raise field.fault("passing.me_each" if companions else "table.one_me")
    seats: list[Seat] = []
    for kind in kinds:
        seats.append(_named_apart(people.pop(0), seats) if kind == ME else _vacant(kind))
    room = Room(_with_bot_names(seats), host=kinds.index(ME), is_shared=OPEN in kinds)
    return replace(room, is_passed_round=bool(companions))


def reseat(table: Table, command: commands.SeatCommand, presence: Presence) -> Room:
    room = table.room
    match command:
        case commands.Sit(newcomer, portrait):
            is_seated = room.is_shared and room.find_device(newcomer.device_hash) is not None
            return room if is_seated else _sit(table, newcomer, portrait)
        case commands.Arrange(person, seating, wanted):
            set_up(table.rules, len(wanted))
            _require_waiting_host(table, person)
            return _arrange(room, seating, wanted)
        case commands.Start(person, level):
            return _start(table, person, level)
        case commands.MoveSeat(person, successor):
            seat = room.seat_of(person)
            if room.find_device(successor.device_hash) not in (None, seat):
                raise ConflictError("table.device_seated")
            old = room.seats[seat]
            room = room.with_seat(seat, successor._replace(name=old.name, is_held=old.is_held))
            return _without_guest(room, successor).without_requests(seat, "returned")
        case commands.HandOnHost(person, seat):
            room.require_host(person)
            if seat not in _playing(room):
                raise ConflictError("table.cannot_host")
            return room if seat == room.host else _with_host(room, seat)
        case commands.SetPortrait(person, portrait):
            return room.with_portrait(room.seat_of(person), portrait)
        case commands.Leave(person):
            return _leave(table, room, room.seat_of(person), presence)
        case commands.HoldSeat(person, seat):
            room.seat_of(person)
            return _hold(table, seat, presence)
        case commands.ComeBack(person):
            return come_back(room, person)
        case commands.Unlist(device_hash):
            if (own := room.find_device(device_hash)) is None:
                return room
            room = room.with_seat(own, room.seats[own]._replace(device_hash=None))
            is_awaited = room.is_shared and not room.is_solo
            return _leave(table, room, own, presence) if is_awaited else room
        case commands.Relist(person, device_hash):
            if (own := room.find(person)) is None:
                return room
            return room.with_seat(own, room.seats[own]._replace(device_hash=device_hash))


def come_back(room: Room, person: Person) -> Room:
    """The same room, if nobody had missed them."""
    seat = room.seat_of(person)
    if not is_missed(room, seat):
        return room
    back = settled(room, seat, "returned")
    if not room.seats[seat].is_held:
        return back
    back = back.with_seat(seat, room.seats[seat]._replace(is_held=False))
    return with_able_host(back.with_line("returned", seat), [person])


def is_missed(room: Room, seat: int) -> bool:
    """Whether anything changes when that seat's person connects."""
    return (
        room.seats[seat].is_held
        or seat in room.unready
        or (room.is_host_away and seat == room.host)
        or any(guest.seat == seat for guest in room.guests)
    )


def settled(room: Room, seat: int, outcome: Outcome) -> Room:
    """That seat's person is there, so nobody waits for them or asks for the seat any more."""
    return replace(
        _without_guest(room, room.seats[seat]).without_requests(seat, outcome),
        unready=tuple(each for each in room.unready if each != seat),
        is_host_away=room.is_host_away and seat != room.host,
    )


def check_host(table: Table, presence: Presence) -> Room:
    room = table.room
    if room.host is not None and not presence.is_gone(room.seats[room.host], table.timeouts.host):
        return replace(room, is_host_away=False) if room.is_host_away else room
    if room.host is not None and table.position and not table.may_be_missed(room.host):
        return room
    heirs = [n for n in _playing(room) if room.seats[n].token_hash in presence.connected]
    if heirs and table.position is None:  # the host may only be sending the invitation
        return replace(room, is_host_away=True)
    return _with_host(room, heirs[0]) if heirs else room


def rematch_room(room: Room, asker: Person) -> Room:
    """People on several devices meet in a waiting room, where only whoever asked is ready."""
    room = room.for_rematch()
    if not room.is_shared:
        return room
    seats = tuple(seat._replace(is_held=False) for seat in room.seats)
    others = (n for n, seat in enumerate(seats) if seat.token_hash not in (None, asker))
    return replace(room, seats=seats, waits_for_host=True, unready=tuple(others))


def free_seat(table: Table) -> int | None:
    """An open one; or a bot's, where it is only there from the last game."""
    room = table.room
    free = [n for n, seat in enumerate(room.seats) if seat.is_open]
    if room.rematch_by and table.position is None and room.permissions.open_seats:
        free += [n for n, seat in enumerate(room.seats) if seat.bot]
    return free[0] if free else None


def _sit(table: Table, newcomer: Seat, portrait: Portrait | None) -> Room:
    room, number = _without_guest(table.room, newcomer), free_seat(table)
    if number is None:
        raise ConflictError("table.full")
    seats = list(room.seats)
    seats[number] = _named_apart(newcomer, seats)
    room = _reseated(room, seats, number if room.host is None else room.host)
    return room.with_portrait(number, portrait)


def _start(table: Table, person: Person, level: str) -> Room:
    """A bot holds the seat of whoever is not ready, and of a host who is away.

    Not in a slow game, which allows them a whole turn to come.
    """
    room = come_back(table.room, person)
    if not room.is_host_away:
        _require_waiting_host(table, person)
    bot = Seat(bot=Field(level, "bots", RequestError).choice(LEVELS))
    room = _reseated(room, [bot if seat.is_open else seat for seat in room.seats], room.host)
    for number, seat in enumerate(() if room.is_slow else room.seats):
        if number in room.unready or (room.is_host_away and number == room.host):
            room = room.with_seat(number, seat._replace(is_held=True)).with_line("held", number)
    return with_able_host(replace(room, waits_for_host=False), [person])


def _arrange(room: Room, seating: int, wanted: Sequence[int | str]) -> Room:
    """A person who is left out loses their seat."""
    if seating != room.seating:
        raise ConflictError("table.seats_changed")
    field = Field(wanted, "seats", RequestError)
    people = [number for number, seat in enumerate(room.seats) if seat.token_hash]
    kept = field.with_value([each for each in wanted if isinstance(each, int)])
    if room.host not in kept.distinct(lambda item: item.choice(people)):
        raise field.fault("table.host_must_sit")
    seats = [
        room.seats[item.value]
        if isinstance(item.value, int)
        else _vacant(item.choice((OPEN, *LEVELS)))
        for item in field.items()
    ]
    return _reseated(room, seats, list(wanted).index(room.host or 0))


def _leave(table: Table, room: Room, seat: int, presence: Presence) -> Room:
    """Before the start the seat opens again; after it, a bot holds it."""
    if table.is_over:
        return room
    if table.position is None:
        seats = [Seat() if n == seat else each for n, each in enumerate(room.seats)]
        room = _reseated(
            settled(room, seat, "taken"), seats, None if room.host == seat else room.host
        )
    elif not room.seats[seat].is_held:
        room = room.with_seat(seat, room.seats[seat]._replace(is_held=True)).with_line("left", seat)
    return with_able_host(room, presence.connected)


def _hold(table: Table, seat: int, presence: Presence) -> Room:
    room = table.room
    table.require_started()
    absent = room.seats[Field(seat, "seat", RequestError).integer(0, len(room.seats) - 1)]
    if not absent.is_playing:
        return room
    if not table.may_be_missed(seat):
        raise ConflictError("slow.has_time", name=absent.name)
    if not presence.is_gone(absent, table.timeouts.gone):
        raise ConflictError("table.still_here", name=absent.name)
    held = room.with_seat(seat, absent._replace(is_held=True)).with_line("held", seat)
    return with_able_host(held, presence.connected)


def with_able_host(room: Room, connected: Collection[Person]) -> Room:
    """In place of a host who has left: somebody who is connected, or else anybody."""
    able = _playing(room)
    if room.host in able or not able:
        return room
    return _with_host(room, max(able, key=lambda n: room.seats[n].token_hash in connected))


def _playing(room: Room) -> list[int]:
    return [number for number, seat in enumerate(room.seats) if seat.is_playing]


def _with_host(room: Room, seat: int) -> Room:
    return replace(room, host=seat, is_host_away=False).with_line("host", seat)


def _require_waiting_host(table: Table, person: Person) -> None:
    table.room.require_host(person)
    if table.position:
        raise ConflictError("table.started")


def _vacant(kind: str) -> Seat:
    return Seat() if kind == OPEN else Seat(bot=kind)


def _reseated(room: Room, seats: Sequence[Seat], host: int | None) -> Room:
    places = {seat.token_hash: number for number, seat in enumerate(seats) if seat.token_hash}
    moved = {old: places.get(seat.token_hash or "") for old, seat in enumerate(room.seats)}
    chat = (
        line if line.seat is None else replace(line, seat=moved[line.seat]) for line in room.chat
    )
    unready = tuple(new for old in room.unready if (new := moved[old]) is not None)
    room = replace(room, unready=unready, guests=tuple(_following(g, moved) for g in room.guests))
    picked = tuple(room.portrait_of(room.find(seat.token_hash)) for seat in seats)
    room, seats = replace(room, portraits=picked if any(picked) else ()), _with_bot_names(seats)
    return replace(room, seats=seats, host=host, seating=room.seating + 1, chat=tuple(chat))


def _following(guest: Guest, moved: Mapping[int, int | None]) -> Guest:
    """A request is for a person's seat, wherever that goes."""
    return guest if guest.seat is None else guest.asking(moved[guest.seat])


def _without_guest(room: Room, seated: Seat) -> Room:
    gone = room.find_guest(seated.token_hash), room.find_guest_by_device(seated.device_hash)
    return replace(room, guests=tuple(each for each in room.guests if each not in gone))


def _with_bot_names(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    taken = {name_key(seat.name) for seat in seats if not seat.bot}
    names = (name for name in BOT_NAMES if name_key(name) not in taken)
    return tuple(seat._replace(name=next(names)) if seat.bot else seat for seat in seats)


def _named_apart(person: Seat, seats: Sequence[Seat]) -> Seat:
    return person._replace(name=named_apart(person.name, (s.name for s in seats if not s.bot)))


def named_apart(name: str, others: Iterable[str]) -> str:
    taken = set(map(name_key, others))
    endings = (f" {number}" for number in range(2, len(taken) + 3))
    numbered = (name[: PLAYER_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(each for each in (name, *numbered) if name_key(each) not in taken)
