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


class Register:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._life = lobby.options.patience.round * _ROUNDS_OF_LIFE
        self._unpublished: dict[str, Table] = {}
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def attending(self, table: Table, person: str | None) -> Iterator[None]:
        self._count(table, person, +1)
        try:
            yield
        finally:
            self._count(table, person, -1)

    async def renew(self) -> None:
        """Call it every round. It also makes good what an outage of the database lost."""
        database = self._lobby.database
        attended = {
            table.id: table
            for table in self._lobby.tables.values()
            if table.company.is_shared and any(table.presence.here)
        }
        lease = database.process, self._life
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
            changed = {table_id: table.presence.here for table_id, table in tables.items()}
            try:
                await database.write(presence.publish, database.process, changed, self._life)
            except StorageError:
                self._unpublished |= tables
                return

    async def close(self) -> None:
        if self._task:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._task, 1)
