"""A table in memory: its latest state, its bots, and those who are waiting for its next move."""

from __future__ import annotations

import asyncio
import hmac
import logging
from collections import deque

from barbu.engine.game import Game
from barbu.errors import IllegalMove
from barbu.server import log
from barbu.server.errors import ConflictError, ForbiddenError, StorageError
from barbu.server.log import Step
from barbu.server.seated_bots import SeatedBots
from barbu.server.store import Store, StoredTable
from barbu.server.tokens import fingerprint

_RECENT_STEPS = 48
_BOT_RETRY_SECONDS = 1

logger = logging.getLogger("barbu.server")


class Table:
    def __init__(self, store: Store, bots: SeatedBots, stored: StoredTable) -> None:
        """Replays the whole log, so build it off the event loop."""
        self.id = stored.id
        self.seats = stored.seats
        self.cut = stored.events[0].data["cut"]
        self._store = store
        self._bots = bots
        self._recent = deque(log.replay(stored), maxlen=_RECENT_STEPS)
        self._writing = asyncio.Lock()
        self._moved = asyncio.Event()
        self._bot_task: asyncio.Task[None] | None = None

    @property
    def latest(self) -> Step:
        return self._recent[-1]

    @property
    def game(self) -> Game:
        return self.latest.game

    @property
    def bot_status(self) -> str:
        return self._bots.status(seat.bot for seat in self.seats)

    def seat_of(self, token: str) -> int:
        given = fingerprint(token)
        for number, seat in enumerate(self.seats):
            if seat.token_hash and hmac.compare_digest(seat.token_hash, given):
                return number
        raise ForbiddenError("table.not_your_seat")

    async def play(self, seat: int, seq: int, move: str) -> Step:
        """Returns once the move is stored; if it raises, nothing has changed."""
        async with self._writing:
            if seq > self.latest.seq:
                await self._reload()
            if seq != self.latest.seq:
                raise ConflictError("table.stale", given=seq, seq=self.latest.seq)
            if self.game.is_over:
                raise IllegalMove("move.game_over")
            if seat != self.game.turn:
                raise ForbiddenError("table.not_your_turn")
            step = log.advance(self.latest, move)
            summary = log.summary_of(step.game) if step.ended else None
            event = log.move_event(step)
            if not await asyncio.to_thread(self._store.append, self.id, event, summary):
                await self._reload()
                raise ConflictError("table.stale", given=seq, seq=self.latest.seq)
            self._recent.append(step)
            self._announce()
        return step

    async def steps_after(self, seq: int) -> list[Step]:
        """Waits until there is at least one."""
        while self.latest.seq <= seq:
            await self._moved.wait()
        is_recent = self._recent[0].seq <= seq + 1
        steps = self._recent if is_recent else await asyncio.to_thread(self._replay)
        return [step for step in steps if step.seq > seq]

    def wake_bots(self) -> None:
        is_running = self._bot_task is not None and not self._bot_task.done()
        if not is_running and self._bot_in_turn():
            self._bot_task = asyncio.create_task(self._play_bots())

    def stop(self) -> None:
        if self._bot_task:
            self._bot_task.cancel()

    def _bot_in_turn(self) -> str | None:
        return None if self.game.turn is None else self.seats[self.game.turn].bot

    async def _play_bots(self) -> None:
        while level := self._bot_in_turn():
            seq, view = self.latest.seq, self.game.view(self.game.turn)
            assert view.seat is not None
            move = await asyncio.to_thread(self._bots.choose, level, view)
            try:
                await self.play(view.seat, seq, move)
            except ConflictError:
                continue
            except StorageError as error:
                logger.warning("table %s: %s", self.id, error)
                await asyncio.sleep(_BOT_RETRY_SECONDS)

    def _replay(self) -> list[Step]:
        stored = self._store.load(self.id)
        assert stored
        return list(log.replay(stored))

    async def _reload(self) -> None:
        """Catch up with what another process has written."""
        self._recent = deque(await asyncio.to_thread(self._replay), maxlen=_RECENT_STEPS)
        self._announce()

    def _announce(self) -> None:
        self._moved.set()
        self._moved = asyncio.Event()
        self.wake_bots()
