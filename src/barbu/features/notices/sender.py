"""Finds the turns that devices have yet to be told of. No move waits for any of this."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from barbu.features.notices.sql import subscriptions as push
from barbu.features.notices.sql.subscriptions import Notice
from barbu.features.notices.subscriptions import Subscriptions
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.store import TableStore
from barbu.refusals import StorageError
from barbu.service.app import App
from barbu.service.sql.database import Database

if TYPE_CHECKING:
    from barbu.features.notices.courier import Courier

_AT_ONCE = 50  # for each service, so that one that hangs holds up no other
_CLAIM_SECONDS = 60  # after which a notice is sent again, if its process has died
_LOOK_AGAIN_SECONDS = 30
_FORGOTTEN_TAB_SECONDS = 15 * 60

logger = logging.getLogger("barbu.server")


class Sender:
    def __init__(self, app: App, public_url: str | None) -> None:
        self._app, self._database = app, app[Database]
        self._subscriptions, self._public_url = app[Subscriptions], public_url
        self._courier: Courier | None = None
        self._sending: dict[asyncio.Task[None], str] = {}  # with its service

    async def send_due(self) -> None:
        """Starts sending, and waits for no service."""
        while True:
            busy, now = Counter(self._sending.values()), self._app.clock.now()
            free = [each for each in self._subscriptions.services if busy[each] < _AT_ONCE]
            due = await self._database.read(push.due, free, now, _AT_ONCE) if free else []
            if not due:
                return
            key = await self._subscriptions.private_key()
            self._courier = self._courier or await asyncio.to_thread(self._new_courier)
            present, absent = await self._at_the_table(due, now), []
            for notice in (each for each in due if each not in present):
                busy[notice.service] += 1
                if busy[notice.service] <= _AT_ONCE:
                    absent.append(notice)
            if present:
                await self._database.write(push.put_off, present, now + _LOOK_AGAIN_SECONDS)
            for notice in await self._database.write(push.claim, absent, now + _CLAIM_SECONDS):
                task = asyncio.create_task(self._send(self._courier, notice, key))
                self._sending[task] = notice.service
                task.add_done_callback(self._sending.pop)

    async def close(self) -> None:
        """Gives what is on its way a moment, since it would otherwise be sent twice."""
        if self._sending:
            for task in (await asyncio.wait(self._sending, timeout=1))[1]:
                task.cancel()
        if self._courier:
            await self._courier.close()

    async def _at_the_table(self, due: Sequence[Notice], now: float) -> list[Notice]:
        fresh = [each for each in due if now - each.since < _FORGOTTEN_TAB_SECONDS]
        elsewhere = await self._app[TableStore].presence_elsewhere(
            {each.table_id for each in fresh}
        )

        def is_there(notice: Notice) -> bool:
            live = self._app[OpenTables].in_memory.get(notice.table_id)
            report = elsewhere.get(notice.table_id)
            sockets = (live and live.connections.here, report and report.sockets)
            return any(each and notice.person in each.people for each in sockets)

        return list(filter(is_there, fresh))

    async def _send(self, courier: Courier, notice: Notice, key: str) -> None:
        try:
            outcome = await courier.deliver(notice, key, self._app.clock.now())
            await self._database.write(push.settle, notice, outcome)
        except Exception as error:  # its claim runs out, and it is tried again
            logger.warning("%s", error, exc_info=not isinstance(error, StorageError))

    def _new_courier(self) -> Courier:
        from barbu.features.notices.courier import Courier

        return Courier(self._database, self._public_url)
