"""Counts sockets in and out of their tables, and tells the other processes."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from barbu.server.errors import StorageError
from barbu.server.storage import presence
from barbu.server.tables.lobby import Lobby
from barbu.server.tables.table import Table

_ROUNDS_OF_LIFE = 3
_REPORTS_BEFORE_GONE = 5
_LEAST_REPORT_SECONDS = 0.1


class Register:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._life = lobby.options.patience.round * _ROUNDS_OF_LIFE
        gone = lobby.options.patience.gone
        self._report_seconds = max(gone / _REPORTS_BEFORE_GONE, _LEAST_REPORT_SECONDS)
        self._unpublished: dict[str, Table] = {}
        self._task: asyncio.Task[None] | None = None
        self._pause: asyncio.TimerHandle | None = None

    @contextmanager
    def attending(self, table: Table, person: str | None) -> Iterator[None]:
        self._count(table, person, +1)
        try:
            yield
        finally:
            self._count(table, person, -1)

    def notice(self, table: Table, person: str) -> None:
        """For each request of theirs."""
        if person in table.presence.everyone.people:
            return
        table.presence.notice(person)
        if table.company.is_shared:
            self._unpublished[table.id] = table
            if self._pause is None:
                self._publish_and_pause()

    def _publish_and_pause(self) -> None:
        """However fast people poll, that costs one write in a while."""
        self._pause = None
        if self._unpublished:
            loop = asyncio.get_running_loop()
            self._pause = loop.call_later(self._report_seconds, self._publish_and_pause)
            self._publish_soon()

    async def renew(self) -> None:
        """Call it every round. It also makes good what an outage of the database lost."""
        database = self._lobby.database
        attended = {
            table.id: table
            for table in self._lobby.tables.values()
            if table.company.is_shared and any(table.presence.here)
        }
        lease = database.process, list(attended), self._life
        if attended and await database.write(presence.renew, *lease) < len(attended):
            self._unpublished |= attended
        self._publish_soon()

    def _count(self, table: Table, person: str | None, change: int) -> None:
        if table.presence.count(person, change):
            table.announce()
        if table.company.is_shared:
            self._unpublished[table.id] = table
            self._publish_soon()

    def _publish_soon(self) -> None:
        if self._unpublished and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._publish())

    async def _publish(self) -> None:
        database = self._lobby.database
        while self._unpublished:
            tables, self._unpublished = self._unpublished, {}
            changed = {table_id: table.presence.report for table_id, table in tables.items()}
            try:
                await database.write(presence.publish, database.process, changed, self._life)
            except StorageError:
                self._unpublished |= tables
                return

    async def close(self) -> None:
        if self._pause:
            self._pause.cancel()
        if self._task:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._task, 1)
