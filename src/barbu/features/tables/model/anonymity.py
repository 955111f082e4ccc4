"""What is left at a table of somebody who has deleted their player."""

from __future__ import annotations

from dataclasses import replace

from barbu.engine.players import name_key
from barbu.features.tables.model.room import Guest, Person, Room, Seat

NO_NAME = "?"  # the same in every language


def without_name(room: Room, seat: int, nobody: Person) -> Room:
    """Makes a seat anonymous, and removes what its person said. `nobody` is a hash of no token."""
    old, taken = room.seats[seat], {name_key(each.name) for each in room.seats}
    name = NO_NAME if NO_NAME not in taken else f"{NO_NAME} {seat + 1}"
    chat = []
    for line in room.chat:
        if line.seat != seat and line.name != old.name:
            chat.append(line)
        elif line.kind != "said":
            chat.append(replace(line, name=name))
    room = room.with_facts(seat, name=name, portrait=None, **Seat(token_hash=nobody).identity)
    rematch_by = name if room.rematch_by == old.name else room.rematch_by
    return replace(room, chat=tuple(chat), rematch_by=rematch_by)


def without_guest(room: Room, guest: Guest) -> Room:
    chat = tuple(line for line in room.chat if line.guest != guest.id)
    return replace(room.without_guests(guest), chat=chat)
