"""Reaches into a server's database from outside, as its host or an accident would."""

import asyncio
import json
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import MetaData, NullPool, create_engine, text

from barbu.features.tables.sql.rows import event_columns, events_from
from barbu.server.database.opening import migrate, open_database
from barbu.server.upkeep.retention import DAY
from barbu.service.sql.packing import unpack


def write_empty_database(file):
    """Copying an empty SQLite file is quicker than migrating one. Gives its location."""
    file.write_bytes(_empty_database())
    file.chmod(0o600)
    return str(file)


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        open_database(str(file := Path(folder, "barbu.sqlite"))).close()
        return file.read_bytes()


@contextmanager
def transaction(location):
    url = str(location).replace("postgresql:", "postgresql+psycopg:")
    with create_engine(
        url if "://" in url else f"sqlite:///{url}", poolclass=NullPool
    ).begin() as db:
        yield db


def sql(location, statement, **values):
    with transaction(location) as db:
        result = db.execute(text(statement), values)
        return [tuple(row) for row in result] if result.returns_rows else None


def age(location, days):
    then = time.time() - days * DAY
    with transaction(location) as db:
        for table, column in (("tables", "company_at"), ("events", "at"), ("pads", "changed_at")):
            db.execute(text(f"UPDATE {table} SET {column} = :then"), {"then": then})


def contents(location):
    """Every row, by table, but for the time and who is connected."""
    with transaction(location) as db:
        return {
            table.name: [
                dict(row)
                for row in db.execute(table.select().order_by(*table.primary_key)).mappings()
            ]
            for table in _tables(db)
        }


def as_text(rows):
    """Gives what `contents` found as JSON, with every pack opened."""
    return json.dumps(rows, default=unpack)


def put_back(location, earlier):
    """As restoring a dump does."""
    with transaction(location) as db:
        tables = _tables(db)
        if db.dialect.name == "postgresql":
            db.execute(text("LOCK TABLE tables IN EXCLUSIVE MODE"))
        for table in reversed(tables):
            db.execute(table.delete())
        for table in tables:
            if earlier[table.name]:
                db.execute(table.insert(), earlier[table.name])


def put_back_as_of(revision, location, rows):
    """In place of all that is there, with only the columns which that revision had.

    Those that have since gone are left empty.
    """
    rows = rows | {"events": [each for row in rows["events"] for each in _one_by_one(row)]}
    for name in ("contests", "records", "reviews", "mistakes"):
        column = "puzzle" if name == "mistakes" else "data"
        rows[name] = [row | {column: unpack(row.get("pack"), row[column])} for row in rows[name]]
    with transaction(location) as db:
        (found := MetaData()).reflect(db)
        found.drop_all(db)
        migrate(db, revision)
        for table in _tables(db):
            if table.name != "alembic_version" and rows[table.name]:
                known = [{c.name: row.get(c.name) for c in table.c} for row in rows[table.name]]
                db.execute(table.insert(), known)


def _one_by_one(row):
    if not row.get("pack"):
        return [row]
    log = events_from(row["kind"], None, row["pack"])
    numbered = enumerate(log, row["seq"] + 1 - len(log))
    return [row | {"seq": seq, **event_columns(event)} for seq, event in numbered]


def _tables(db):
    found = MetaData()
    found.reflect(db)
    return [table for table in found.sorted_tables if table.name not in ("clock", "presence")]


@contextmanager
def overtaken(client, rival):
    """Calls `rival` after this client's server has decided what to write, and before it does."""
    database, running = client.app.state.services.database, []
    write = database.write

    async def write_late(*arguments):
        running[:] = running or [asyncio.ensure_future(asyncio.to_thread(rival))]
        await running[0]
        return await write(*arguments)

    database.write = write_late
    try:
        yield
    finally:
        del database.write
    assert running
