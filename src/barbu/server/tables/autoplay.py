"""The moves that the server makes: for a bot, for a person who is away, and when time is up."""

from __future__ import annotations

import asyncio
import logging
import time
from typing import TYPE_CHECKING, NamedTuple

from barbu.server.errors import BusyError, ConflictError, NotFoundError, StorageError
from barbu.server.tables import take_backs
from barbu.server.tables.log import Agent, Step

if TYPE_CHECKING:
    from barbu.server.tables.table import Table

STAND_IN_LEVEL = "strong"
_RETRY_SECONDS = 1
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
    def __init__(self, table: Table) -> None:
        self.clock: Clock | None = None
        self._table = table
        self._duty: Duty | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._duty is not None

    def review(self) -> None:
        """Call it after any change at the table."""
        step = self._table.step
        duty = self._due(step) if step else None
        if duty == self._duty:
            return
        self.stop()
        if not duty or not step:
            return
        self._duty, patience = duty, self._table.services.patience
        delay = 0 if self._table.moved_here else patience.other_process
        if duty.by == "timer":
            delay = duty.seconds + self._time_to_look(step)
            self.clock = Clock(duty.seq, time.monotonic() + delay)
        self._task = asyncio.create_task(self._play(duty, step, delay))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._duty = self.clock = None

    def _due(self, step: Step) -> Duty | None:
        company, turn = self._table.company, step.game.turn
        if turn is None:
            return None
        seat = company.seats[turn]
        if seat.bot:
            return Duty(step.seq, turn, "bot", seat.bot)
        playing = {each.token_hash for each in company.seats if each.is_playing}
        if seat.is_held:
            return Duty(step.seq, turn, "stand_in", STAND_IN_LEVEL) if playing else None
        # Whether to wait for somebody who is gone is for the others to say, not for the timer.
        connected = playing & self._table.presence.everyone.people
        is_timed = (
            seat.token_hash in connected
            and len(connected) > 1
            and step.timeouts < _UNATTENDED_ROUNDS * len(playing)
            and not take_backs.pending(company, step)
        )
        if company.turn_seconds and is_timed:
            return Duty(step.seq, turn, "timer", STAND_IN_LEVEL, company.turn_seconds)
        return None

    def _time_to_look(self, step: Step) -> float:
        """The player's screen is still showing what the bots did at once."""
        patience, seats = self._table.services.patience, self._table.company.seats
        movers = [seat for seat, _ in reversed(step.game.deal.history)]
        unshown = next((n for n, seat in enumerate(movers) if seats[seat].is_playing), len(movers))
        is_first_turn = step.game.turn not in movers
        return (unshown + 1) * patience.shown_move + is_first_turn * patience.new_deal

    async def _play(self, duty: Duty, step: Step, delay: float) -> None:
        table = self._table
        await asyncio.sleep(delay)
        # Only the process that has shown the player their clock may say that it has run out.
        person = table.company.seats[duty.seat].token_hash
        while duty.by == "timer" and person not in table.presence.here.people:
            await asyncio.sleep(_RETRY_SECONDS)
        seed = step.dealt.script["seed"] if step.dealt.script else None
        while self._duty == duty:
            try:
                move = await table.services.bots.choose(duty.level, step.game.view(duty.seat), seed)
                await table.play(duty.seat, duty.seq, move, duty.by)
            except (ConflictError, NotFoundError):
                return
            except Exception as error:
                is_expected = isinstance(error, StorageError | BusyError)
                logger.warning("table %s: %s", table.id, error, exc_info=not is_expected)
                await asyncio.sleep(_RETRY_SECONDS)
