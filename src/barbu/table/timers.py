"""The moves that nobody asks for: a bot's, for a person who is away, and when time is up."""

from __future__ import annotations

from collections.abc import Set
from typing import NamedTuple

from barbu.table.events import Agent
from barbu.table.room import Person
from barbu.table.state import Table

STAND_IN_LEVEL = "strong"
_UNATTENDED_ROUNDS = 2  # after which the timer rests: tabs left open must not play the game out


class DueMove(NamedTuple):
    seq: int
    seat: int
    by: Agent
    level: str
    seconds: int = 0  # that the timer allows, beyond `time_to_look`


def due_move(table: Table, connected: Set[Person]) -> DueMove | None:
    room, position = table.room, table.position
    if position is None or (turn := position.game.turn) is None:
        return None
    seat = room.seats[turn]
    if seat.bot:
        return DueMove(position.seq, turn, "bot", seat.bot)
    playing = {each.token_hash for each in room.seats if each.is_playing}
    if seat.is_held:
        return DueMove(position.seq, turn, "stand_in", STAND_IN_LEVEL) if playing else None
    # Whether to wait for somebody who is gone is for the others to say, not for the timer.
    is_timed = (
        seat.token_hash in connected
        and len(playing & connected) > 1
        and position.timed_out < _UNATTENDED_ROUNDS * len(playing)
        and not table.take_back
    )
    if room.turn_seconds and is_timed:
        return DueMove(position.seq, turn, "timer", STAND_IN_LEVEL, room.turn_seconds)
    return None


def time_to_look(table: Table) -> float:
    """The player's screen is still showing what the bots did at once."""
    game, seats = table.require_started().game, table.room.seats
    movers = [seat for seat, _ in reversed(game.deal.history)]
    unshown = next((n for n, seat in enumerate(movers) if seats[seat].is_playing), len(movers))
    is_first_turn = game.turn not in movers
    return (unshown + 1) * table.timeouts.shown_move + is_first_turn * table.timeouts.new_deal
