"""A table in memory: a copy of what is stored, which changes only once the database has."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from barbu.errors import IllegalMove
from barbu.rules.setup import set_up
from barbu.server.errors import (
    BusyError,
    ConflictError,
    DamagedError,
    ForbiddenError,
    NotFoundError,
)
from barbu.server.options import Patience
from barbu.server.signal import Signal
from barbu.server.storage import deadlines
from barbu.server.storage import tables as stored
from barbu.server.storage.appender import Appender
from barbu.server.storage.damage import decoding
from barbu.server.storage.database import Database
from barbu.server.storage.tables import Entry, Event, News, StoredTable, Version, Write
from barbu.server.tables import log, seating, take_backs
from barbu.server.tables.autoplay import Autoplay
from barbu.server.tables.bulk import Bulk
from barbu.server.tables.company import Company
from barbu.server.tables.log import Agent, Step
from barbu.server.tables.presence import Presence
from barbu.server.tables.seated_bots import SeatedBots

T = TypeVar("T")

_RECENT_STEPS = 48
_STEPS_AT_ONCE = 32
_ATTEMPTS = 50  # at one write; each but the last is lost to another process


class Services(NamedTuple):
    database: Database
    appender: Appender
    bots: SeatedBots
    patience: Patience


class Table:
    def __init__(self, services: Services, loaded: StoredTable, version: Version) -> None:
        """Replays the whole log, so build it off the event loop."""
        self.id = loaded.id
        self.services = services
        self.start: Event | None = None
        self.is_removed = False
        self.reloads = 0  # counts the times that the database has gone back, as to a backup
        self.moved_here = True  # rather than at another process
        self.used_at = time.monotonic()
        self.changed = Signal()
        self.presence = Presence()
        self.autoplay = Autoplay()
        self._recent: deque[Step] = deque(maxlen=_RECENT_STEPS)
        self._deal_ends: list[Step] = []  # where a replay can begin
        self._writing = asyncio.Lock()
        with decoding("table", self.id):
            self.rules = log.rules_of(loaded)
            self._bulk = Bulk.of(self.rules, _RECENT_STEPS)
        steps = self._replayed(loaded.company, loaded.events, None)
        self._adopt(version, loaded.company, loaded.events, steps)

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
    def seq(self) -> int:
        return self._recent[-1].seq if self._recent else 0

    @property
    def bot_status(self) -> str:
        return self.services.bots.status(seat.bot for seat in self.company.seats)

    def is_connected(self, seat: int) -> bool:
        return self.company.seats[seat].token_hash in self.presence.everyone.people

    async def work_out(self, work: Callable[[], T]) -> T:
        """For a move or a state: in a thread, unless this table's are cheaper than the trip."""
        return await asyncio.to_thread(work) if self._is_heavy else work()

    def recent_steps_after(self, seq: int) -> list[Step] | None:
        """None if some of them have to be replayed."""
        missed = self.seq - max(seq, self.start.seq - 1 if self.start else 0)
        if missed > len(self._recent):
            return None
        return [self._recent[place] for place in range(-missed, 0)]

    async def replay_after(self, seq: int, last: int) -> AsyncIterator[list[Step]]:
        """From the stored log, a few at a time, since a long game's would fill the memory."""
        base = next((step for step in reversed(self._deal_ends) if step.seq <= seq), None)
        span = self.id, base.seq if base else -1, last
        events = await self.services.database.read(stored.events_between, *span)
        whole = log.replay(self.rules, self.company, events, base)
        steps = (step for step in whole if step.seq > seq)

        def take_some() -> list[Step]:
            with decoding("table", self.id):
                return list(islice(steps, _STEPS_AT_ONCE))

        while some := await asyncio.to_thread(take_some):
            yield some

    async def play(self, mover: str | int, seq: int, move: str, by: Agent | None = None) -> Step:
        """`mover` is a person, or the seat that `by` moves for. Returns once the move is stored.

        A person whose seat a bot was holding has it back. If it raises, nothing has changed.
        """
        return await self._in_turn(partial(self._play, mover, seq, move, by, self.step))

    async def amend(
        self,
        change: Callable[[Company], Company],
        also: Callable[[Company], Write] | None = None,
    ) -> None:
        """Stores a change of company with what follows from it: a start, or a take-back.

        `change` is called again if another process came first. `also` gives what else to write in
        the same transaction.
        """
        await self._in_turn(partial(self._amend, change, also))

    async def refresh(self) -> None:
        """Catches up with what other processes have written."""
        before = self.version
        found = await self.services.database.read(stored.versions, [self.id])
        if found.get(self.id) not in (before, self.version):
            await self._in_turn(self._catch_up)

    def announce(self) -> None:
        self.autoplay.review(self)
        self.changed.send()

    async def _in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        """One writer at a time, and none is cut off between the database and the copy."""

        async def work_and_release() -> T:
            try:
                return await work()
            finally:
                self._writing.release()

        try:
            async with asyncio.timeout(deadlines.ANSWER_SECONDS):
                await self._writing.acquire()
        except TimeoutError:
            raise deadlines.no_answer() from None
        return await asyncio.shield(work_and_release())

    async def _play(
        self, mover: str | int, seq: int, move: str, by: Agent | None, seen: Step | None
    ) -> Step:
        for _ in range(_ATTEMPTS):
            try:
                seat = self._seat_in_turn(mover, seq, by, seen)
                step = await self.work_out(partial(log.advance, self.latest, move, by))
            except (ConflictError, ForbiddenError, IllegalMove):
                # This copy may be behind, and its reasons could show a hand to an old token.
                if await self._catch_up():
                    continue
                raise
            company = self.company if by else seating.come_back(self.company, seat)
            if await self._store(company, step):
                return step
            await self._catch_up()
        raise BusyError("limit.server_full")

    def _seat_in_turn(self, mover: str | int, seq: int, by: Agent | None, seen: Step | None) -> int:
        seat = self.company.seat_of(mover) if isinstance(mover, str) else mover
        # After a restore, the same `seq` may stand for another position.
        is_other = seen and seen.seq == seq and not (self.step and self.step.is_at(seen))
        if (
            seq != self.seq
            or is_other
            or (by == "stand_in" and self.company.seats[seat].is_playing)
        ):
            raise ConflictError("table.stale", given=seq, seq=self.seq)
        if self.latest.game.is_over:
            raise IllegalMove("move.game_over")
        if seat != self.latest.game.turn:
            raise ForbiddenError("table.not_your_turn")
        return seat

    async def _amend(
        self, change: Callable[[Company], Company], also: Callable[[Company], Write] | None
    ) -> None:
        for _ in range(_ATTEMPTS):
            if (company := change(self.company)) == self.company:
                return
            company, step = await self.work_out(partial(self._consequence, company))
            more = await asyncio.to_thread(also, company) if also else None
            if await self._store(company, step, more):
                return
            await self._catch_up()
        raise BusyError("limit.server_full")

    def _consequence(self, company: Company) -> tuple[Company, Step | None]:
        step = self.step
        if step is None:
            if company.waits_for_host or any(seat.is_open for seat in company.seats):
                return company, None
            event = log.start_event(set_up(self.rules, len(company.seats)), 1)
        else:
            asked = take_backs.pending(company, step)
            if not asked or take_backs.awaited(company, asked):
                return company, None
            company = replace(company, proposal=None)
            event = log.take_back_event(step, asked.seat, asked.seq)
        return company, next(log.replay(self.rules, company, [event], step))

    async def _store(self, company: Company, step: Step | None, also: Write | None = None) -> bool:
        """A new company, a new step, or both. False unless this copy is what is stored."""
        is_amended = company is not self.company
        is_reseated = company.seats != self.company.seats
        summary = None
        if is_reseated or (step and (step.ended or not self.step)):
            summary = log.summary_of(self.rules, company, step or self.step)
        version = self.version.after(is_amended, step is not None)
        entry = Entry(self.id, self.version, version, step.event if step else None, summary)
        if is_amended:
            company = replace(company, rev=version.rev)
            writing = self.services.database.write(stored.amend, entry, company, is_reseated, also)
        else:
            writing = self.services.appender.append(entry)
        if not await writing:
            return False
        self._adopt(version, company, [step.event] if step else (), [step] if step else ())
        self.moved_here = True
        self.announce()
        return True

    async def _catch_up(self) -> bool:
        """Whether there was anything new."""
        try:
            news = await self.services.database.read(stored.news, self.id, self.version)
            if news is None:
                raise NotFoundError("table.unknown")
            if news.version == self.version:
                return False
            steps = await self._steps_in(news)
        except (NotFoundError, DamagedError):
            self.is_removed = True
            self.autoplay.stop()
            self.changed.send()
            raise
        if news.is_whole:
            self.reloads += 1
            self.start = None
            self._recent.clear()
            self._deal_ends.clear()
            self.autoplay.stop()
        self._adopt(news.version, news.company, news.events, steps)
        self.moved_here = False
        self.announce()
        return True

    async def _steps_in(self, news: News) -> Sequence[Step]:
        before = None if news.is_whole else self.step
        replay = partial(self._replayed, news.company, news.events, before)
        is_long = len(news.events) > _STEPS_AT_ONCE
        return await (asyncio.to_thread(replay) if is_long else self.work_out(replay))

    def _replayed(
        self, company: Company, events: Sequence[Event], before: Step | None
    ) -> Sequence[Step]:
        """The steps worth keeping: those that end a deal, and the latest."""
        recent = events[-1].seq - _RECENT_STEPS if events else 0
        with decoding("table", self.id):
            steps = log.replay(self.rules, company, events, before)
            return [step for step in steps if step.ended or step.seq > recent]

    def _adopt(
        self, version: Version, company: Company, events: Sequence[Event], steps: Sequence[Step]
    ) -> None:
        self.version: Version = version
        self.company: Company = company
        self.start = next((event for event in events if event.kind == "start"), self.start)
        self._recent.extend(steps)
        self._deal_ends += (step for step in steps if step.ended)
        self.bytes_held: int = self._bulk.bytes_at(self.step)
        self._is_heavy: bool = self._bulk.is_heavy_at(self.step)
