"""Statements that the two databases spell differently."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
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
    """Makes an insert that skips rows which exist, and returns each new one's first column."""
    return _insert_if_new(db.dialect.name, table)


@cache
def _insert_if_new(dialect: str, table: Table) -> Insert:
    statement = postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
    return statement.on_conflict_do_nothing().returning(table.c[0])


def write_rows(
    db: Connection, statement: str, columns: Mapping[str, str], rows: Sequence[Sequence[object]]
) -> int:
    """Runs one statement over many rows, which it reads as `{given}`, and says how many it wrote.

    `columns` has each one's name and its type in PostgreSQL. A statement for each row would cost a
    round trip to PostgreSQL, and on a busy server a millisecond's wait for Python's lock.
    """
    if db.dialect.name == "postgresql":
        typed = ", ".join(f"{name} {kind}" for name, kind in columns.items())
        given = f"json_to_recordset(CAST(%s AS json)) AS given({typed})"
        values: list[object] = [json.dumps([dict(zip(columns, row, strict=True)) for row in rows])]
    else:
        named = ", ".join(f"column{n} AS {name}" for n, name in enumerate(columns, 1))
        marks = ",".join([f"({','.join('?' * len(columns))})"] * len(rows))
        given = f"(SELECT {named} FROM (VALUES {marks})) AS given"  # noqa: S608
        values = [json.dumps(v) if isinstance(v, dict | list) else v for row in rows for v in row]
    return db.exec_driver_sql(statement.format(given=given), tuple(values)).rowcount
