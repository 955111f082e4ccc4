"""What a server does unasked: keeps up with the other processes, and tidies."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from barbu.server import abandoned
from barbu.server.errors import DamagedError, NotFoundError, StorageError
from barbu.server.limits import Meters
from barbu.server.pads.desk import Desk
from barbu.server.storage import house_rules, pads, presence, retention
from barbu.server.storage import tables as stored
from barbu.server.storage.health import Health
from barbu.server.storage.notices import Notices
from barbu.server.tables import seating
from barbu.server.tables.attendance import Register
from barbu.server.tables.company import Company
from barbu.server.tables.lobby import Lobby
from barbu.server.tables.table import Table

_TIDYING_SECONDS = 600
_COOKIE_SECONDS = 400 * retention.DAY

logger = logging.getLogger("barbu.server")


class Upkeep:
    def __init__(
        self, lobby: Lobby, register: Register, desk: Desk, meters: Meters, health: Health
    ) -> None:
        self._lobby = lobby
        self._register = register
        self._desk = desk
        self._meters = meters
        self._database = lobby.database
        self._patience = lobby.options.patience
        self._tasks: set[asyncio.Task[None]] = set()
        self._notices = Notices(self._database, self._hear) if self._database.is_postgres else None
        self._spawn(self._every(self._patience.round, self._round))
        self._spawn(self._every(self._patience.round, desk.refresh))
        self._spawn(self._every(self._patience.round, health.fault))
        self._spawn(self._every(_TIDYING_SECONDS, self._tidy))

    def stop(self) -> None:
        if self._notices:
            self._notices.stop()
        for task in self._tasks:
            task.cancel()

    def _hear(self, topic: str, subject: str) -> None:
        table = self._lobby.tables.get(subject)
        if topic == pads.TOPIC:
            self._spawn(_logged(self._desk.refresh(subject)))
        elif table and topic == stored.TOPIC:
            self._spawn(_logged(table.refresh()))
        elif table and topic == presence.TOPIC:
            self._spawn(_logged(self._lobby.hear_presence([table])))

    async def _round(self) -> None:
        self._meters.forget_the_rested()
        self._lobby.release_idle(self._patience.idle)
        tables = [table for table in self._lobby.tables.values() if not table.is_removed]
        if not tables:
            return
        versions = await self._database.read(stored.versions, [table.id for table in tables])
        for table in tables:
            if versions.get(table.id) != table.version:
                await _logged(table.refresh())
        shared = [table for table in tables if table.company.is_shared]
        if shared:
            await self._lobby.hear_presence(shared)
        await self._register.renew()
        for table in shared:
            if self._new_host(table, table.company) != table.company:
                await _logged(table.amend(partial(self._new_host, table)))

    def _new_host(self, table: Table, company: Company) -> Company:
        host = None if company.host is None else company.seats[company.host].token_hash
        if table.presence.seconds_gone(host) < self._patience.host:
            return company
        able = (n for n, seat in enumerate(company.seats) if seat.is_playing)
        heir = next(filter(table.is_connected, able), None)
        return company if heir is None else seating.with_host(company, heir)

    async def _tidy(self) -> None:
        days = self._lobby.options.keep_days
        await self._count_unfinished()
        await _logged(self._database.write(retention.free_codes))
        await _logged(self._database.write(house_rules.remove_unseen, _COOKIE_SECONDS))
        if days:
            await _logged(abandoned.remove_tables(self._database, days))
            await _logged(abandoned.remove_pads(self._database, self._desk, days))
            await self._count_unfinished()
            while await self._database.write(retention.remove_old_reviews, days):
                pass

    async def _count_unfinished(self) -> None:
        counts = (stored.count_unfinished, pads.count_unfinished)
        self._lobby.unfinished = sum([await self._database.read(count) for count in counts])

    async def _every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        while True:
            began = time.monotonic()
            await _logged(work())
            await asyncio.sleep(max(seconds - (time.monotonic() - began), seconds / 5))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def _logged(work: Awaitable[object]) -> None:
    """The next round tries again."""
    try:
        with suppress(NotFoundError, DamagedError):
            await work
    except Exception as error:
        logger.warning("%s", error, exc_info=not isinstance(error, StorageError))
