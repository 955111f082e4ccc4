"""What an organiser can do at a club's online table."""

from __future__ import annotations

from barbu.features.tables.model.commands import Situation, command
from barbu.features.tables.model.hosting import with_able_host
from barbu.features.tables.model.room import Room
from barbu.features.tables.model.seating import Arrival, named_apart, settled
from barbu.refusals import ConflictError


@command
def take_over(at: Situation, newcomer: Arrival, number: int) -> Room:
    """Seats somebody at once, in the place of a bot or of a person who has gone."""
    room, position = at.room, at.table.require_started()
    seat = room.named_seat(number)
    if seat.person == newcomer.person:
        return room
    if at.table.is_over:
        raise ConflictError("club.game_over")
    if room.find(newcomer.person) is not None or room.find_player(newcomer.player) is not None:
        raise ConflictError("club.seated_twice", name=newcomer.name)
    if seat.is_playing and not at.is_gone(seat):
        raise ConflictError("club.still_playing", name=seat.name)
    has_moved = any(mover == number for mover, _ in position.game.deal.history)
    others = (each.name for each in room.seats if each is not seat)
    new = newcomer.seat._replace(
        name=named_apart(newcomer.name, others), first_deal=position.deal_index + has_moved
    )
    room = room.without_guests(room.guest_of(newcomer.player))
    room = room.with_sitting_facts(seat.person, left_seat=number, parting="replaced")
    room = room.with_arrival(newcomer.sitting)
    room = settled(room.with_seat(number, new), number, "taken")
    return with_able_host(room.with_line("seated", number), at.presence.connected)
