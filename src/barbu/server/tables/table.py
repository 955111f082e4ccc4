"""A table in memory: a copy of what is stored, which changes only once the database has."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from barbu.errors import IllegalMove
from barbu.rules.loading import read_untrusted
from barbu.rules.setup import set_up
from barbu.server.errors import ConflictError, ForbiddenError, NotFoundError
from barbu.server.options import Patience
from barbu.server.signal import Signal
from barbu.server.storage import tables as stored
from barbu.server.storage.appender import Appender
from barbu.server.storage.database import Database
from barbu.server.storage.tables import Data, Entry, Event, StoredTable, Version
from barbu.server.tables import log, take_backs
from barbu.server.tables.autoplay import Autoplay
from barbu.server.tables.company import Company
from barbu.server.tables.log import Agent, Step
from barbu.server.tables.presence import Presence
from barbu.server.tables.seated_bots import SeatedBots

T = TypeVar("T")

_RECENT_STEPS = 48


class Services(NamedTuple):
    database: Database
    appender: Appender
    bots: SeatedBots
    patience: Patience


class Table:
    def __init__(self, services: Services, loaded: StoredTable) -> None:
        """Replays the whole log, so build it off the event loop."""
        self.id = loaded.id
        self.services = services
        self.rules = read_untrusted(loaded.rules).rules
        self.company = loaded.company
        self.start: Event | None = None
        self.is_removed = False
        self.moved_here = True  # rather than at another process
        self.used_at = time.monotonic()
        self.changed = Signal()
        self.presence = Presence()
        self.autoplay = Autoplay(self)
        self.memo: dict[str, Any] = {}  # for what all readers get
        self._recent: deque[Step] = deque(maxlen=_RECENT_STEPS)
        self._writing = asyncio.Lock()
        self._apply(loaded.events)

    @property
    def step(self) -> Step | None:
        """None while the table waits for its players."""
        return self._recent[-1] if self._recent else None

    @property
    def latest(self) -> Step:
        if not self._recent:
            raise ConflictError("table.not_started")
        return self._recent[-1]

    @property
    def version(self) -> Version:
        return Version(self.company.rev, self.seq)

    @property
    def seq(self) -> int:
        return self._recent[-1].seq if self._recent else 0

    @property
    def bot_status(self) -> str:
        return self.services.bots.status(seat.bot for seat in self.company.seats)

    def is_connected(self, seat: int) -> bool:
        return self.company.seats[seat].token_hash in self.presence.everyone.people

    def recent_steps_after(self, seq: int) -> list[Step] | None:
        """None if some of them have to be replayed."""
        missed = self.seq - max(seq, self.start.seq - 1 if self.start else 0)
        if missed > len(self._recent):
            return None
        return [self._recent[place] for place in range(-missed, 0)]

    async def steps_after(self, seq: int) -> list[Step]:
        steps = self.recent_steps_after(seq)
        if steps is not None:
            return steps
        last, loaded = self.seq, await self.services.database.read(stored.load, self.id)
        if loaded is None:
            raise NotFoundError("table.unknown")
        replayed = log.replay(self.rules, loaded.company, loaded.events)
        return await asyncio.to_thread(lambda: [s for s in replayed if seq < s.seq <= last])

    async def play(self, seat: int, seq: int, move: str, by: Agent | None = None) -> Step:
        """Returns once the move is stored; if it raises, nothing has changed."""
        return await self._in_turn(self._play(seat, seq, move, by))

    async def amend(
        self,
        change: Callable[[Company], Company],
        sequel: Callable[[Company], tuple[StoredTable, Data]] | None = None,
    ) -> None:
        """Stores a change of company with what follows from it: a start, or a take-back.

        `change` is called again if another process came first. `sequel` makes a second table in
        the same transaction.
        """
        await self._in_turn(self._amend(change, sequel))

    async def refresh(self) -> None:
        """Catches up with what other processes have written."""
        news = await self.services.database.read(stored.changes, self.id, self.version)
        if news != (None, ()):
            await self._in_turn(self._catch_up())

    def announce(self) -> None:
        self.autoplay.review()
        self.changed.send()

    async def _in_turn(self, work: Coroutine[Any, Any, T]) -> T:
        """One writer at a time, and none is cut off between the database and the copy."""

        async def locked() -> T:
            async with self._writing:
                return await work

        return await asyncio.shield(locked())

    async def _play(self, seat: int, seq: int, move: str, by: Agent | None) -> Step:
        if seq > self.seq:
            await self._catch_up()
        if seq != self.seq:
            raise ConflictError("table.stale", given=seq, seq=self.seq)
        if self.latest.game.is_over:
            raise IllegalMove("move.game_over")
        if seat != self.latest.game.turn:
            raise ForbiddenError("table.not_your_turn")
        step = log.advance(self.latest, move, by)
        summary = log.summary_of(self.rules, self.company, step) if step.ended else None
        if not await self.services.appender.append(Entry(self.id, step.event, summary)):
            await self._catch_up()
            raise ConflictError("table.stale", given=seq, seq=self.seq)
        self._recent.append(step)
        self.moved_here = True
        self.announce()
        return step

    async def _amend(
        self,
        change: Callable[[Company], Company],
        sequel: Callable[[Company], tuple[StoredTable, Data]] | None,
    ) -> None:
        while (company := change(self.company)) != self.company:
            company, event = self._consequence(replace(company, rev=company.rev + 1))
            step = next(log.replay(self.rules, company, [event], self.step)) if event else self.step
            summary = log.summary_of(self.rules, company, step)
            changes = self.company, company, summary, event, sequel and sequel(company)
            if await self.services.database.write(stored.amend, self.id, *changes):
                self.company, self.moved_here = company, True
                self._apply((event,) if event else ())
                self.announce()
                return
            await self._catch_up()

    def _consequence(self, company: Company) -> tuple[Company, Event | None]:
        step = self.step
        if step is None:
            if company.waits_for_host or any(seat.is_open for seat in company.seats):
                return company, None
            return company, log.start_event(set_up(self.rules, len(company.seats)), 1)
        asked = take_backs.pending(company, step)
        if asked and not take_backs.awaited(company, asked):
            return replace(company, proposal=None), log.take_back_event(step, asked.seat, asked.seq)
        return company, None

    async def _catch_up(self) -> None:
        news = await self.services.database.read(stored.changes, self.id, self.version)
        if news is None:
            self.is_removed = True
            self.changed.send()
            raise NotFoundError("table.unknown")
        company, events = news
        if company or events:
            self.company, self.moved_here = company or self.company, False
            self._apply(events)
            self.announce()

    def _apply(self, events: tuple[Event, ...]) -> None:
        self.start = next((event for event in events if event.kind == "start"), self.start)
        self._recent.extend(log.replay(self.rules, self.company, events, self.step))
