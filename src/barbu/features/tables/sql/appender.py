"""Appends moves in batches, which share one transaction and one sync to disk."""

from __future__ import annotations

import asyncio
import math
import time

from barbu.features.tables.sql import tables
from barbu.features.tables.store import TableChange
from barbu.refusals import StorageError
from barbu.service.fairness import client
from barbu.service.sql.database import Database

_Batch = list[tuple[TableChange, asyncio.Future[bool]]]

# Between the starts of two writes. Too short to notice, and a busy server's moves then share the
# cost of a transaction.
_GAP_SECONDS = 0.015
_MOST_AT_ONCE = 100  # a statement takes only so many values


class Appender:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: _Batch = []
        self._task: asyncio.Task[None] | None = None
        self._written_at = -math.inf
        self._written_tables: set[str] = set()

    async def append(self, change: TableChange) -> bool:
        """Returns once it is on disk. False if the table has changed."""
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, outcome))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await outcome

    async def _drain(self) -> None:
        client.set(None)  # a batch is everybody's, so it waits for no client's turn
        while self._waiting:
            if (seconds := self._seconds_to_gather()) > 0:
                await asyncio.sleep(seconds)
            batch, self._waiting = self._waiting[:_MOST_AT_ONCE], self._waiting[_MOST_AT_ONCE:]
            self._written_at = time.monotonic()
            self._written_tables = {change.table_id for change, _ in batch}
            await self._write(batch)

    def _seconds_to_gather(self) -> float:
        """None for tables that only follow their own last move, as a lone table's bots do."""
        is_full = len(self._waiting) >= _MOST_AT_ONCE
        if is_full or all(change.table_id in self._written_tables for change, _ in self._waiting):
            return 0
        return self._written_at + _GAP_SECONDS - time.monotonic()

    async def _write(self, batch: _Batch) -> None:
        try:
            stored = await self._database.write(tables.append, [change for change, _ in batch])
        except Exception as error:
            if isinstance(error, StorageError) and error.code == "storage.no_answer":
                batch, self._waiting = batch + self._waiting, []  # or they would wait as long again
            for _, outcome in batch:
                if not outcome.cancelled():
                    outcome.set_exception(error)
        else:
            for (_, outcome), went_in in zip(batch, stored, strict=True):
                if not outcome.cancelled():
                    outcome.set_result(went_in)
