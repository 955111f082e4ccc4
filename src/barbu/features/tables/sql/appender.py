"""Appends moves in batches, which share one transaction and one sync to disk."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Sequence

from sqlalchemy import Connection

from barbu.features.tables.sql import rows, tables
from barbu.features.tables.store import TableChange
from barbu.refusals import StorageError
from barbu.service.fairness import client
from barbu.service.sql.database import Database
from barbu.service.sql.statements import notify, write_rows

_Batch = list[tuple[TableChange, asyncio.Future[bool]]]

# Between the starts of two writes. Too short to notice, and a busy server's moves then share the
# cost of a transaction.
_GAP_SECONDS = 0.015
_MOST_AT_ONCE = 100  # a statement takes only so many values

_MOVE = {
    "id": "text",
    "new_seq": "int",
    "new_at": "float8",
    "kind": "text",
    "data": "json",
    "rev": "int",
    "seq": "int",
    "room_at": "float8",
    "event_at": "float8",  # as `Version`
}
# A move goes in only if its table is as its writer knew it. The key alone would not refuse one that
# falls within a row of many events. The last event is found by a subquery, since PostgreSQL may
# plan a join as a scan of all events.
_INSERT_MOVES = """
    INSERT INTO events (table_id, seq, at, kind, data)
    SELECT given.id, new_seq, new_at, kind, data FROM {given} CROSS JOIN tables
    WHERE tables.id = given.id AND tables.rev = given.rev AND company_at = room_at
    AND (given.seq, event_at) =
        (SELECT seq, at FROM events WHERE table_id = given.id ORDER BY seq DESC LIMIT 1)
    ON CONFLICT DO NOTHING"""


class Appender:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: _Batch = []
        self._task: asyncio.Task[None] | None = None
        self._written_at = -math.inf
        self._written_tables: set[str] = set()

    async def append(self, change: TableChange) -> bool:
        """Returns once the move is on disk, or gives False if its table has changed meanwhile."""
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
        """Tables that only follow their own last move, as a lone table's bots do, need not wait."""
        is_full = len(self._waiting) >= _MOST_AT_ONCE
        if is_full or all(change.table_id in self._written_tables for change, _ in self._waiting):
            return 0
        return self._written_at + _GAP_SECONDS - time.monotonic()

    async def _write(self, batch: _Batch) -> None:
        try:
            moves = [change for change, _ in batch]
            stored = await self._database.write(_append_together, moves)
            stored = stored or await self._database.write(_append_singly, moves)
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


def _append_together(db: Connection, moves: Sequence[TableChange]) -> list[bool]:
    """Says that each went in; or stores none and gives nothing, if any table has changed."""
    tables.lock(db, [move.table_id for move in moves])
    if _append(db, moves):
        return [True] * len(moves)
    db.rollback()
    return []


def _append_singly(db: Connection, moves: Sequence[TableChange]) -> list[bool]:
    tables.lock(db, [move.table_id for move in moves])
    return [_append(db, [move]) for move in moves]


def _append(db: Connection, moves: Sequence[TableChange]) -> bool:
    if write_rows(db, _INSERT_MOVES, _MOVE, list(map(_values, moves))) < len(moves):
        return False
    tables.set_turns(db, {move.table_id: move.turn for move in moves if move.turn})
    for move in moves:
        if move.summary:
            tables.update_row(
                db, move.table_id, tables.summary_row(move.summary, move.after.event_at)
            )
    notify(db, tables.TOPIC, [move.table_id for move in moves])
    return True


def _values(move: TableChange) -> tuple[object, ...]:
    event, after = rows.appended_columns(move.events), move.after
    return move.table_id, after.seq, after.event_at, event["kind"], event["data"], *move.before
