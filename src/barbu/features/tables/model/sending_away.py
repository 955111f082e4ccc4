"""The host sends somebody away, who cannot come back to this table or its rematches."""

from __future__ import annotations

from dataclasses import replace

from barbu.bots.levels import BOT_NAMES
from barbu.engine.players import name_key
from barbu.features.tables.model.commands import Situation, command
from barbu.features.tables.model.room import Room, Seat, public_id
from barbu.features.tables.model.seating import left
from barbu.features.tables.model.state import Table
from barbu.features.tables.model.timers import STAND_IN_LEVEL
from barbu.refusals import ConflictError, NotFoundError
from barbu.service.people import Person


@command
def send_away(at: Situation, host: Person, who: str) -> Room:
    """`who` is the public id of a player, of a guest, or of somebody who has been either."""
    room = at.room
    room.require_own_devices()
    own = room.player_at(room.require_host(host))
    player = next((each.player for each in room.sittings if public_id(each.person) == who), None)
    if player is None:
        raise NotFoundError("person.unknown")
    if player == own:
        raise ConflictError("person.is_you")
    for person in [each.person for each in room.sittings if each.player == player]:
        if (number := room.find(person)) is not None:
            room = _unseated(at.table, room.with_line("sent_away", number), number)
        elif guest := room.find_guest(person):
            room = room.without_guests(guest)
            room = room.with_line("sent_away", guest) if guest.name else room
        room = room.with_sitting_facts(person, parting="sent_away")
    return room


def _unseated(table: Table, room: Room, number: int) -> Room:
    """Before the start the seat opens again. After it, it is a bot's, which a latecomer may get."""
    if table.position is None:
        return left(room, number, has_started=False)
    if table.is_over:
        raise ConflictError("person.game_over")
    if room.club:  # a rival could otherwise be struck from the standings
        raise ConflictError("person.at_club")
    taken = {name_key(seat.name) for n, seat in enumerate(room.seats) if n != number}
    bot = Seat(next(name for name in BOT_NAMES if name_key(name) not in taken), STAND_IN_LEVEL)
    chat = tuple(replace(line, seat=None) if line.seat == number else line for line in room.chat)
    proposal = room.proposal if room.proposal and room.proposal.seat != number else None
    room = room.with_sitting_facts(room.seats[number].person, left_seat=number)
    room = room.with_seat(number, bot).without_requests(number, "taken")
    return replace(room, chat=chat, proposal=proposal)
