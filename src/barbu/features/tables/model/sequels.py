"""What can follow a finished game: a rematch, or a challenge with the same cards."""

from __future__ import annotations

from dataclasses import replace

from barbu.features.tables.model.commands import Situation, command
from barbu.features.tables.model.room import AtClub, Room
from barbu.features.tables.model.seating import left
from barbu.refusals import ConflictError
from barbu.service.people import Person


@command
def ask_for_rematch(at: Situation, person: Person, table_id: str) -> Room:
    """Only the first who asks gives the next table its id."""
    room = at.room
    name = room.seats[room.seat_of(person)].name
    at.table.require_over()
    asked = replace(room, rematch=table_id, rematch_by=name if room.is_shared else None)
    return room if room.rematch else asked


@command
def set_challenge(at: Situation, person: Person, contest_id: str) -> Room:
    at.room.seat_of(person)
    at.table.require_over()
    if not at.room.is_solo:
        raise ConflictError("contest.bots_only")
    return replace(at.room, challenge=contest_id)


def rematch_room(room: Room, asker: Person) -> Room:
    """Seats the same people, with the same tokens and options.

    People on several devices meet in a waiting room, where only whoever asked is ready. The seat
    of somebody who has deleted their player is open, and whoever was sent away stays out.
    """
    seats = [seat._replace(first_deal=0, had_hint=False, took_back=False) for seat in room.seats]
    if room.is_shared:
        seats = [
            seat._replace(is_held=False, is_unready=seat.person not in (None, asker))
            for seat in seats
        ]
    room = replace(room, seats=tuple(seats), waits_for_host=room.is_shared, guests=())
    room = replace(room, mode=None, club=room.club and AtClub(room.club.id), challenge=None)
    for number in room.people:
        room = room if room.player_at(number) else left(room, number, has_started=False)
    kept = (s for s in room.sittings if room.has(s.person) or s.parting == "sent_away")
    room = replace(room, sittings=tuple(s._replace(left_seat=None) for s in kept), chat=())
    return replace(room, rematch=None, proposal=None, pauses=(), finishing=None)
