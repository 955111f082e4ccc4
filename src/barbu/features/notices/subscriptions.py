"""The `Subscriptions` port."""

from __future__ import annotations

import asyncio
from importlib import import_module
from importlib.util import find_spec

from barbu.errors import quoted
from barbu.features.notices.model import hosts
from barbu.features.notices.protocol import PushSubscription
from barbu.features.notices.sql import keys as push_keys
from barbu.features.notices.sql import subscriptions as push
from barbu.refusals import ConflictError, RequestError
from barbu.service.ports import Clock
from barbu.service.sql.database import Database


class Subscriptions:
    def __init__(self, database: Database, services: tuple[str, ...], clock: Clock) -> None:
        self.services = services if find_spec("py_vapid") else ()
        self._database, self._clock = database, clock

    async def private_key(self) -> str:
        """The first process to need one makes it. It is read each time, in case of a restore."""
        await self._load()
        from barbu.features.notices import sealing

        key = await self._database.read(push_keys.find_key)
        return key or await self._database.write(push_keys.keep_key, sealing.new_key())

    async def public_key(self) -> str:
        key = await self.private_key()
        from barbu.features.notices import sealing

        return sealing.public_half(key)

    async def has(self, cookie_hash: str, /) -> bool:
        return await self._database.read(push.is_subscribed, cookie_hash)

    async def keep(self, device_hash: str, cookie_hash: str, new: PushSubscription, /) -> None:
        await self._load()
        from barbu.features.notices import sealing

        service = hosts.service_of(new["endpoint"], self.services)
        if service is None:
            shown = hosts.origin_of(new["endpoint"]) or new["endpoint"]
            raise RequestError("push.unknown_service", value=quoted(shown))
        if not sealing.is_browsers_key(new["p256dh"]):
            raise RequestError("push.bad_key")
        now = self._clock.now()
        await self._database.write(push.subscribe, device_hash, cookie_hash, service, new, now)

    async def forget(self, cookie_hash: str, /) -> None:
        await self._database.write(push.unsubscribe, cookie_hash)

    async def _load(self) -> None:
        if not self.services:
            raise ConflictError("push.off")
        await asyncio.to_thread(import_module, "barbu.features.notices.sealing")
