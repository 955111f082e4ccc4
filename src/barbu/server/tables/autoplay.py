"""The moves that the server makes: for a bot, for a person who is away, and when time is up."""

from __future__ import annotations

import asyncio
import logging
import time
from typing import TYPE_CHECKING, NamedTuple

from barbu.server.errors import (
    BusyError,
    ConflictError,
    DamagedError,
    NotFoundError,
    StorageError,
    let_go,
)
from barbu.server.tables import take_backs
from barbu.server.tables.log import Agent, Step

if TYPE_CHECKING:
    from barbu.server.tables.table import Table

STAND_IN_LEVEL = "strong"
_RETRY_SECONDS = 1
_MOST_FAILURES = 5
_UNATTENDED_ROUNDS = 2  # after which the timer rests: tabs left open must not play the game out

logger = logging.getLogger("barbu.server")


class Duty(NamedTuple):
    seq: int
    seat: int
    by: Agent
    level: str
    seconds: int = 0


class Clock(NamedTuple):
    seq: int
    runs_out_at: float  # by `time.monotonic`


class Autoplay:
    """It keeps no hold on its table, which is thus freed as soon as the lobby lets it go."""

    def __init__(self) -> None:
        self.clock: Clock | None = None
        self._duty: Duty | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._duty is not None

    def review(self, table: Table) -> None:
        """Call it after any change at the table."""
        step = table.step
        duty = self._due(table, step) if step and not table.is_removed else None
        if duty == self._duty:
            return
        self.stop()
        if not duty or not step:
            return
        self._duty, patience = duty, table.services.patience
        delay = 0 if table.moved_here else patience.other_process
        if duty.by == "timer":
            delay = duty.seconds + self._time_to_look(table, step)
            self.clock = Clock(duty.seq, time.monotonic() + delay)
        self._task = asyncio.create_task(self._play(table, duty, step, delay))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._duty = self.clock = None

    def _due(self, table: Table, step: Step) -> Duty | None:
        company, turn = table.company, step.game.turn
        if turn is None:
            return None
        seat = company.seats[turn]
        if seat.bot:
            return Duty(step.seq, turn, "bot", seat.bot)
        playing = {each.token_hash for each in company.seats if each.is_playing}
        if seat.is_held:
            return Duty(step.seq, turn, "stand_in", STAND_IN_LEVEL) if playing else None
        # Whether to wait for somebody who is gone is for the others to say, not for the timer.
        connected = playing & table.presence.everyone.people
        is_timed = (
            seat.token_hash in connected
            and len(connected) > 1
            and step.timeouts < _UNATTENDED_ROUNDS * len(playing)
            and not take_backs.pending(company, step)
        )
        if company.turn_seconds and is_timed:
            return Duty(step.seq, turn, "timer", STAND_IN_LEVEL, company.turn_seconds)
        return None

    def _time_to_look(self, table: Table, step: Step) -> float:
        """The player's screen is still showing what the bots did at once."""
        patience, seats = table.services.patience, table.company.seats
        movers = [seat for seat, _ in reversed(step.game.deal.history)]
        unshown = next((n for n, seat in enumerate(movers) if seats[seat].is_playing), len(movers))
        is_first_turn = step.game.turn not in movers
        return (unshown + 1) * patience.shown_move + is_first_turn * patience.new_deal

    async def _play(self, table: Table, duty: Duty, step: Step, delay: float) -> None:
        await asyncio.sleep(delay)
        # Only the process that has shown the player their clock may say that it has run out.
        person = table.company.seats[duty.seat].token_hash
        while duty.by == "timer" and person not in table.presence.here.people:
            await asyncio.sleep(_RETRY_SECONDS)
        seed = step.dealt.script["seed"] if step.dealt.script else None
        failures = 0
        while self._duty == duty:
            try:
                move = await table.services.bots.choose(duty.level, step.game.view(duty.seat), seed)
                await table.play(duty.seat, duty.seq, move, duty.by)
            except (ConflictError, NotFoundError, DamagedError):
                return
            except (StorageError, BusyError) as error:  # these pass, and play goes on by itself
                let_go(error)
                logger.warning("table %s: %s", table.id, error)
            except Exception:
                logger.exception("table %s", table.id)
                if (failures := failures + 1) == _MOST_FAILURES:
                    self._duty = self.clock = None  # until the next change at the table
                    return
            else:
                return
            await asyncio.sleep(_RETRY_SECONDS)
