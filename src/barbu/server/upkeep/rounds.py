"""What a server does unasked: keeps up with other processes, moves slow games on, and tidies."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from barbu.features.moderation import sql as moderation
from barbu.features.notices.sender import Sender
from barbu.features.notices.sql import subscriptions
from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.pads.sql import pads
from barbu.features.players.sql import players
from barbu.features.players.use_cases.players import finish_deletions
from barbu.features.progress import spare_reviews
from barbu.features.tables.live.live_table import LiveTable
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.decide import decide
from barbu.features.tables.model.hosting import check_host
from barbu.features.tables.model.timers import is_overdue, turn_of
from barbu.features.tables.sql import packing, presence, tables
from barbu.features.tables.store import TableStore
from barbu.refusals import BusyError, DamagedError, NotFoundError, StorageError
from barbu.server.database.listener import Listener
from barbu.server.services import COOKIE_SECONDS, Services
from barbu.server.upkeep import abandoned, clock, retention

_TIDYING_SECONDS = 600
_SLOW_GAMES_AT_ONCE = 50  # so that the backlog of an outage does not fill the memory
_PACKING_REST = 4  # after a game, times what it took
_TABLES_AT_ONCE = 100  # in a round, so that no move waits for all of them

logger = logging.getLogger("barbu.server")


class Upkeep:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._app, self._database = services.app, services.database
        self._tasks: set[asyncio.Task[None]] = set()
        self._damaged: set[str] = set()  # slow games, which stay overdue
        self._at_clock = asyncio.Lock()  # or an older reading could be kept over a newer one
        self._listener = (
            Listener(self._database, self._hear) if self._database.is_postgres else None
        )
        for work in (
            self._round,
            self._play_on,
            self._follow_owner,
            partial(finish_deletions, self._app),
            self._app[OpenPads].refresh,
            services.health.fault,
        ):
            self._spawn(_every(services.options.round_seconds, work))
        self._spawn(_every(services.options.round_seconds, self._app[Sender].send_due))
        self._spawn(_every(services.options.round_seconds, self._watch_clock))
        self._spawn(_every(services.options.round_seconds, self._pack))
        self._spawn(_every(_TIDYING_SECONDS, self.tidy))
        if services.backups:
            self._spawn(services.backups.run())
        if services.options.spare_reviews:
            review = partial(spare_reviews.review_due, self._app, self._database)
            self._spawn(_every(services.options.round_seconds, review))

    def stop(self) -> None:
        if self._listener:
            self._listener.stop()
        for task in self._tasks:
            task.cancel()

    def _hear(self, topic: str, subject: str) -> None:
        live = self._app[OpenTables].in_memory.get(subject)
        if topic == pads.TOPIC:
            self._spawn(_logged(self._app[OpenPads].refresh(subject)))
        elif live and topic == tables.TOPIC:
            self._spawn(_logged(live.refresh()))
        elif live and topic == presence.TOPIC:
            self._spawn(_logged(self._app[OpenTables].hear_presence([live])))

    async def _round(self) -> None:
        self._services.meters.drop_full_allowances()
        self._app[OpenTables].release_idle(self._services.options.idle_seconds)
        in_use = [live for live in self._app[OpenTables].in_memory.values() if not live.is_removed]
        for first in range(0, len(in_use), _TABLES_AT_ONCE):
            await self._look_after(in_use[first : first + _TABLES_AT_ONCE])
        await self._services.presence.renew()

    async def _look_after(self, some: list[LiveTable]) -> None:
        known = {live.id: live.version for live in some}
        versions = await self._app[TableStore].table_versions(known)
        for live in some:
            if versions.get(live.id) not in (known[live.id], live.version):
                await _logged(live.refresh())
        shared = [live for live in some if live.room.is_shared]
        if shared:
            await self._app[OpenTables].hear_presence(shared)
        for live in shared:
            if decide(live.table, check_host(), live.presence):  # most are spared the lock
                await _logged(live.send(check_host()))

    async def _follow_owner(self) -> None:
        """Takes in what `barbu admin` has done."""
        now = self._app.clock.now()
        self._services.meters.barred = await self._database.read(moderation.barred, now)
        if await self._database.read(moderation.has_notes):
            for action in await self._database.write(moderation.take_notes):
                logging.getLogger("barbu.admin").info("The owner has %s", action)

    async def _play_on(self) -> None:
        most = _SLOW_GAMES_AT_ONCE + len(self._damaged)
        overdue = await self._database.read(tables.overdue, self._app.clock.now(), most)
        for table_id in (each for each in overdue if each not in self._damaged):
            try:
                live = await self._app[OpenTables].find_fresh(table_id)
            except DamagedError:
                self._damaged.add(table_id)
                continue
            live.announce()  # of all the processes that do this, one makes the move
            if not is_overdue(live.table, live.times):  # a wrong deadline would come up for ever
                turn = turn_of(live.table, live.version.event_at)
                await self._database.write(tables.mend_turn, table_id, live.version, turn)

    async def _pack(self) -> None:
        """Rests after each game, so that the backlog of an upgrade holds up nobody."""
        began = time.monotonic()
        while await packing.pack_one(self._database, self._app.clock.now()):
            await asyncio.sleep(_PACKING_REST * (time.monotonic() - began))
            began = time.monotonic()

    async def _watch_clock(self) -> bool:
        """Mends the stored times if the clock has been put back. Says whether it can be trusted."""
        async with self._at_clock:
            last, now = await self._database.read(clock.last_reading), self._app.clock.now()
            seen_at, trusted_from = last or (now, 0)
            if last is None or now < seen_at - clock.SLACK_SECONDS:
                for table_id in await self._database.read(clock.tables_ahead, now):
                    await self._database.write(clock.pull_table_back, table_id, now)
                await self._database.write(clock.pull_back, now)
                trusted_from = 0
            elif now > seen_at + clock.LEAP_SECONDS:
                trusted_from = now + clock.LEAP_SECONDS
            if last is None or abs(now - seen_at) > clock.SLACK_SECONDS:
                await self._database.write(clock.keep_reading, clock.Reading(now, trusted_from))
            return now >= trusted_from

    async def tidy(self) -> None:
        """Deletes what has expired or been abandoned."""
        days = self._services.options.keep_days
        self._damaged.clear()  # they may have been mended
        await self._count_unfinished()
        await _logged(self._database.write(retention.free_codes))
        if not await self._watch_clock():
            return
        now = self._app.clock.now()
        await _logged(self._database.write(players.remove_expired, now, COOKIE_SECONDS))
        await _logged(self._database.write(subscriptions.remove_old, now, COOKIE_SECONDS))
        await _logged(self._database.write(moderation.remove_old, now))
        while any(unused := await self._database.read(players.unused)):
            await self._database.write(players.remove_unused, *unused)
        if days:
            await _logged(abandoned.remove_tables(self._database, days))
            await _logged(abandoned.remove_pads(self._database, self._app, days))
            await self._count_unfinished()
            while await self._database.write(retention.remove_old_reviews, days):
                pass

    async def _count_unfinished(self) -> None:
        counts = (tables.count_unfinished, pads.count_unfinished)
        self._app.unfinished_games = sum([await self._database.read(count) for count in counts])

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def _every(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    while True:
        began = time.monotonic()
        await _logged(work())
        await asyncio.sleep(max(seconds - (time.monotonic() - began), seconds / 5))


async def _logged(work: Awaitable[object]) -> None:
    """Logs a failure and goes on, since the next round tries again."""
    try:
        with suppress(NotFoundError, DamagedError):
            await work
    except (StorageError, BusyError) as error:
        logger.warning("Upkeep has to wait: %s", error)
    except Exception:
        logger.exception("Fault in upkeep")
