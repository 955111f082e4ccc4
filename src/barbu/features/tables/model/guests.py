"""Watchers whom the table knows: they chat, ask for a seat, and are let in."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from barbu.features.tables.model import commands, seating
from barbu.features.tables.model.commands import Presence
from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import Guest, Person, Room, Seat
from barbu.features.tables.model.state import Table
from barbu.refusals import ConflictError, ForbiddenError, RequestError
from barbu.rules.fields import Field

MOST_GUESTS = 12


def change(table: Table, command: commands.GuestCommand, presence: Presence) -> Room:
    room = table.room
    match command:
        case commands.Watch(newcomer, portrait):
            return _watch(room, newcomer, portrait, presence)
        case commands.AskForSeat(person, None):
            return room.with_guest(room.guest_of(person).asking(None))
        case commands.AskForSeat(person, seat):
            return _ask(table, room.guest_of(person), seat or 0, presence)
        case commands.GiveSeat(person, guest_id, seat):
            room.seat_of(person)
            guest = next((each for each in room.guests if each.id == guest_id), None)
            if guest is None:
                raise ConflictError("guests.gone")
            if seat is None:
                return _refuse(table, person, guest, presence)
            return _give(table, person, guest, seat, presence)


def say(room: Room, guest: Guest, text: str) -> Room:
    if not guest.name:
        raise ForbiddenError("guests.needs_name")
    return room.with_guests_line("said", guest, text)


def awaited(table: Table, guest: Guest, connected: Set[Person]) -> list[int]:
    """Who has yet to answer a request. If they have all gone, those who agreed say so again."""
    if guest.seat is None or guest.is_promised:
        return []
    deciders = _deciders(table, guest.seat, connected)
    return [seat for seat in deciders if seat not in guest.agreed] or deciders


def has_bots_seats(table: Table) -> bool:
    """Whether a latecomer could still be handed one."""
    room, position = table.room, table.position
    if not position or not room.is_shared or not room.permissions.open_seats:
        return False
    return len(position.game.finished_deals) + 1 < table.rules.deal_count(len(room.seats))


def seat_latecomers(room: Room, deal: int) -> Room:
    """As the deal of that index begins."""
    for guest in room.guests:
        if guest.is_promised and (number := guest.seat) is not None:
            name = seating.named_apart(guest.name, [each.name for each in room.seats])
            bot = room.seats[number]
            room = room.with_seat(number, guest.as_seat()._replace(name=name))
            room = seating.settled(room.with_portrait(number, guest.portrait), number, "taken")
            room = replace(
                room.with_line("joined", number, bot.name),
                latecomers=(*room.latecomers, number),
                latecomers_since=(*room.latecomers_since, deal),
            )
    return room


def _watch(room: Room, newcomer: Seat, portrait: Portrait | None, presence: Presence) -> Room:
    if not room.is_shared:
        raise ConflictError("guests.not_shared")
    if room.find_device(newcomer.device_hash) is not None:
        raise ConflictError("table.device_seated")
    guest = room.find_guest_by_device(newcomer.device_hash)
    if guest is None:
        room = replace(_with_space(room, presence), last_guest=room.last_guest + 1)
        token_hash, device_hash = newcomer.token_hash or "", newcomer.device_hash
        guest = Guest(room.last_guest, token_hash, device_hash, newcomer.ticket)
        room = replace(room, guests=(*room.guests, guest))
    if not newcomer.name:
        return room
    others = [s.name for s in room.seats] + [g.name for g in room.guests if g is not guest]
    name = seating.named_apart(newcomer.name, others)
    named = replace(guest, name=name, portrait=portrait, outcome=None)
    room = room.with_guest(named)
    return room if name == guest.name else room.with_guests_line("watching", named)


def _with_space(room: Room, presence: Presence) -> Room:
    """The earliest who has gone makes way, unless a seat is promised to them."""
    if len(room.guests) < MOST_GUESTS:
        return room
    for guest in room.guests:
        if not guest.is_promised and guest.token_hash not in presence.connected:
            return replace(room, guests=tuple(each for each in room.guests if each is not guest))
    raise ConflictError("guests.too_many", most=MOST_GUESTS)


def _ask(table: Table, guest: Guest, number: int, presence: Presence) -> Room:
    seat = _seat_to_give(table, guest, number)
    if seat.token_hash in presence.connected:
        raise ConflictError("table.still_here", name=seat.name)
    return table.room if guest.seat == number else table.room.with_guest(guest.asking(number))


def _give(table: Table, person: Person, guest: Guest, number: int, presence: Presence) -> Room:
    room, seat = table.room, _seat_to_give(table, guest, number)
    if guest.seat == number and not guest.is_promised:
        deciders = _require_decider(table, person, number, presence)
        guest = replace(guest, agreed=tuple({*guest.agreed, room.seat_of(person)}))
        if not set(deciders) <= set(guest.agreed):
            return room.with_guest(guest)
    elif seat.bot:
        room.require_host(person)
    else:
        raise ConflictError("guests.nothing_asked")
    if seat.bot:
        promised = replace(guest.asking(number), is_promised=True)
        return room.without_requests(number, "taken").with_guest(promised)
    if not presence.is_gone(seat, table.timeouts.gone):
        raise ConflictError("table.still_here", name=seat.name)
    room = room.with_seat(number, guest.as_seat()._replace(name=seat.name))
    room = seating.settled(room, number, "taken").with_line("let_in", number)
    return seating.with_able_host(room, presence.connected)


def _refuse(table: Table, person: Person, guest: Guest, presence: Presence) -> Room:
    """One refusal ends a request. Only the host takes a promise back."""
    room = table.room
    if guest.seat is None:
        return room
    if guest.is_promised:
        room.require_host(person)
    else:
        _require_decider(table, person, guest.seat, presence)
    return room.with_guest(guest.asking(None, "refused"))


def _seat_to_give(table: Table, guest: Guest, number: int) -> Seat:
    seats = table.room.seats
    seat = seats[Field(number, "seat", RequestError).integer(0, len(seats) - 1)]
    if seat.token_hash:
        return seat
    table.require_started()
    if not table.room.permissions.open_seats:
        raise ForbiddenError("guests.seats_fixed")
    if not has_bots_seats(table):
        raise ConflictError("guests.no_deal_left")
    if not guest.name:
        raise ForbiddenError("guests.needs_name")
    return seat


def _deciders(table: Table, wanted: int, connected: Set[Person]) -> list[int]:
    """The host; or, if it is the host's seat or the host is away, everybody else who is there."""
    room, host = table.room, table.room.host
    present = [
        number
        for number, seat in enumerate(room.seats)
        if number != wanted and seat.is_playing and seat.token_hash in connected
    ]
    if host is None or host == wanted:
        return present
    return [host] if host in present or not table.may_be_missed(host) else present


def _require_decider(table: Table, person: Person, wanted: int, presence: Presence) -> list[int]:
    deciders = _deciders(table, wanted, presence.connected | {person})
    if table.room.seat_of(person) not in deciders:
        raise ForbiddenError("table.host_only")
    return deciders
