"""Runs work on the database, off the event loop."""

from __future__ import annotations

import asyncio
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import DataError, DBAPIError, SQLAlchemyError, StatementError

from barbu.errors import printable
from barbu.refusals import StorageError
from barbu.service.fairness import Quota
from barbu.service.sql import deadlines
from barbu.service.threads import FairThreads

LOCK_WAIT_SECONDS = 3


P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], T]
Method = Callable[Concatenate["Queries", P], Coroutine[Any, Any, T]]

_REST = 3  # after an address's long query, times what it took
_DEADLOCK = "40P01"  # PostgreSQL has undone one of two writes, which may then be made again
_STAMP = text("SELECT version_num FROM alembic_version")


class Database:
    """Runs queries. A query is a function of a connection, and runs as one transaction."""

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
        # Metrics set this. It is entered around each "read" and "write".
        self.timing: Callable[[str], AbstractContextManager[object]] = nullcontext

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        with self.timing("read"):
            return await self._run(self._readers, self.reading, lambda db: work(db, *args, **named))

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        writing = partial(self.writing, asked_at=time.monotonic())
        with self.timing("write"):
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

        def attempt() -> T:
            with deadlines.until(deadline), transaction() as db:
                result = work(db)
                if deadlines.is_overdue():  # it has been refused, so it must not be committed
                    raise deadlines.no_answer()
                return result

        def run() -> T:
            try:
                return attempt()
            except StorageError as error:
                if getattr(getattr(error.__cause__, "orig", None), "sqlstate", "") != _DEADLOCK:
                    raise
            return attempt()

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
        """Opens a write. One that has queued since `asked_at` waits that much less for the lock."""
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


def reason_for(error: Exception) -> str:
    """Gives the driver's own words for an error, without the statement and its parameters."""
    is_about_a_value = isinstance(error, DataError) or not isinstance(error, DBAPIError)
    if isinstance(error, StatementError) and is_about_a_value:
        return type(error.orig).__name__  # the words of these quote the value
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return printable(str(cause).partition("\n")[0])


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


def reads(query: Query[P, T]) -> Method[P, T]:
    return lambda store, /, *args, **named: store.database.read(query, *args, **named)


def writes(query: Query[P, T]) -> Method[P, T]:
    return lambda store, /, *args, **named: store.database.write(query, *args, **named)


class Queries:
    """A feature's store on a server. `reads` and `writes` make a transaction of each query."""

    def __init__(self, database: Database) -> None:
        self.database = database
