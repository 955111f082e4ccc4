"""Whether the database answers, known without ever waiting long for it."""

from __future__ import annotations

import asyncio
import logging

from barbu.refusals import StorageError
from barbu.service.sql.database import Database

_WAIT_SECONDS = 0.02
_RECOVERY_SECONDS = 1  # a new connection takes longer than a query

logger = logging.getLogger("barbu.database")


class Health:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._fault: StorageError | None = None
        self._probe: asyncio.Task[None] | None = None

    @property
    def is_up(self) -> bool:
        return self._fault is None

    async def fault(self) -> StorageError | None:
        """Asks the database. If that is slow, its last answer stands."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._ask())
        seconds = _RECOVERY_SECONDS if self._fault else _WAIT_SECONDS
        await asyncio.wait([self._probe], timeout=seconds)
        return self._fault

    def close(self) -> None:
        if self._probe:
            self._probe.cancel()

    async def _ask(self) -> None:
        try:
            await self._database.probe()
        except StorageError as error:
            if self.is_up:
                logger.error("The database does not answer: %s", error)
            self._fault = StorageError.caused_by(error)
        else:
            if not self.is_up:
                logger.info("The database answers again")
            self._fault = None
