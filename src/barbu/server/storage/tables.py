"""The queries on tables. Each takes a connection from `Database.read` or `Database.write`."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    Executable,
    Text,
    bindparam,
    cast,
    delete,
    func,
    insert,
    select,
    update,
)

from barbu.server.errors import ConflictError
from barbu.server.storage.damage import decoding, require
from barbu.server.storage.database import insert_if_new, insert_if_new_in, notify
from barbu.server.storage.schema import events, seats, tables
from barbu.server.tables.company import Company, Seat

Data = dict[str, Any]
Write = Callable[[Connection], object]  # what gives something false undoes the transaction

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


class Version(NamedTuple):
    """How far a table has come. The times tell apart two histories that forked at a restore."""

    rev: int
    seq: int
    company_at: float
    event_at: float

    def after(self, is_amended: bool, has_event: bool) -> Version:
        now = time.time()
        return Version(
            self.rev + is_amended,
            self.seq + has_event,
            now if is_amended else self.company_at,
            now if has_event else self.event_at,
        )


class Entry(NamedTuple):
    """A write, which holds only if the table is still at `before`."""

    table_id: str
    before: Version
    after: Version
    event: Event | None
    summary: Data | None  # if it changes


class News(NamedTuple):
    version: Version
    company: Company
    events: tuple[Event, ...]
    is_whole: bool  # the log from its start, since what was known is not part of it


class Listing(NamedTuple):
    id: str
    seat: int
    ticket: str
    summary: Data
    played_at: float


def create(db: Connection, table: StoredTable, summary: Data) -> Version | None:
    """None if its id or its code is taken."""
    now = time.time()
    row = _company_row(table.company, now) | _summary_row(summary, now)
    row |= {"id": table.id, "rules": table.rules, "created_at": now}
    if not db.execute(insert_if_new(db, tables), row).first():
        return None
    _insert_seats(db, table.id, table.company.seats)
    db.execute(insert(events), [_event_row(table.id, event, now) for event in table.events])
    return Version(table.company.rev, table.events[-1].seq, now, now)


def append(db: Connection, entries: Sequence[Entry]) -> set[str]:
    """The tables whose move went in. The others were not as their writers knew them."""
    stored = set()
    for table_id, before, after, event, summary in sorted(entries, key=lambda e: e.table_id):
        assert event
        known = {f"known_{name}": value for name, value in before._asdict().items()}
        row = _event_row(table_id, event, after.event_at)
        if db.execute(_insert_next_event(db.dialect.name), row | known).first():
            stored.add(table_id)
            if summary:
                _update(db, table_id, _summary_row(summary, after.event_at))
    notify(db, TOPIC, stored)
    return stored


@cache
def _insert_next_event(dialect: str) -> Executable:
    """What `hold` and an insert do, in one statement, since every move pays for it."""
    last = events.alias()
    row = select(*(bindparam(column.name, type_=column.type) for column in events.c)).where(
        tables.c.id == bindparam("table_id"),
        tables.c.rev == bindparam("known_rev"),
        tables.c.company_at == bindparam("known_company_at"),
        last.c.table_id == tables.c.id,
        last.c.seq == bindparam("known_seq"),
        last.c.at == bindparam("known_event_at"),
    )
    held = row.with_for_update(of=tables, key_share=True)
    return insert_if_new_in(dialect, events).from_select(events.c.keys(), held)


def amend(
    db: Connection, entry: Entry, company: Company, is_reseated: bool, also: Write | None = None
) -> bool:
    """All of it or, if another writer came first, none."""
    table_id, before, after, event, summary = entry
    if (also and not also(db)) or not hold(db, table_id, before):
        db.rollback()
        return False
    row = _company_row(company, after.company_at)
    _update(db, table_id, row | (_summary_row(summary, after.company_at) if summary else {}))
    if event:
        db.execute(insert(events), _event_row(table_id, event, after.event_at))
    if is_reseated:
        db.execute(delete(seats).where(seats.c.table_id == table_id))
        _insert_seats(db, table_id, company.seats)
    notify(db, TOPIC, [table_id])
    return True


def hold(db: Connection, table_id: str, known: Version) -> bool:
    """Keeps other writers off until the transaction ends. False if one has been there already."""
    _lock(db, [table_id])
    return versions(db, [table_id]).get(table_id) == known


def mend_summary(db: Connection, table_id: str, known: Version, summary: Data) -> None:
    if hold(db, table_id, known):
        _update(db, table_id, _summary_row(summary, known.event_at))


def move_other_seats(db: Connection, table_id: str, person: str, fresh: Seat) -> bool:
    """Gives the new token every seat that a rematch has given the old one, but for this table's."""
    holding = select(seats.c.table_id).where(seats.c.token_hash == person)
    _lock(db, db.scalars(holding).all())
    ids = set(db.scalars(holding)) - {table_id}  # again, for a rematch made while this waited
    if not ids:
        return True
    there = seats.c.table_id.in_(ids)
    rival = there, seats.c.device_hash == fresh.device_hash, seats.c.token_hash != person
    if fresh.device_hash and db.execute(select(seats.c.seat).where(*rival)).first():
        raise ConflictError("table.device_seated")
    keys = {name: getattr(fresh, name) for name in ("token_hash", "device_hash", "ticket")}
    db.execute(update(seats).where(there, seats.c.token_hash == person), keys)
    _raise_revs(db, ids)
    return True


def unlist(db: Connection, table_id: str, device_hash: str) -> None:
    """For a table that cannot be loaded, and so not amended."""
    _lock(db, [table_id])
    own = update(seats).where(seats.c.table_id == table_id, seats.c.device_hash == device_hash)
    if db.execute(own.values(device_hash=None)).rowcount:
        _raise_revs(db, [table_id])


def load(db: Connection, table_id: str) -> tuple[StoredTable, Version] | None:
    version = versions(db, [table_id]).get(table_id)
    if version is None:
        return None
    rules = db.scalar(select(tables.c.rules).where(tables.c.id == table_id))
    log = events_between(db, table_id, -1, version.seq)
    return StoredTable(table_id, rules, _company(db, table_id), log), version


def news(db: Connection, table_id: str, known: Version) -> News | None:
    """What has happened since `known`; None if the table is no more."""
    now = versions(db, [table_id]).get(table_id)
    if now is None:
        return None
    last_known = select(events.c.at).filter_by(table_id=table_id, seq=known.seq)
    with decoding("table", table_id):
        is_whole = db.scalar(last_known) != known.event_at or (
            now.rev <= known.rev and (now.rev, now.company_at) != (known.rev, known.company_at)
        )
    after = -1 if is_whole else known.seq
    return News(now, _company(db, table_id), events_between(db, table_id, after, now.seq), is_whole)


_LAST_EVENT = (
    select().where(events.c.table_id == tables.c.id).order_by(events.c.seq.desc()).limit(1)
)
_VERSIONS = select(
    tables.c.id,
    tables.c.rev,
    func.coalesce(_LAST_EVENT.add_columns(events.c.seq).scalar_subquery(), -1),
    tables.c.company_at,
    _LAST_EVENT.add_columns(events.c.at).scalar_subquery(),
).where(tables.c.id.in_(bindparam("ids", expanding=True)))


def versions(db: Connection, ids: Collection[str]) -> dict[str, Version]:
    return {id_: Version(*rest) for id_, *rest in db.execute(_VERSIONS, {"ids": list(ids)})}


def _lock(db: Connection, ids: Collection[str]) -> None:
    """In the order of their ids everywhere, so that two processes cannot wait for each other."""
    if db.dialect.name == "postgresql":  # a writer has the whole of SQLite to itself
        rows = select(tables.c.id).where(tables.c.id.in_(ids)).order_by(tables.c.id.collate("C"))
        db.execute(rows.with_for_update(key_share=True))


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


def unfinished(db: Connection) -> list[tuple[str, Any, int]]:
    """Each one's id, summary, and number of deals begun."""
    deals = events.c.table_id == tables.c.id, cast(events.c.data, Text).like('%"hands"%')
    begun = select(func.count()).select_from(events).where(*deals).scalar_subquery()
    query = select(tables.c.id, tables.c.summary, begun).where(~tables.c.is_over)
    return [(table_id, summary, count) for table_id, summary, count in db.execute(query)]


def _company(db: Connection, table_id: str) -> Company:
    query = select(tables.c.company, tables.c.rev, tables.c.code).where(tables.c.id == table_id)
    data, rev, code = db.execute(query).one()
    seated = select(*(seats.c[name] for name in Seat._fields)).where(seats.c.table_id == table_id)
    rows = db.execute(seated.order_by(seats.c.seat))
    with decoding("table", table_id):
        return Company.from_data(data, tuple(map(Seat._make, rows)), rev, code)


def events_between(db: Connection, table_id: str, after: int, last: int) -> tuple[Event, ...]:
    query = select(*(events.c[name] for name in Event._fields)).order_by(events.c.seq)
    query = query.where(events.c.table_id == table_id, events.c.seq > after, events.c.seq <= last)
    found = tuple(map(Event._make, db.execute(query)))
    with decoding("table", table_id):
        require(found or after >= 0)
        require(all(event.seq == seq for seq, event in enumerate(found, after + 1)))
    return found


def _update(db: Connection, table_id: str, row: Data) -> None:
    db.execute(update(tables).where(tables.c.id == table_id), row)


def _raise_revs(db: Connection, ids: Collection[str]) -> None:
    changed = update(tables).where(tables.c.id.in_(ids))
    db.execute(changed.values(rev=tables.c.rev + 1, company_at=time.time()))
    notify(db, TOPIC, ids)


def _insert_seats(db: Connection, table_id: str, seated: Sequence[Seat]) -> None:
    rows = [{"table_id": table_id, "seat": n, **seat._asdict()} for n, seat in enumerate(seated)]
    db.execute(insert(seats), rows)


def _company_row(company: Company, at: float) -> Data:
    return {
        "company": company.to_data(),
        "rev": company.rev,
        "code": company.code,
        "company_at": at,
    }


def _summary_row(summary: Data, at: float) -> Data:
    return {"summary": summary, "summary_at": at, "is_over": bool(summary["winners"])}


def _event_row(table_id: str, event: Event, at: float) -> Data:
    return {"table_id": table_id, "at": at, **event._asdict()}
