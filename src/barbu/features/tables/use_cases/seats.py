"""What people do at a table besides moving: seats, chat, taking back, and the host's options."""

from __future__ import annotations

from contextlib import suppress

from barbu.errors import BarbuError
from barbu.features.tables import protocol
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.live.views import room_state
from barbu.features.tables.model import commands
from barbu.features.tables.model.room import Person, Room, Seat, read_chat
from barbu.features.tables.protocol import OwnSeats
from barbu.features.tables.sizes import MOVE_BYTES
from barbu.features.tables.store import SeatMove, TableStore
from barbu.features.tables.visits import Visit, new_person, visit
from barbu.refusals import DamagedError, NotFoundError
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.protocol import Natural
from barbu.service.use_case import use_case


@use_case("GET /tables/{table_id}/company", runs="anywhere")
async def read_company(caller: Caller, table_id: str) -> protocol.RoomWithChat:
    found = await visit(caller, table_id)
    return {**room_state(found.live, found.seat, found.guest), "chat": found.live.room.chat}


def own_seats(caller: Caller, room: Room) -> list[protocol.Seated]:
    if room.find_device(caller.player_hash) is None:
        return []
    derived = (tokens.token_for(caller.player_key, seat.ticket or "") for seat in room.seats)
    return [
        {"seat": number, "token": token}
        for number, token in enumerate(derived)
        if tokens.fingerprint(token) == room.seats[number].token_hash
    ]


@use_case("POST /tables/{table_id}/seats", 201)
async def take_seat(caller: Caller, table_id: str, body: protocol.NewPlayer) -> protocol.Seated:
    """The first open seat, or at a rematch a bot's. A browser that asks twice gets the same one."""
    live = (await visit(caller, table_id)).live
    newcomer, token = new_person(body["name"], caller.player_key)
    room = (await live.send(commands.Sit(newcomer, body.get("portrait")))).room
    if (seat := room.find_device(newcomer.device_hash)) is not None:
        token = tokens.token_for(caller.player_key, room.seats[seat].ticket or "")
    return {"seat": room.seat_of(tokens.fingerprint(token)), "token": token}


@use_case("PUT /tables/{table_id}/seats")
async def arrange_seats(caller: Caller, table_id: str, body: protocol.Arrangement) -> None:
    """For the host, before the start. A person who is left out loses their seat."""
    found = await visit(caller, table_id)
    await found.live.send(commands.Arrange(found.player, body["seating"], body["seats"]))


@use_case("POST /tables/{table_id}/start")
async def start(caller: Caller, table_id: str, body: protocol.Start) -> None:
    """For the host, or for anybody while the host is away."""
    found = await visit(caller, table_id)
    command = commands.Start(found.player, body.get("bots", "strong"))
    if not all(seat.token_hash for seat in found.live.room.seats):
        caller.app.thinker.require_capacity()
    await found.live.send(command)


@use_case("POST /tables/{table_id}/seats/mine/move", cookie="needed")
async def move_seat(caller: Caller, table_id: str) -> protocol.Seated:
    """Gives the seat a new token, at its rematches too. The old one's sockets are closed."""
    found = await visit(caller, table_id)
    issued, token = tokens.issue(caller.player_key)
    move = commands.MoveSeat(found.player, Seat("", None, *issued))
    table = await found.live.send(move, lambda _: SeatMove(*move))
    for other in list(caller.app[OpenTables].in_memory.values()):
        if other.room.find(found.player) is not None:
            with suppress(BarbuError):  # its next reader does it
                await other.refresh()
    return {"seat": table.room.seat_of(issued.token_hash), "token": token}


@use_case("DELETE /tables/{table_id}/seats/mine", runs="anywhere")
async def leave(caller: Caller, table_id: str) -> None:
    """Before the start the seat opens again. After it, a bot holds it until its player is back."""
    found = await visit(caller, table_id)
    await found.live.send(commands.Leave(found.player))


@use_case("PUT /tables/{table_id}/seats/{seat}/stand-in")
async def let_a_bot_hold(caller: Caller, table_id: str, seat: Natural) -> None:
    """For a person who is gone. They have their seat back as soon as they connect or move."""
    found = await visit(caller, table_id)
    await caller.app[OpenTables].hear_presence([found.live])
    await found.live.send(commands.HoldSeat(found.player, seat))


@use_case("POST /tables/{table_id}/seats/mine/return", runs="anywhere")
async def come_back(caller: Caller, table_id: str) -> None:
    found = await visit(caller, table_id)
    await found.live.send(commands.ComeBack(found.player))


@use_case("PUT /tables/{table_id}/host")
async def hand_on_host(caller: Caller, table_id: str, body: protocol.NewHost) -> None:
    """For the host."""
    found = await visit(caller, table_id)
    await found.live.send(commands.HandOnHost(_speaker(found), body["seat"]))


@use_case("PUT /tables/{table_id}/seats/mine/portrait", runs="anywhere")
async def set_portrait(caller: Caller, table_id: str, body: protocol.NewPortrait) -> None:
    found = await visit(caller, table_id)
    await found.live.send(commands.SetPortrait(_speaker(found), body["portrait"]))


@use_case("PATCH /tables/{table_id}/company", runs="anywhere")
async def set_options(caller: Caller, table_id: str, body: protocol.TableOptions) -> None:
    """For the host."""
    found = await visit(caller, table_id)
    await found.live.send(commands.SetOptions(_speaker(found), body))


@use_case("POST /tables/{table_id}/chat")
async def say(caller: Caller, table_id: str, body: protocol.Said) -> None:
    found = await visit(caller, table_id)
    text = read_chat(body["text"])  # first, so that what is refused is not counted
    if guest := found.guest:
        caller.spend("messages", key=(found.live.id, guest.token_hash))
    await found.live.send(commands.Say(guest.token_hash if guest else _speaker(found), text))


@use_case("POST /tables/{table_id}/take-back", runs="anywhere")
async def ask_to_take_back(caller: Caller, table_id: str, body: protocol.TakeBackRequest) -> None:
    """With nobody else to ask, it is done at once."""
    found = await visit(caller, table_id)
    person = _speaker(found) if found.live.room.is_shared else found.player
    if found.live.room.is_shared:
        await caller.app[OpenTables].hear_presence([found.live])
    if position := found.live.table.position:  # the moves that are made again are stored again
        caller.spend("bytes", len(position.choices) * MOVE_BYTES)
    await found.live.send(commands.AskTakeBack(person, body["seq"]))


@use_case("POST /tables/{table_id}/take-back/answer", runs="anywhere")
async def answer_take_back(caller: Caller, table_id: str, body: protocol.TakeBackAnswer) -> None:
    """One refusal ends it. The player who asked withdraws by refusing."""
    found = await visit(caller, table_id)
    await found.live.send(commands.AnswerTakeBack(found.player, body["seq"], body["agree"]))


def _speaker(found: Visit) -> Person:
    """For whatever shows on the others' screens."""
    person = found.player
    found.caller.spend("messages", key=(found.live.id, found.seat))
    return person


@use_case("GET /player/tables/{table_id}", cookie="needed", runs="anywhere", is_private=True)
async def find_own_seats(caller: Caller, table_id: str) -> OwnSeats:
    """With their tokens: none for a watcher, and several where the device is passed round."""
    live = await caller.app[OpenTables].find(table_id)
    await live.refresh()
    return {"seats": own_seats(caller, live.room), "is_passed_round": live.room.is_passed_round}


@use_case("DELETE /device/tables/{table_id}", is_private=True)
async def forget_table(caller: Caller, table_id: str) -> None:
    """Takes a table off the list. The game stays, and any others at it play on with a bot."""
    try:
        with suppress(NotFoundError):
            live = await caller.app[OpenTables].find(table_id)
            await live.refresh()
            await live.send(commands.Unlist(caller.player_hash))
    except DamagedError:
        await caller.app[TableStore].unlist_table(table_id, caller.player_hash)
