"""Opens the database, brings it up to date, and runs work on it off the event loop."""

from __future__ import annotations

import asyncio
import re
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, inspect, text
from sqlalchemy.exc import SQLAlchemyError

from barbu.errors import printable
from barbu.refusals import StorageError
from barbu.server.database import schema
from barbu.server.database.engines import LOCK_WAIT_SECONDS, engine_for, sqlite_path
from barbu.server.database.privacy import make_private
from barbu.server.database.repair import fill_in_turns, repair_finished
from barbu.service.fairness import Quota
from barbu.service.sql import deadlines
from barbu.service.threads import FairThreads

P = ParamSpec("P")
T = TypeVar("T")

_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0xBA7B0
_REST = 3  # after an address's long query, times what it took
_STAMP = text("SELECT version_num FROM alembic_version")


class Database:
    """Work is a function of a connection, and runs as one transaction."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.process = secrets.token_hex(6)
        self.is_postgres = engine.dialect.name == "postgresql"
        snapshot = {"isolation_level": "REPEATABLE READ"} if self.is_postgres else {}
        self._reader = engine.execution_options(process=self.process, **snapshot)
        self._writer = engine.execution_options(writes=True, process=self.process)
        # SQLite takes one writer at a time, and lets the others poll for their turn.
        self._turns = threading.Semaphore(8 if self.is_postgres else 1)
        # Apart, so that tables can still be read while writers wait for a lock.
        self._readers = FairThreads(4, "read", Quota(2), _REST)
        self._writers = FairThreads(8, "write", Quota(2 if self.is_postgres else 1), _REST)
        self._prober = FairThreads(1, "probe", Quota(1))

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        return await self._run(self._readers, self.reading, lambda db: work(db, *args, **named))

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        writing = partial(self.writing, asked_at=time.monotonic())
        return await self._run(self._writers, writing, lambda db: work(db, *args, **named))

    async def probe(self) -> None:
        """Raises unless the database answers. It never queues behind other work."""
        await self._run(self._prober, self.reading, lambda db: db.scalar(_STAMP))

    async def _run(
        self,
        threads: FairThreads,
        transaction: Callable[[], AbstractContextManager[Connection]],
        work: Callable[[Connection], T],
    ) -> T:
        seconds = deadlines.ANSWER_SECONDS if self.is_postgres else None
        deadline = seconds and time.monotonic() + seconds

        def run() -> T:
            with deadlines.until(deadline), transaction() as db:
                result = work(db)
                if deadlines.is_overdue():  # it has been refused, so it must not be committed
                    raise deadlines.no_answer()
                return result

        try:
            async with asyncio.timeout(seconds):
                return await threads.run(run)
        except TimeoutError:
            raise deadlines.no_answer() from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _failures(), self._reader.begin() as db:
            yield db

    @contextmanager
    def writing(self, asked_at: float | None = None) -> Iterator[Connection]:
        """A write that has queued since `asked_at` waits that much less for the lock."""
        left = LOCK_WAIT_SECONDS - (time.monotonic() - asked_at if asked_at else 0)
        if left <= 0 or not self._turns.acquire(timeout=left):
            raise StorageError("storage.failed", reason="database is locked")
        try:
            with _failures(), self._writer.begin() as db:
                yield db
        finally:
            self._turns.release()

    def close(self) -> None:
        for threads in (self._readers, self._writers, self._prober):
            threads.close(wait=True)
        self.engine.dispose()


def open_database(location: str) -> Database:
    with opening(location):
        database = Database(engine_for(location))
        try:
            with database.engine.begin() as db:
                revision = revision_of(db)
            if path := sqlite_path(location):
                make_private(path)
            if revision != schema.REVISION:
                with database.engine.execution_options(
                    writes=True, process="upgrade"
                ).begin() as db:
                    _upgrade(db, revision)
        except BaseException:
            database.close()
            raise
    return database


def _upgrade(db: Connection, revision: str | None) -> None:
    migrate(db, schema.REVISION)
    if revision and revision < "0006":
        # After the last migration rather than in one, since it reads games with today's code.
        repair_finished(db)
    if revision and revision < "0007":
        fill_in_turns(db)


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


def reason_for(error: Exception) -> str:
    """The driver's own words, without the statement and its parameters."""
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return printable(str(cause).partition("\n")[0])


def revision_of(db: Connection) -> str | None:
    """None for an empty database."""
    names = inspect(db).get_table_names()
    if not names:
        return None
    revision = str(db.scalar(_STAMP)) if "alembic_version" in names else ""
    if not re.fullmatch(r"\d{4}", revision):
        raise StorageError("storage.not_ours")
    if revision > schema.REVISION:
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


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error) as error:
        if deadlines.is_overdue():
            raise deadlines.no_answer() from error
        # Players read this. PostgreSQL's words for a failed connection name its host and user.
        reason = reason_for(error)
        is_lost = reason.startswith("connection")
        raise StorageError(
            "storage.failed", reason="no connection" if is_lost else reason
        ) from error
