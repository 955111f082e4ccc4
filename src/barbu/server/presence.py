"""Tells the other processes who is at this one's tables, and hears who is at theirs."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from barbu.features.tables.live.live_table import LiveTable
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.sql import presence
from barbu.refusals import StorageError
from barbu.server.options import Options
from barbu.service.fairness import client
from barbu.service.sql.database import Database

_ROUNDS_OF_LIFE = 3
_REPORTS_BEFORE_GONE = 5
_LEAST_REPORT_SECONDS = 0.1


class PresencePublisher:
    def __init__(self, database: Database, tables: OpenTables, options: Options) -> None:
        self._database = database
        self._tables = tables
        self._life = options.round_seconds * _ROUNDS_OF_LIFE
        self._pause_seconds = max(
            options.timeouts.gone / _REPORTS_BEFORE_GONE, _LEAST_REPORT_SECONDS
        )
        self._unpublished: dict[str, LiveTable] = {}
        self._task: asyncio.Task[None] | None = None
        self._pause: asyncio.TimerHandle | None = None
        tables.on_presence, tables.hear_presence = self._note, self._hear

    async def renew(self) -> None:
        """Keeps this process's reports alive for a round, and resends any that were lost."""
        in_memory = self._tables.in_memory.values()
        attended = {t.id: t for t in in_memory if t.room.is_shared and any(t.connections.here)}
        if attended and await self._database.write(
            presence.renew, attended.keys(), self._life
        ) < len(attended):
            self._unpublished |= attended
        self._publish_soon()

    async def close(self) -> None:
        if self._pause:
            self._pause.cancel()
        if self._task:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._task, 1)

    async def _hear(self, tables: Sequence[LiveTable]) -> None:
        found = await self._database.read(presence.elsewhere, [live.id for live in tables])
        for live in tables:
            if live.connections.hear(found[live.id]):
                live.announce()

    def _note(self, live: LiveTable, by_socket: bool) -> None:
        self._unpublished[live.id] = live
        if by_socket:
            self._publish_soon()
        elif self._pause is None:
            self._publish_and_pause()

    def _publish_and_pause(self) -> None:
        """Publishes and then pauses, so that people who poll fast cause few writes."""
        self._pause = None
        if self._unpublished:
            loop = asyncio.get_running_loop()
            self._pause = loop.call_later(self._pause_seconds, self._publish_and_pause)
            self._publish_soon()

    def _publish_soon(self) -> None:
        if self._unpublished and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._publish())

    async def _publish(self) -> None:
        client.set(None)  # the report is everybody's, so it waits for no client's turn
        while self._unpublished:
            tables, self._unpublished = self._unpublished, {}
            changed = {table_id: live.connections.report for table_id, live in tables.items()}
            try:
                await self._database.write(presence.publish, changed, self._life)
            except StorageError:
                self._unpublished |= tables
                return
