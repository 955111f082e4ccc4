"""How each kind of database is connected to."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import DisconnectionError, SQLAlchemyError

from barbu.errors import printable, quoted
from barbu.refusals import StorageError
from barbu.server.database.privacy import create_privately
from barbu.service.sql.database import LOCK_WAIT_SECONDS, reason_for
from barbu.service.sql.rows import read_json

_OLDEST_SQLITE = (3, 35)  # for RETURNING
_PRAGMAS = (
    # A move that was acknowledged survives a power cut too. On macOS, only with `fullfsync`.
    "synchronous=FULL",
    "fullfsync=ON",
    "journal_mode=WAL",
    "foreign_keys=ON",
)
_POOL: dict[str, Any] = {
    "pool_size": 8,
    "max_overflow": 8,
    "pool_use_lifo": True,  # the last connection used has the pages of the latest moves at hand
    "hide_parameters": True,
    "json_deserializer": read_json,
}


def default_location() -> str:
    return str(platformdirs.user_data_path("barbu", appauthor=False) / "barbu.sqlite")


def sqlite_path(location: str) -> Path | None:
    """Gives the SQLite file that a path or URL names, or None if it names a PostgreSQL."""
    url = make_url(location) if "://" in location else URL.create("sqlite", database=location)
    if url.get_backend_name() in ("postgresql", "postgres"):
        return None
    if url.get_backend_name() != "sqlite":
        raise StorageError("storage.unsupported", value=quoted(url.get_backend_name()))
    if not url.database or url.database == ":memory:":
        raise StorageError("storage.needs_file")
    return Path(url.database).expanduser()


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


def engine_for(location: str) -> Engine:
    path = sqlite_path(location)
    return _sqlite(path) if path else _postgres(make_url(location))


def _sqlite(path: Path) -> Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        least = ".".join(map(str, _OLDEST_SQLITE))
        raise StorageError("storage.old_sqlite", found=sqlite3.sqlite_version, least=least)
    create_privately(path)
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args={"timeout": LOCK_WAIT_SECONDS}, **_POOL)
    path = path.absolute()

    @event.listens_for(engine, "do_connect")
    def note_the_file(dialect: Any, record: Any, *arguments: Any) -> None:
        record.info["file"] = _identity(path)
        if record.info["file"] is None:  # SQLite would make an empty one, in the way of a restore
            raise sqlite3.OperationalError("its file is gone")

    @event.listens_for(engine, "checkout")
    def require_the_same_file(connection: Any, record: Any, proxy: Any) -> None:
        # What is written to a file that has been deleted or replaced is lost.
        if record.info["file"] != _identity(path):
            raise DisconnectionError

    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: Any) -> None:
        connection.isolation_level = None  # the driver would leave migrations outside transactions
        connection.text_factory = _text
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and then writes would not wait for the lock.
        writes = connection.get_execution_options().get("writes")
        driver: Any = connection.connection  # directly, since every move pays for it
        driver.execute("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _text(stored: bytes) -> str:
    """Decodes leniently, since the driver would fail a whole query for one damaged row."""
    return stored.decode(errors="backslashreplace")


def _postgres(url: URL) -> Engine:
    if not find_spec("psycopg"):
        raise StorageError("storage.needs_extra")
    from barbu.server.database import postgres

    url = url.set(drivername="postgresql+psycopg").update_query_dict(
        {"connect_timeout": str(url.query.get("connect_timeout", 5))}
    )
    engine = create_engine(url, pool_pre_ping=True, **_POOL)
    timeouts = {
        "lock_timeout": f"{LOCK_WAIT_SECONDS * 1000:.0f}",
        # Frees the locks of a process that was cut off in the middle of a write.
        "idle_in_transaction_session_timeout": "10s",
    }

    @event.listens_for(engine, "do_connect")
    def connect(dialect: Any, record: Any, arguments: Any, named: Any) -> postgres.Connection:
        connection = postgres.Connection.connect(*arguments, **named)
        # Not as start-up `options`, which PgBouncer refuses.
        for name, value in timeouts.items():
            if name not in str(url.query.get("options")):
                connection.execute("SELECT set_config(%s, %s, false)", (name, value))
        connection.commit()
        return connection

    return engine
