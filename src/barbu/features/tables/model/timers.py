"""Which move a table makes by itself, and when.

It moves for a bot, for a person who is away or wants the deal finished, when time is up, and where
there is no choice.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

from barbu.engine.claims import CLAIM, claim_of
from barbu.engine.game import Game
from barbu.engine.tricks import TrickPlay
from barbu.features.tables.model.commands import TIMELESS, Times
from barbu.features.tables.model.events import Agent
from barbu.features.tables.model.forced import is_made_by_table, must_pass
from barbu.features.tables.model.room import Room
from barbu.features.tables.model.state import Position, Table
from barbu.service.people import Person

STAND_IN_LEVEL = "strong"
_UNATTENDED_ROUNDS = 2  # after which the timer rests, so that it never plays a game out
_BOT_SECONDS = 30  # after which any process makes a slow game's bot move, if its own has died


class DueMove(NamedTuple):
    seq: int
    seat: int
    by: Agent
    level: str
    seconds: int = 0  # what a live game's timer allows first, beyond `time_to_look`


class Turn(NamedTuple):
    """What a table waits for."""

    seat: int | None = None  # set when a person is to move
    seq: int | None = None  # names the position in which they are to move
    due_at: float | None = None  # when a slow game goes on without them; or, with no seat, a bot


def due_move(table: Table, connected: Set[Person], times: Times = TIMELESS) -> DueMove | None:
    room, position = table.room, table.position
    if position is None or (turn := position.game.turn) is None or table.take_back:
        return None
    if unasked := _unasked_move(table, position, turn):
        return unasked
    if room.is_slow:
        is_due = is_overdue(table, times)
        return DueMove(position.seq, turn, "timer", STAND_IN_LEVEL) if is_due else None
    if not room.turn_seconds:
        return None
    is_awaited = any(seat != turn for seat in room.with_a_say_among(connected))
    is_attended = position.timed_out < _UNATTENDED_ROUNDS * len(room.playing)
    # Whether to wait for somebody who is gone is for the others to say, not for the timer.
    if room.seats[turn].person in connected and is_awaited and is_attended:
        return DueMove(position.seq, turn, "timer", STAND_IN_LEVEL, room.turn_seconds)
    return None


def _unasked_move(table: Table, position: Position, turn: int) -> DueMove | None:
    """Finds a move that is made at once, with no timer."""
    room, seat = table.room, table.room.seats[turn]
    if seat.bot:
        return DueMove(position.seq, turn, "bot", seat.bot)
    if table.is_finishing:
        return DueMove(position.seq, turn, "finisher", STAND_IN_LEVEL)
    if seat.is_held:
        return DueMove(position.seq, turn, "stand_in", STAND_IN_LEVEL) if room.with_a_say else None
    if is_made_by_table(room, position.game, turn):
        return DueMove(position.seq, turn, "forced", "random")
    return None


def settled_move(position: Position) -> str | None:
    """Gives the move that the bot in turn makes without thinking, if there is one.

    It lays its cards down when it may, unless that could change the result of a challenge.
    """
    claim, repeated = claim_of(position.game.view(position.game.turn)), position.setters_move
    return CLAIM if claim == "must" or (claim and not repeated) else repeated


def turn_of(table: Table, last_event: float) -> Turn:
    room, position = table.room, table.position
    if position is None or (seat := position.game.turn) is None:
        return Turn()
    if _unasked_move(table, position, seat):
        return Turn(due_at=last_event + _BOT_SECONDS if room.is_slow else None)
    if not room.seats[seat].is_playing:
        return Turn()
    return Turn(seat, position.seq, _deadline(table, last_event) if room.is_slow else None)


def _deadline(table: Table, last_event: float) -> float | None:
    """There is none if nobody else waits, or nobody has moved or looked in for two rounds."""
    room = table.room
    seconds, people = room.turn_seconds or 0, len(room.playing)
    turns = _UNATTENDED_ROUNDS * people
    is_abandoned = (
        table.require_started().timed_out >= turns
        and last_event >= room.timer_from + turns * seconds
    )
    is_awaited = any(seat != table.require_started().game.turn for seat in room.with_a_say)
    return max(last_event, room.timer_from) + seconds if is_awaited and not is_abandoned else None


def is_overdue(table: Table, times: Times) -> bool:
    due_at = turn_of(table, times.last_event).due_at
    return due_at is not None and due_at <= times.now


def woken(table: Table, room: Room, times: Times) -> Room:
    """Allows a whole turn in a slow game that was at rest, and runs again in this changed room."""
    if not room.is_slow or turn_of(table, times.last_event).due_at is not None:
        return room
    started = replace(room, timer_from=times.now)
    will_run = turn_of(replace(table, room=started), times.last_event).due_at is not None
    return started if will_run else room


def passes_to(room: Room, game: Game) -> int | None:
    """Gives the person who needs the device now, where one is passed round."""
    turn = game.turn
    return None if turn is None or room.seats[turn].bot or must_pass(game) else turn


def time_to_look(table: Table) -> float:
    """Gives the seconds that the player's screen needs to show what the bots did at once."""
    game, seats = table.require_started().game, table.room.seats
    movers = [seat for seat, _ in reversed(game.deal.history)]
    unshown = next((n for n, seat in enumerate(movers) if seats[seat].is_playing), len(movers))
    is_first_turn = game.turn not in movers
    phase = game.deal.phase
    shows_trick = isinstance(phase, TrickPlay) and bool(phase.done) and len(phase.cards) <= unshown
    shown = unshown + 1 + shows_trick
    return shown * table.timeouts.shown_move + is_first_turn * table.timeouts.new_deal
