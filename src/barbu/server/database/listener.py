"""Hears, by PostgreSQL's LISTEN, what the other processes have written."""

from __future__ import annotations

import asyncio
import logging
import threading
import time
from collections.abc import Callable

from barbu.service.sql import deadlines
from barbu.service.sql.database import Database, reason_for
from barbu.service.sql.statements import CHANNEL

_STOP_CHECK_SECONDS = 0.25
_RETRY_SECONDS = 1
_RENEWAL_SECONDS = 10

logger = logging.getLogger("barbu.database")


class Listener:
    """Passes on what it hears. That is only a hint to look: upkeep finds whatever it misses."""

    def __init__(self, database: Database, hear: Callable[[str, str], None]) -> None:
        """`hear(topic, id)` is called on the event loop."""
        self._database = database
        self._hear = hear
        self._loop = asyncio.get_running_loop()
        self._stopping = threading.Event()
        # A thread, since psycopg's own async does not run on the event loop of Windows.
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(_RETRY_SECONDS)  # it may be waiting for a silent database

    def _run(self) -> None:
        import psycopg

        from barbu.server.database.postgres import Connection

        engine = self._database.engine
        address = engine.url.set(drivername="postgresql")
        _, settings = engine.dialect.create_connect_args(address)
        while not self._stopping.is_set():
            try:
                with Connection.connect(**settings, autocommit=True) as connection:
                    renew_at = 0.0
                    while not self._stopping.is_set():
                        if (now := time.monotonic()) > renew_at:  # which finds a dead connection
                            renew_at = now + _RENEWAL_SECONDS
                            with deadlines.until(now + deadlines.ANSWER_SECONDS):
                                connection.execute(f"LISTEN {CHANNEL}")
                        for notice in connection.notifies(timeout=_STOP_CHECK_SECONDS):
                            self._pass_on(notice.payload)
            except psycopg.Error as error:
                logger.warning("Cannot listen to the database: %s", reason_for(error))
                self._stopping.wait(_RETRY_SECONDS)

    def _pass_on(self, payload: str) -> None:
        process, _, rest = payload.partition(":")
        topic, _, subject = rest.partition(":")
        if process != self._database.process and not self._stopping.is_set():
            self._loop.call_soon_threadsafe(self._hear, topic, subject)
