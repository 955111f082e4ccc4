"""The moves that nobody asks for: a bot's, for a person who is away or wants the deal finished,
when time is up, and a forced pass on a device that is passed round."""

from __future__ import annotations

from collections.abc import Set
from typing import NamedTuple

from barbu.engine.game import Game
from barbu.engine.layout import Layout
from barbu.engine.moves import PASS
from barbu.engine.tricks import TrickPlay
from barbu.table.events import Agent
from barbu.table.room import Person, Room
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
    if table.is_finishing:
        return DueMove(position.seq, turn, "finisher", STAND_IN_LEVEL)
    if not room.permissions.own_devices and _must_pass(position.game):
        return DueMove(position.seq, turn, "forced", "random")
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


def passes_to(room: Room, game: Game) -> int | None:
    """Where one device is passed round: the person who needs it now."""
    turn = game.turn
    return None if turn is None or room.seats[turn].bot or _must_pass(game) else turn


def _must_pass(game: Game) -> bool:
    """Never after an ace: stopping at once would tell the table that nothing else fits."""
    phase = game.deal.phase
    return game.legal_moves == (PASS,) and not (isinstance(phase, Layout) and phase.after_ace)


def time_to_look(table: Table) -> float:
    """The player's screen is still showing what the bots did at once."""
    game, seats = table.require_started().game, table.room.seats
    movers = [seat for seat, _ in reversed(game.deal.history)]
    unshown = next((n for n, seat in enumerate(movers) if seats[seat].is_playing), len(movers))
    is_first_turn = game.turn not in movers
    phase = game.deal.phase
    shows_trick = isinstance(phase, TrickPlay) and bool(phase.done) and len(phase.cards) <= unshown
    shown = unshown + 1 + shows_trick
    return shown * table.timeouts.shown_move + is_first_turn * table.timeouts.new_deal
