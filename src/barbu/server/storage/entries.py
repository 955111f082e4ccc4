"""Who has played a contest, and at which table. A device has one entry in each."""

from __future__ import annotations

from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from barbu.server.storage.database import insert_if_new
from barbu.server.storage.schema import entries, tables


class Entered(NamedTuple):
    device_hash: str
    table_id: str
    summary: dict[str, Any]
    is_over: bool
    played_at: float


_ENTERED = select(
    entries.c.device_hash, tables.c.id, tables.c.summary, tables.c.is_over, tables.c.summary_at
).join_from(entries, tables, entries.c.table_id == tables.c.id)


def enter(db: Connection, contest_id: str, device_hash: str, table_id: str) -> str:
    """Gives the id of the device's table: this one, unless it has entered before."""
    own = {"contest_id": contest_id, "device_hash": device_hash}
    db.execute(insert_if_new(db, entries), own | {"table_id": table_id})
    return str(db.scalar(select(entries.c.table_id).filter_by(**own)))


def table_of(db: Connection, contest_id: str, device_hash: str) -> str | None:
    """Even if that table is gone."""
    own = {"contest_id": contest_id, "device_hash": device_hash}
    found: str | None = db.scalar(select(entries.c.table_id).filter_by(**own))
    return found


def of_device(db: Connection, contest_id: str, device_hash: str) -> Entered | None:
    query = _ENTERED.where(entries.c.contest_id == contest_id, entries.c.device_hash == device_hash)
    row = db.execute(query).first()
    return Entered._make(row) if row else None


def finished(db: Connection, contest_id: str) -> list[Entered]:
    query = _ENTERED.where(entries.c.contest_id == contest_id, tables.c.is_over)
    return list(map(Entered._make, db.execute(query.order_by(tables.c.summary_at))))
