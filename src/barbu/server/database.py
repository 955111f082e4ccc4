"""Opens the database and brings it up to date."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import SQLAlchemyError

from barbu.errors import printable, quoted
from barbu.server import schema
from barbu.server.errors import StorageError

_MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK_WAIT_SECONDS = 3


def default_location() -> str:
    return str(platformdirs.user_data_path("barbu", appauthor=False) / "barbu.sqlite")


def open_database(location: str) -> Engine:
    """`location` is the path of a SQLite file, or a database URL."""
    shown = location if "://" not in location else "--db"
    try:
        engine = _create_engine(location)
        with engine.begin() as connection:
            _migrate(connection)
    except (SQLAlchemyError, OSError, ImportError, ValueError) as error:
        refusal = StorageError("storage.cannot_open", reason=reason_for(error))
        raise refusal.at("where.file", path=printable(shown)) from None
    except StorageError as error:
        raise error.at("where.file", path=printable(shown)) from None
    return engine


def reason_for(error: Exception) -> str:
    """The driver's own words, without the statement and its parameters."""
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return printable(str(cause).partition("\n")[0])


def _create_engine(location: str) -> Engine:
    is_url = "://" in location
    url = make_url(location) if is_url else URL.create("sqlite", database=location)
    if url.get_backend_name() != "sqlite":
        raise StorageError("storage.unsupported", value=quoted(url.get_backend_name()))
    if url.database in (None, "", ":memory:"):
        raise StorageError("storage.needs_file")
    path = Path(url.database or "").expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(
        url.set(database=str(path)), connect_args={"timeout": _LOCK_WAIT_SECONDS}
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: Any) -> None:
        connection.isolation_level = None  # the driver would leave migrations outside transactions
        # FULL: a move that was acknowledged survives a power cut too.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    return engine


def _migrate(connection: Connection) -> None:
    names = inspect(connection).get_table_names()
    revision = None
    if "alembic_version" in names:
        revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    elif names:
        raise StorageError("storage.not_ours")
    if revision == schema.REVISION:
        return
    if revision and revision > schema.REVISION:
        raise StorageError("storage.newer")
    # Alembic takes a fifth of a second to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
