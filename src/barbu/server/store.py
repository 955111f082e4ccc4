"""Reads and writes tables. Every method blocks, so the server calls them off the event loop."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, insert, select, update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from barbu.server.database import reason_for
from barbu.server.errors import StorageError
from barbu.server.schema import events, seats, tables

Data = dict[str, Any]


class Seat(NamedTuple):
    name: str
    bot: str | None = None
    token_hash: str | None = None
    device_hash: str | None = None


class Event(NamedTuple):
    seq: int
    kind: str
    data: Data


class StoredTable(NamedTuple):
    id: str
    rules: Data
    seats: tuple[Seat, ...]
    events: tuple[Event, ...]


class Listing(NamedTuple):
    id: str
    seat: int
    summary: Data
    played_at: float


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def close(self) -> None:
        self._engine.dispose()

    def create(self, table: StoredTable, summary: Data) -> None:
        now = time.time()
        row = {"id": table.id, "rules": table.rules, "summary": summary}
        with self._transaction() as db:
            db.execute(insert(tables), row | {"created_at": now, "summary_at": now})
            db.execute(
                insert(seats),
                [
                    {"table_id": table.id, "seat": number, **seat._asdict()}
                    for number, seat in enumerate(table.seats)
                ],
            )
            db.execute(insert(events), _event_rows(table.id, table.events))

    def append(self, table_id: str, event: Event, summary: Data | None = None) -> bool:
        """False if that `seq` is taken: another writer came first."""
        with self._transaction() as db:
            try:
                db.execute(insert(events), _event_rows(table_id, [event]))
            except IntegrityError:
                db.rollback()
                return False
            if summary is not None:
                change = update(tables).where(tables.c.id == table_id)
                db.execute(change.values(summary=summary, summary_at=time.time()))
        return True

    def load(self, table_id: str) -> StoredTable | None:
        seat_query = select(*(seats.c[name] for name in Seat._fields)).order_by(seats.c.seat)
        event_query = select(*(events.c[name] for name in Event._fields)).order_by(events.c.seq)
        with self._transaction() as db:
            rules = db.scalar(select(tables.c.rules).where(tables.c.id == table_id))
            if rules is None:
                return None
            seated = db.execute(seat_query.where(seats.c.table_id == table_id)).all()
            logged = db.execute(event_query.where(events.c.table_id == table_id)).all()
        return StoredTable(
            table_id, rules, tuple(map(Seat._make, seated)), tuple(map(Event._make, logged))
        )

    def tables_of(self, device_hash: str) -> list[Listing]:
        """The latest first."""
        query = (
            select(tables.c.id, seats.c.seat, tables.c.summary, tables.c.summary_at)
            .join_from(seats, tables)
            .where(seats.c.device_hash == device_hash)
            .order_by(tables.c.summary_at.desc())
        )
        with self._transaction() as db:
            return list(map(Listing._make, db.execute(query)))

    def forget(self, device_hash: str, table_id: str) -> None:
        """Take a table off a device's list. The game itself stays."""
        own = update(seats).where(seats.c.device_hash == device_hash, seats.c.table_id == table_id)
        with self._transaction() as db:
            db.execute(own.values(device_hash=None))

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except SQLAlchemyError as error:
            raise StorageError("storage.failed", reason=reason_for(error)) from error


def _event_rows(table_id: str, added: Sequence[Event]) -> list[Data]:
    return [{"table_id": table_id, "at": time.time(), **event._asdict()} for event in added]
