"""What is left at a table of somebody who has deleted their player."""

from __future__ import annotations

from dataclasses import replace

from barbu.features.tables.model.room import Room
from barbu.features.tables.model.seating import left
from barbu.service.people import PlayerId

NO_NAME = "?"  # the same in every language


def without_player(room: Room, player: PlayerId, has_started: bool, is_over: bool) -> Room:
    """Takes away the player's names and what they said. They leave a game that is not over."""
    own = {each.person for each in room.sittings if each.player == player}
    room = room.without_guests(*map(room.find_guest, own))
    for number in [n for n, seat in enumerate(room.seats) if seat.person in own]:
        is_taken = any(each.name == NO_NAME for each in room.seats)
        name = f"{NO_NAME} {number + 1}" if is_taken else NO_NAME
        room = room.with_facts(number, name=name, portrait=None)
        room = room if is_over else left(room, number, has_started)
    chat = tuple(
        replace(line, name=NO_NAME) if line.person in own else line
        for line in room.chat
        if line.person not in own or (line.kind != "said" and line.guest is None)
    )
    is_named = room.rematch_by in (None, *(each.name for each in room.seats))
    sittings = tuple(each for each in room.sittings if each.player != player)
    rematch_by = room.rematch_by if is_named else NO_NAME
    return replace(room, chat=chat, sittings=sittings, rematch_by=rematch_by)
