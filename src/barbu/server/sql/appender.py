"""Appends moves in batches: those that arrive during one sync to disk share the next."""

from __future__ import annotations

import asyncio

from barbu.app.stored import TableChange
from barbu.refusals import StorageError
from barbu.server.sql import tables
from barbu.server.sql.database import Database

_Batch = list[tuple[TableChange, asyncio.Future[bool]]]


class Appender:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: _Batch = []
        self._task: asyncio.Task[None] | None = None

    async def append(self, change: TableChange) -> bool:
        """Returns once it is on disk. False if the table has changed."""
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, outcome))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await asyncio.shield(outcome)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write(batch)

    async def _write(self, batch: _Batch) -> None:
        try:
            stored = await self._database.write(tables.append, [change for change, _ in batch])
        except Exception as error:
            if isinstance(error, StorageError) and error.code == "storage.no_answer":
                batch, self._waiting = batch + self._waiting, []  # or they would wait as long again
            for _, outcome in batch:
                outcome.set_exception(error)
        else:
            for (_, outcome), went_in in zip(batch, stored, strict=True):
                outcome.set_result(went_in)
