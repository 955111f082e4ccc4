"""Packs the logs of finished games, which then take less than a tenth of the space."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from barbu.features.tables.sql import tables as stored
from barbu.features.tables.sql.rows import log_columns
from barbu.features.tables.sql.schema import IS_TO_PACK, events, tables
from barbu.features.tables.store import Version
from barbu.refusals import DamagedError
from barbu.service.damage import decoding
from barbu.service.sql.database import Database

# By then every process has read the last moves. One that has not must load the table anew.
WAIT_SECONDS = 10


class Packed(NamedTuple):
    table_id: str
    version: Version
    rows: Sequence[dict[str, object]]  # none for a damaged log, which stays as it is


async def pack_one(database: Database, now: float) -> bool:
    """Packs a game that is due, and says whether there was one."""
    packed = await database.read(prepare, now - WAIT_SECONDS)
    if packed:
        await database.write(keep, packed)
    return packed is not None


def prepare(db: Connection, ended_before: float) -> Packed | None:
    """Does the slow part, so that no move has to wait for it."""
    due = select(tables.c.id).where(IS_TO_PACK, tables.c.summary_at <= ended_before)
    table_id = db.scalar(due.order_by(tables.c.summary_at).limit(1))
    if table_id is None:
        return None
    version, rows = stored.versions(db, [table_id])[table_id], []
    own = select(*events.c["seq", "at", "pack"]).filter_by(table_id=table_id)
    found = db.execute(own.order_by(events.c.seq)).all()
    with suppress(DamagedError), decoding("table", table_id):
        if any(row.pack is None for row in found):
            log = stored.events_between(db, table_id, -1, version.seq)
            times: list[float] = []
            for seq, at, _ in found:
                times += [at] * (seq + 1 - len(times))
            rows = list(log_columns(log, times))
    return Packed(table_id, version, rows)


def keep(db: Connection, packed: Packed) -> None:
    """Replaces the log, unless the table has changed or another process has packed it first."""
    table_id, version, rows = packed
    claim = update(tables).filter_by(id=table_id).where(IS_TO_PACK).values(is_packed=True)
    is_own = stored.lock_if_unchanged(db, table_id, version) and db.execute(claim).rowcount
    if is_own and rows:
        db.execute(delete(events).filter_by(table_id=table_id))
        db.execute(insert(events), [{"table_id": table_id} | row for row in rows])
