"""What people do at a table besides moving: seats, chat, taking back, and the host's options."""

from __future__ import annotations

from barbu.features.tables import protocol, requests
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.live.views import chat_after, room_state
from barbu.features.tables.model import guests, hosting, seating, sending_away, take_backs
from barbu.features.tables.sizes import MOVE_BYTES
from barbu.features.tables.visits import arrival, visit
from barbu.refusals import RequestError
from barbu.rules.fields import Field
from barbu.service.app import Caller
from barbu.service.protocol import Id, Language, Natural
from barbu.service.use_case import use_case

_CHAT_LENGTH = 200


@use_case("GET /tables/{table_id}/company")
async def read_company(caller: Caller, table_id: str) -> protocol.RoomWithChat:
    found = await visit(caller, table_id)
    return {**room_state(found.live, found.seat, found.guest), "chat": chat_after(found.live.room)}


@use_case("POST /tables/{table_id}/seats", 201)
async def take_seat(caller: Caller, table_id: str, body: requests.NewSeat) -> protocol.Seated:
    """Takes the first open seat, or at a rematch a bot's. Asking twice gives the same one."""
    live, actor = (await visit(caller, table_id)).live, caller.as_anybody()
    newcomer, token = arrival(actor, body["name"], body.get("portrait"))
    newcomer = newcomer._replace(is_outside_bot=body.get("is_outside_bot", False))
    room = (await live.send(seating.sit(newcomer), actor=actor)).room
    seat = room.find_player(actor.player) or 0
    if (person := room.seats[seat].person) != newcomer.person:
        token = await caller.own_token(person)
    return {"seat": seat, "token": token}


@use_case("PUT /tables/{table_id}/seats")
async def arrange_seats(
    caller: Caller, table_id: str, body: requests.Arrangement, lang: Language = "en"
) -> None:
    """The host orders the seats before the start. A person who is left out loses theirs."""
    found = await visit(caller, table_id)
    await found.send(seating.arrange(found.seated, body["seating"], body["seats"], lang))


@use_case("POST /tables/{table_id}/start")
async def start(caller: Caller, table_id: str, body: requests.Start, lang: Language = "en") -> None:
    """The host starts the game, as anybody may while the host is away."""
    found = await visit(caller, table_id)
    command = seating.start(found.seated, body.get("bots", "strong"), lang)
    if not all(seat.person for seat in found.live.room.seats):
        caller.app.thinker.require_capacity()
    await found.send(command)


@use_case("DELETE /tables/{table_id}/seats/mine")
async def leave(caller: Caller, table_id: str) -> None:
    """Before the start the seat opens again. After it, a bot holds it until its player is back."""
    found = await visit(caller, table_id)
    await found.send(seating.leave(found.seated))


@use_case("PUT /tables/{table_id}/seats/{seat}/stand-in")
async def let_a_bot_hold(caller: Caller, table_id: str, seat: Natural) -> None:
    """Has a bot play for a person who is gone, until they connect or move."""
    found = await visit(caller, table_id)
    await found.hear_presence()
    await found.send(seating.hold_seat(found.seated, seat))


@use_case("POST /tables/{table_id}/seats/mine/return")
async def come_back(caller: Caller, table_id: str) -> None:
    found = await visit(caller, table_id)
    await found.send(seating.come_back(found.seated))


@use_case("PUT /tables/{table_id}/host")
async def hand_on_host(caller: Caller, table_id: str, body: requests.NewHost) -> None:
    """The host makes another player host."""
    found = await visit(caller, table_id)
    await found.send(hosting.hand_on_host(found.charge_message(), body["seat"]))


@use_case("DELETE /tables/{table_id}/people/{who}")
async def send_away(caller: Caller, table_id: str, who: Id) -> None:
    """The host sends a player or a guest away for good. During play, a bot gets their seat."""
    found = await visit(caller, table_id)
    await found.send(sending_away.send_away(found.seated, who))


@use_case("PUT /tables/{table_id}/seats/mine/portrait")
async def set_portrait(caller: Caller, table_id: str, body: requests.NewPortrait) -> None:
    found = await visit(caller, table_id)
    await found.send(seating.set_portrait(found.charge_message(), body["portrait"]))


@use_case("PATCH /tables/{table_id}/company")
async def set_options(caller: Caller, table_id: str, body: requests.TableOptions) -> None:
    """The host sets the timer, or allows hints."""
    found = await visit(caller, table_id)
    await found.send(hosting.set_options(found.charge_message(), body))


@use_case("POST /tables/{table_id}/chat")
async def say(caller: Caller, table_id: str, body: requests.Said) -> None:
    found = await visit(caller, table_id)
    # The text is checked first, so that what is refused is not counted.
    text = Field(body["text"], "", RequestError).words(_CHAT_LENGTH)
    if guest := found.guest:
        caller.spend("messages", key=(found.live.id, guest.person))
    await found.send(guests.say(guest.person if guest else found.charge_message(), text))


@use_case("POST /tables/{table_id}/take-back", runs="anywhere")
async def ask_to_take_back(caller: Caller, table_id: str, body: requests.TakeBackRequest) -> None:
    """Asks the others to let a move be taken back. With nobody to ask, it is done at once."""
    found = await visit(caller, table_id)
    person = found.seated
    if found.live.room.is_shared:
        found.charge_message()
        await found.hear_presence()
    if position := found.live.table.position:  # the moves that are made again are stored again
        caller.spend("bytes", len(position.choices) * MOVE_BYTES)
    await found.send(take_backs.ask_to_take_back(person, body["seq"]))


@use_case("POST /tables/{table_id}/take-back/answer")
async def answer_take_back(caller: Caller, table_id: str, body: requests.TakeBackAnswer) -> None:
    """One refusal ends the request. The player who asked withdraws it by refusing."""
    found = await visit(caller, table_id)
    await found.send(take_backs.answer_take_back(found.seated, body["seq"], body["agree"]))


@use_case("GET /player/tables/{table_id}", cookie="needed", runs="anywhere", is_private=True)
async def find_own_seats(caller: Caller, table_id: str) -> protocol.OwnSeats:
    """Gives this device's seats with their tokens: several where it is passed round."""
    room = (await caller.app[OpenTables].find_fresh(table_id)).room
    listed = room.find_player(caller.player)
    numbers = [] if listed is None else room.people if room.is_passed_round else [listed]
    own = [
        protocol.Seated(seat=n, token=await caller.own_token(room.seats[n].person)) for n in numbers
    ]
    parting = None if own else room.parting_of(caller.player)
    return {"seats": own, "is_passed_round": room.is_passed_round, "parting": parting}
