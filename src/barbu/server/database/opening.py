"""Opens the database, and brings it up to date."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import SQLAlchemyError

from barbu.errors import printable
from barbu.refusals import StorageError
from barbu.server.database.engines import engine_for, sqlite_path
from barbu.server.database.privacy import make_private
from barbu.server.database.repair import repair_unfinished
from barbu.service.sql.database import _STAMP, Database, reason_for

_MIGRATIONS = Path(__file__).with_name("migrations")

REVISION = "0017"  # the latest migration, to which the features' own tables must be equal
_MIGRATION_LOCK = 0xBA7B0


def open_database(location: str) -> Database:
    with opening(location):
        database = Database(engine_for(location))
        try:
            with database.engine.begin() as db:
                revision = revision_of(db)
            if path := sqlite_path(location):
                make_private(path)
            if revision != REVISION:
                with database.engine.execution_options(
                    writes=True, process="upgrade"
                ).begin() as db:
                    _upgrade(db, revision)
        except BaseException:
            database.close()
            raise
    return database


def _upgrade(db: Connection, revision: str | None) -> None:
    migrate(db, REVISION)
    if revision and revision < "0007":
        # After the last migration rather than in one, since it reads games with today's code.
        repair_unfinished(db)


@contextmanager
def opening(location: str) -> Iterator[None]:
    """Names the database in whatever goes wrong. A URL is not repeated: it may hold a password."""
    shown = "--db" if "://" in location else printable(location)
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error, OSError, ImportError, ValueError) as error:
        code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
        verdict = "storage.damaged" if code == sqlite3.SQLITE_CORRUPT else "storage.cannot_open"
        refusal = StorageError(verdict, reason=reason_for(error))
        raise refusal.at("where.file", path=shown) from None
    except StorageError as error:
        raise (error if error.where else error.at("where.file", path=shown)) from None


def revision_of(db: Connection) -> str | None:
    """Gives the database's revision, or None if it is empty. Refuses a foreign or newer one."""
    names = inspect(db).get_table_names()
    if not names:
        return None
    revision = str(db.scalar(_STAMP)) if "alembic_version" in names else ""
    if not re.fullmatch(r"\d{4}", revision):
        raise StorageError("storage.not_ours")
    if revision > REVISION:
        raise StorageError("storage.newer")
    return revision


def take_all_the_time(db: Connection) -> None:
    """Lifts PostgreSQL's timeouts, for a transaction that no player is waiting for."""
    for name in ("lock_timeout", "idle_in_transaction_session_timeout"):
        db.execute(text(f"SET LOCAL {name} = 0"))


def migrate(db: Connection, revision: str) -> None:
    # Alembic takes a fifth of a second to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    if db.dialect.name == "postgresql":  # of several processes that start at once, one migrates
        take_all_the_time(db)
        db.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
