"""The queries on tables. Each takes a connection from `Database.read` or `Database.write`."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from barbu.server.storage.database import insert_if_new, notify
from barbu.server.storage.schema import events, seats, tables
from barbu.server.tables.company import Company, Seat

Data = dict[str, Any]

TOPIC = "table"


class Event(NamedTuple):
    seq: int
    kind: str
    data: Data


class StoredTable(NamedTuple):
    id: str
    rules: Data
    company: Company
    events: tuple[Event, ...]


class Entry(NamedTuple):
    """An event to append, and the table's summary if the event changes it."""

    table_id: str
    event: Event
    summary: Data | None = None


class Version(NamedTuple):
    rev: int
    seq: int


class Listing(NamedTuple):
    id: str
    seat: int
    ticket: str
    summary: Data
    played_at: float


def create(db: Connection, table: StoredTable, summary: Data) -> bool:
    """False if its id or its code is taken."""
    row = _company_row(table.company) | _summary_row(summary)
    row |= {"id": table.id, "rules": table.rules, "created_at": time.time()}
    if not db.execute(insert_if_new(db, tables), row).first():
        return False
    _insert_seats(db, table.id, table.company.seats)
    db.execute(insert(events), [_event_row(table.id, event) for event in table.events])
    return True


def append(db: Connection, entries: Sequence[Entry]) -> set[str]:
    """The tables whose entry went in. For the others, another writer had taken that `seq`."""
    # In one order everywhere, so that two processes cannot wait for each other.
    entries = sorted(entries, key=lambda entry: entry.table_id)
    rows = [_event_row(entry.table_id, entry.event) for entry in entries]
    stored = set(db.execute(insert_if_new(db, events), rows).scalars())
    for table_id, _, summary in entries:
        if summary and table_id in stored:
            db.execute(update(tables).where(tables.c.id == table_id), _summary_row(summary))
    notify(db, TOPIC, stored)
    return stored


def amend(
    db: Connection,
    table_id: str,
    before: Company,
    after: Company,
    summary: Data,
    event: Event | None = None,
    sequel: tuple[StoredTable, Data] | None = None,
) -> bool:
    """All of it or, if another writer came first, none."""
    current = update(tables).where(tables.c.id == table_id, tables.c.rev == before.rev)
    row = _company_row(after) | (_summary_row(summary) if after.seats != before.seats else {})
    is_stored = (
        (event is None or append(db, [Entry(table_id, event, summary)]))
        and db.execute(current, row).rowcount
        and (sequel is None or create(db, *sequel))
    )
    if not is_stored:
        db.rollback()
        return False
    if after.seats != before.seats:
        db.execute(delete(seats).where(seats.c.table_id == table_id))
        _insert_seats(db, table_id, after.seats)
    notify(db, TOPIC, [table_id])
    return True


def load(db: Connection, table_id: str) -> StoredTable | None:
    rules = db.scalar(select(tables.c.rules).where(tables.c.id == table_id))
    if rules is None:
        return None
    return StoredTable(table_id, rules, _company(db, table_id), _events(db, table_id, -1))


def changes(
    db: Connection, table_id: str, known: Version
) -> tuple[Company | None, tuple[Event, ...]] | None:
    """What is newer than `known`; None if the table is no more."""
    stored = versions(db, [table_id]).get(table_id)
    if stored is None:
        return None
    return (
        _company(db, table_id) if stored.rev > known.rev else None,
        _events(db, table_id, known.seq) if stored.seq > known.seq else (),
    )


_VERSIONS = select(
    tables.c.id,
    tables.c.rev,
    select(func.max(events.c.seq)).where(events.c.table_id == tables.c.id).scalar_subquery(),
).where(tables.c.id.in_(bindparam("ids", expanding=True)))


def versions(db: Connection, ids: Collection[str]) -> dict[str, Version]:
    return {id_: Version(rev, seq) for id_, rev, seq in db.execute(_VERSIONS, {"ids": list(ids)})}


def with_code(db: Connection, code: str) -> str | None:
    found: str | None = db.scalar(select(tables.c.id).where(tables.c.code == code))
    return found


def of_device(db: Connection, device_hash: str) -> list[Listing]:
    """The latest first."""
    query = (
        select(tables.c.id, seats.c.seat, seats.c.ticket, tables.c.summary, tables.c.summary_at)
        .join_from(seats, tables)
        .where(seats.c.device_hash == device_hash)
        .order_by(tables.c.summary_at.desc())
    )
    return list(map(Listing._make, db.execute(query)))


def count_unfinished(db: Connection) -> int:
    return db.scalar(select(func.count()).where(~tables.c.is_over)) or 0


def _company(db: Connection, table_id: str) -> Company:
    query = select(tables.c.company, tables.c.rev, tables.c.code).where(tables.c.id == table_id)
    data, rev, code = db.execute(query).one()
    seated = select(*(seats.c[name] for name in Seat._fields)).where(seats.c.table_id == table_id)
    rows = db.execute(seated.order_by(seats.c.seat))
    return Company.from_data(data, tuple(map(Seat._make, rows)), rev, code)


def _events(db: Connection, table_id: str, after: int) -> tuple[Event, ...]:
    query = select(*(events.c[name] for name in Event._fields)).order_by(events.c.seq)
    query = query.where(events.c.table_id == table_id, events.c.seq > after)
    return tuple(map(Event._make, db.execute(query)))


def _insert_seats(db: Connection, table_id: str, seated: Sequence[Seat]) -> None:
    rows = [{"table_id": table_id, "seat": n, **seat._asdict()} for n, seat in enumerate(seated)]
    db.execute(insert(seats), rows)


def _company_row(company: Company) -> Data:
    return {
        "company": company.to_data(),
        "rev": company.rev,
        "code": company.code,
        "company_at": time.time(),
    }


def _summary_row(summary: Data) -> Data:
    return {"summary": summary, "summary_at": time.time(), "is_over": bool(summary["winners"])}


def _event_row(table_id: str, event: Event) -> Data:
    return {"table_id": table_id, "at": time.time(), **event._asdict()}
