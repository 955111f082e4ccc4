"""Gives up on a PostgreSQL that has gone silent.

libpq has no timeout for a reply. Its `tcp_user_timeout` and keepalives see only a dead network,
not a frozen server or proxy, whose system goes on acknowledging packets.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from barbu.refusals import StorageError

ANSWER_SECONDS = 4

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


@contextmanager
def until(deadline: float | None) -> Iterator[None]:
    """Sets the deadline, by `time.monotonic`, of whatever this thread asks of the database."""
    before = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(before)


def is_overdue() -> bool:
    deadline = _deadline.get()
    return deadline is not None and time.monotonic() > deadline


def no_answer() -> StorageError:
    return StorageError("storage.no_answer", count=ANSWER_SECONDS)
