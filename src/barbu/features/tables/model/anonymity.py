"""What is left at a table of somebody who has deleted their player."""

from __future__ import annotations

from dataclasses import replace

from barbu.features.tables.model.room import Room
from barbu.features.tables.model.seating import left
from barbu.service.people import PlayerId, Sitting

NO_NAME = "?"  # the same in every language


def namesakes(room: Room) -> dict[int, Sitting]:
    """Says, for a practice table, whose names it has copied from the game that it repeats."""
    is_practice = room.mode and room.mode.kind == "practice"
    copied = (each for each in room.sittings if is_practice and not each.parting)
    return {each.left_seat: each for each in copied if each.left_seat is not None}


def namesakes_for_practice(room: Room, player: PlayerId) -> list[Sitting]:
    """Gives the sittings by which the others' names are found in a player's practice of a game."""
    seated = {n: own for n in room.people if (own := room.sitting_of(room.seats[n].person))}
    named = (seated | namesakes(room)).items()
    return [Sitting(s.person, s.player, False, number) for number, s in named if s.player != player]


def without_player(room: Room, player: PlayerId, has_started: bool, is_over: bool) -> Room:
    """Takes away the player's names and what they said. They leave a game that is not over."""
    own = {each.person for each in room.sittings if each.player == player}
    room = room.without_guests(*map(room.find_guest, own))
    seated = [n for n, seat in enumerate(room.seats) if seat.person in own]
    for number in [*seated, *(n for n, each in namesakes(room).items() if each.player == player)]:
        is_taken = any(each.name == NO_NAME for each in room.seats)
        name = f"{NO_NAME} {number + 1}" if is_taken else NO_NAME
        room = room.with_facts(number, name=name, portrait=None)
        room = room if is_over or number not in seated else left(room, number, has_started)
    chat = tuple(
        replace(line, name=NO_NAME) if line.person in own else line
        for line in room.chat
        if line.person not in own or (line.kind != "said" and line.guest is None)
    )
    is_named = room.rematch_by in (None, *(each.name for each in room.seats))
    sittings = tuple(each for each in room.sittings if each.player != player)
    rematch_by = room.rematch_by if is_named else NO_NAME
    return replace(room, chat=chat, sittings=sittings, rematch_by=rematch_by)
