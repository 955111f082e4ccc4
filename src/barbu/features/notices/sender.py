"""Finds the turns that devices have yet to be told of. No move waits for any of this."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from barbu.features.notices.model.notice import Notice
from barbu.features.notices.sql import subscriptions
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.sql import presence
from barbu.refusals import ConflictError
from barbu.service.app import App
from barbu.service.sql.database import Database

if TYPE_CHECKING:
    from barbu.features.notices.courier import Courier

AT_ONCE = 50  # for each service, so that one that hangs delays no other
_CLAIM_SECONDS = 60  # after which a notice is sent again, if its process has died
_LOOK_AGAIN_SECONDS = 30
_FORGOTTEN_TAB_SECONDS = 15 * 60

logger = logging.getLogger("barbu.server")


class Sender:
    def __init__(self, app: App) -> None:
        self._app, self._database = app, app[Database]
        # Some platforms have no build of the libraries that notices need.
        self.services = app.settings.push_services if find_spec("py_vapid") else ()
        self.sending: dict[asyncio.Task[None], str] = {}  # each task, with its service
        self._courier: Courier | None = None
        self._loading = asyncio.Lock()

    async def courier(self) -> Courier:
        """Loads the courier on first need, so that its libraries slow no server's start."""

        def load() -> Courier:
            from barbu.features.notices.courier import Courier

            return Courier(self._database, self.services, self._app.settings.address)

        if not self.services:
            raise ConflictError("push.off")
        async with self._loading:
            self._courier = self._courier or await asyncio.to_thread(load)
            return self._courier

    async def send_due(self) -> None:
        """Starts sending what is due, and waits for no service."""
        write = self._database.write
        while True:
            busy, now = Counter(self.sending.values()), self._app.clock.now()
            free = [each for each in self.services if busy[each] < AT_ONCE]
            due = await self._database.read(subscriptions.due, free, now, AT_ONCE) if free else []
            if not due:
                return
            courier = await self.courier()
            present, absent = await self._at_the_table(due, now), []
            for notice in (each for each in due if each not in present):
                busy[notice.service] += 1
                if busy[notice.service] <= AT_ONCE:
                    absent.append(notice)
            if present:
                await write(subscriptions.put_off, present, now + _LOOK_AGAIN_SECONDS)
            for notice in await write(subscriptions.claim, absent, now + _CLAIM_SECONDS):
                task = asyncio.create_task(self._send(courier, notice))
                self.sending[task] = notice.service
                task.add_done_callback(self.sending.pop)

    async def close(self) -> None:
        """Gives what is on its way a moment, since it would otherwise be sent twice."""
        if self.sending:
            for task in (await asyncio.wait(self.sending, timeout=1))[1]:
                task.cancel()
        if self._courier:
            await self._courier.client.aclose()

    async def _at_the_table(self, due: Sequence[Notice], now: float) -> list[Notice]:
        """Picks those whose player has the table open, unless the tab seems to be forgotten."""
        fresh = [each for each in due if now - each.since < _FORGOTTEN_TAB_SECONDS]
        elsewhere = await self._app[Database].read(
            presence.elsewhere, {each.table_id for each in fresh}
        )

        def is_there(notice: Notice) -> bool:
            live = self._app[OpenTables].in_memory.get(notice.table_id)
            here = [live.connections.report] if live else []
            reports = here + elsewhere[notice.table_id]
            return any(notice.person in each.sockets.people for each in reports)

        return list(filter(is_there, fresh))

    async def _send(self, courier: Courier, notice: Notice) -> None:
        try:
            await courier.deliver(notice, self._app.clock.now())
        except Exception as error:  # its claim runs out, and it is tried again
            logger.warning("A notice was not sent", exc_info=error)
