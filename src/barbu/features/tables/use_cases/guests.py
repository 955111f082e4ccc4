"""Watchers who give a name or ask for a seat, and the answers that they get."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from barbu.errors import BarbuError
from barbu.features.tables import protocol, requests
from barbu.features.tables.feed import SeatsFeed
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model import guests, seating
from barbu.features.tables.model.room import Guest
from barbu.features.tables.visits import ASKING_FOR_SEAT, arrival, visit
from barbu.refusals import NoTokenError
from barbu.service.app import Caller
from barbu.service.people import Actor, Grant, Person, Sitting
from barbu.service.protocol import Natural
from barbu.service.use_case import use_case

_REQUEST_COST = 5  # in messages, since a request interrupts the game
_MOST_REMATCHES = 10


@use_case("POST /tables/{table_id}/guests", 201, cookie="needed")
async def join_as_guest(
    caller: Caller, table_id: str, body: requests.NewGuest
) -> protocol.GuestToken:
    """Gives a token that only watches, until a seat is given to it. Asking again renames."""
    # Where nobody may watch, a seat can still be asked for.
    live = (await visit(caller._replace(token=None), table_id, looks_back="name" not in body)).live
    actor = caller.as_anybody()
    newcomer, token = arrival(actor, body.get("name", "?"), body.get("portrait"))
    if known := live.room.guest_of(newcomer.player):
        caller.spend("messages", key=(live.id, known.person))
    else:
        caller.spend("new_games")
    named = newcomer if "name" in body else newcomer._replace(name="")
    guest = (await live.send(guests.watch(named), actor=actor)).room.guest_of(actor.player)
    assert guest
    is_new = guest.person == newcomer.person
    return {"guest": guest.id, "token": token} if is_new else await _joined(caller, guest)


@use_case("GET /device/tables/{table_id}/guest", is_private=True)
async def find_own_guest(caller: Caller, table_id: str) -> list[protocol.GuestToken]:
    """Gives the token that this device got as a guest, in a list that is empty if it has none."""
    found = await visit(caller, table_id, looks_back=True)
    guest = found.live.room.guest_of(caller.player)
    return [await _joined(caller, guest)] if guest else []


@use_case("PUT /tables/{table_id}/guests/mine/request")
async def ask_for_seat(caller: Caller, table_id: str, body: requests.SeatRequest) -> None:
    """A guest asks for the seat of somebody who is not connected, or a bot's. Null withdraws."""
    found = await visit(caller, table_id, looks_back=True)
    if found.guest is None:
        raise NoTokenError("guests.no_token")
    person = found.guest.person
    if body["seat"] is not None:
        for check in ASKING_FOR_SEAT:
            await check(found, body["seat"])
        caller.spend("messages", _REQUEST_COST, (found.live.id, person))
        await found.hear_presence()
    await found.send(guests.ask_for_seat(person, body["seat"]))


@use_case("PUT /tables/{table_id}/guests/{guest}/seat")
async def give_seat(
    caller: Caller, table_id: str, guest: Natural, body: requests.SeatRequest
) -> None:
    """A person's seat passes at once, and a bot's when the next deal begins. Null refuses."""
    found, number = await visit(caller, table_id), body["seat"]
    live, person = found.live, found.charge_message()
    await found.hear_presence()
    before = live.room
    room = (await found.send(guests.give_seat(person, guest, number))).room
    if number is not None and room.rematch and (old := before.seats[number].person):
        new, player = room.seats[number].person, room.player_at(number)
        if new and player and new != old:
            with suppress(BarbuError):  # the seat can be asked for there too
                await _pass_at_rematches(caller, room.rematch, old, Sitting(new, player))


@use_case("SOCKET /tables/{table_id}/seats/live", is_private=True)
@asynccontextmanager
async def follow_seats(caller: Caller, table_id: str) -> AsyncIterator[SeatsFeed]:
    """Follows only the seats, for a guest who asks for one where the game may not be watched."""
    found = await visit(caller, table_id, looks_back=True)
    with caller.app[OpenTables].connected(found.live, found.person):
        yield SeatsFeed(found, None, room=True)


async def _pass_at_rematches(caller: Caller, first: str, old: Person, successor: Sitting) -> None:
    """Passes the seat on along the chain of rematches, up to one where its person is playing.

    Any other table with the old token, such as a club's, is left alone.
    """
    tables, table_id = caller.app[OpenTables], first
    actor = Actor(Grant(None, "device", successor.player), None, caller.app.clock.now())
    for _ in range(_MOST_REMATCHES):
        live = await tables.find_fresh(table_id)
        await tables.hear_presence([live])
        if old in live.presence.connected:
            return
        room = (await live.send(seating.move_seat(old, successor), actor=actor)).room
        if room.rematch is None:
            return
        table_id = room.rematch


async def _joined(caller: Caller, guest: Guest) -> protocol.GuestToken:
    return {"guest": guest.id, "token": await caller.own_token(guest.person)}
