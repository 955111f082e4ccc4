"""Connections to PostgreSQL. Importing this needs the `postgres` extra."""

from __future__ import annotations

from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

from barbu.service.sql import deadlines

T = TypeVar("T")


class _OverdueError(psycopg.OperationalError):
    pass


class Connection(psycopg.Connection[Any]):
    """A connection that closes itself rather than wait for a reply past the thread's deadline."""

    def wait(self, gen: PQGen[T], *args: Any, **named: Any) -> T:
        try:
            return super().wait(_in_time(gen), *args, **named)
        except _OverdueError:
            self.pgconn.finish()
            raise


def _in_time(exchange: PQGen[T]) -> PQGen[T]:
    """Checks the deadline each time that psycopg resumes, which is several times a second."""
    try:
        awaited = next(exchange)
        while True:
            ready = yield awaited
            if not ready and deadlines.is_overdue():
                raise _OverdueError("connection timed out")
            awaited = exchange.send(ready)
    except StopIteration as end:
        result: T = end.value
        return result
