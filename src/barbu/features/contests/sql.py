"""The queries on contests, and on who has played one at which table."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Row, func, select, update

from barbu.features.tables.store import Contest, Entry, NewEntry
from barbu.refusals import DamagedError
from barbu.server.database.schema import contests, entries, events, tables
from barbu.service.damage import decoding
from barbu.service.sql import documents
from barbu.service.sql.rows import summary_from, typed
from barbu.service.sql.statements import insert_if_new

# The summary's own time changes with the seats too, as when the game is taken off a list.
_PLAYED_AT = (
    select(events.c.at)
    .where(events.c.table_id == tables.c.id)
    .order_by(events.c.seq.desc())
    .limit(1)
    .scalar_subquery()
)
_ENTRIES = select(
    *tables.c["id", "summary", "is_over"],
    func.coalesce(_PLAYED_AT, tables.c.summary_at).label("played_at"),
).join_from(entries, tables, entries.c.table_id == tables.c.id)


def keep(db: Connection, contest: Contest) -> None:
    documents.keep(db, contests, contest.id, contest._asdict())


def find(db: Connection, contest_id: str) -> Contest | None:
    found = documents.find_all(db, contests, [contest_id])
    with decoding("contest", contest_id):
        return typed(Contest, found[contest_id]) if found else None


def rename_setter(db: Connection, contest_id: str, name: str) -> None:
    with suppress(DamagedError):  # nobody is shown a damaged one
        if (contest := find(db, contest_id)) and contest.setter:
            renamed = contest._replace(setter={**contest.setter, "name": name})
            db.execute(update(contests).filter_by(id=contest_id).values(data=renamed._asdict()))


def enter(db: Connection, entry: NewEntry, table_id: str) -> bool:
    """False if the device has entered at another table."""
    keep(db, entry.contest)
    own = {"contest_id": entry.contest.id, "device_hash": entry.device_hash}
    db.execute(insert_if_new(db, entries), own | {"table_id": table_id})
    return entered_table(db, **own) == table_id


def entered_table(db: Connection, contest_id: str, device_hash: str) -> str | None:
    own = {"contest_id": contest_id, "device_hash": device_hash}
    found: str | None = db.scalar(select(entries.c.table_id).filter_by(**own))
    return found


def entry_of(db: Connection, contest_id: str, device_hash: str) -> Entry | None:
    query = _ENTRIES.where(entries.c.contest_id == contest_id, entries.c.device_hash == device_hash)
    return next(map(_entry, db.execute(query).all()), None)


def finished_entries(db: Connection, contest_id: str) -> list[Entry]:
    query = _ENTRIES.where(entries.c.contest_id == contest_id, tables.c.is_over)
    return list(map(_entry, db.execute(query.order_by("played_at"))))


def finished_by(db: Connection, device_hash: str) -> dict[str, float]:
    query = _ENTRIES.with_only_columns(entries.c.contest_id, _ENTRIES.selected_columns.played_at)
    found = db.execute(query.where(entries.c.device_hash == device_hash, tables.c.is_over))
    return {row.contest_id: row.played_at for row in found}


def _entry(row: Row[*tuple[Any, ...]]) -> Entry:
    return Entry(row.id, summary_from(row.id, row.summary), row.is_over, row.played_at)
