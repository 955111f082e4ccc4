"""How each kind of database is connected to."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url

from barbu.errors import quoted
from barbu.server.errors import StorageError
from barbu.server.storage.damage import read_json

LOCK_WAIT_SECONDS = 3
_POOL: dict[str, Any] = {
    "pool_size": 8,
    "max_overflow": 8,
    "hide_parameters": True,
    "json_deserializer": read_json,
}


def default_location() -> str:
    return str(platformdirs.user_data_path("barbu", appauthor=False) / "barbu.sqlite")


def sqlite_path(location: str) -> Path | None:
    """None for PostgreSQL. `location` is the path of a SQLite file, or a database URL."""
    url = make_url(location) if "://" in location else URL.create("sqlite", database=location)
    if url.get_backend_name() in ("postgresql", "postgres"):
        return None
    if url.get_backend_name() != "sqlite":
        raise StorageError("storage.unsupported", value=quoted(url.get_backend_name()))
    if not url.database or url.database == ":memory:":
        raise StorageError("storage.needs_file")
    return Path(url.database).expanduser()


def engine_for(location: str) -> Engine:
    path = sqlite_path(location)
    return _sqlite(path) if path else _postgres(make_url(location))


def _sqlite(path: Path) -> Engine:
    path.parent.mkdir(parents=True, exist_ok=True)
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args={"timeout": LOCK_WAIT_SECONDS}, **_POOL)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: Any) -> None:
        connection.isolation_level = None  # the driver would leave migrations outside transactions
        # FULL: a move that was acknowledged survives a power cut too.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and then writes would not wait for the lock.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _postgres(url: URL) -> Engine:
    if not find_spec("psycopg"):
        raise StorageError("storage.needs_extra")
    waits = (
        f"-c lock_timeout={LOCK_WAIT_SECONDS * 1000:.0f} -c idle_in_transaction_session_timeout=60s"
    )
    url = url.set(drivername="postgresql+psycopg").update_query_dict(
        {
            "options": f"{waits} {url.query.get('options', '')}",
            "connect_timeout": str(url.query.get("connect_timeout", 5)),
        }
    )
    return create_engine(url, pool_pre_ping=True, **_POOL)
