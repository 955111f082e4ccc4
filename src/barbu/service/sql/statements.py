"""Statements that the two databases spell differently."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from sqlalchemy import Connection, Executable, Insert, Table, text
from sqlalchemy.dialects import postgresql, sqlite

CHANNEL = "barbu"

_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', each) FROM unnest(CAST(:all AS text[])) AS each")  # noqa: S608


def process_of(db: Connection) -> str:
    """The id of this process, among those that share the database."""
    return str(db.get_execution_options()["process"])


def notify(db: Connection, topic: str, ids: Iterable[str]) -> None:
    """Tells the other processes, once this transaction commits, what to read again."""
    if db.dialect.name == "postgresql":
        process = process_of(db)
        db.execute(_NOTIFY, {"all": [f"{process}:{topic}:{each}" for each in ids]})


def insert_if_new(db: Connection, table: Table) -> Executable:
    """It returns the first column of each row that went in."""
    return insert_if_new_in(db.dialect.name, table)


@cache
def insert_if_new_in(dialect: str, table: Table) -> Insert:
    statement = postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
    return statement.on_conflict_do_nothing().returning(table.c[0])
