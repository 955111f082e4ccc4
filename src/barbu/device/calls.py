"""Calls the use cases by name, with JSON in and out, as routes and sockets do on a server."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from typing import Any, NamedTuple

from barbu import features
from barbu.device import imports, use_cases  # noqa: F401 - they declare use cases
from barbu.device.codec import reply_to_json
from barbu.device.rows import Rows
from barbu.device.stores import device_stores
from barbu.device.stores.grants import OWNER
from barbu.errors import BarbuError
from barbu.features.players.imports import ON_DEVICE
from barbu.service.app import App, Caller
from barbu.service.ports import Shuffler, Thinker
from barbu.service.protocol import File, refusal_of, status_of
from barbu.service.settings import Limits, Settings
from barbu.service.use_case import USE_CASES

features.load(features.ON_DEVICE)


class _DeviceShuffler(Shuffler):
    def new_id(self) -> str:
        """Marks the id, so that the page knows where the game is. No server's id has an l or o."""
        return ON_DEVICE + super().new_id()


class Reply(NamedTuple):
    status: int  # as over HTTP
    data: str
    file: bytes | None = None  # `data` then has its name and type


class Device:
    """One tab's Barbu. It trusts each request's shape, since the page was built with this code."""

    def __init__(self, rows: Rows, thinker: Thinker) -> None:
        settings = Settings(Limits(table_megabytes=30), shuffler=_DeviceShuffler())
        self.app = App(device_stores(rows), thinker, settings)

    async def call(self, name: str, request: str, content: bytes | None = None) -> Reply:
        caller, arguments = self._parse(request)
        arguments |= {} if content is None else {"content": content}
        try:
            reply = await _use_case(name)(caller, **arguments)
        except BarbuError as error:
            return _refusal(error)
        if isinstance(reply, File):
            assert isinstance(reply.content, bytes)
            about = {"name": reply.name or "", "type": reply.media_type}
            return Reply(200, reply_to_json(about), reply.content)
        return Reply(200, reply_to_json(reply))

    async def follow(self, name: str, request: str, send: Callable[[str], None]) -> Reply:
        """Sends each event of a game, until it is cancelled or refused."""
        (caller, arguments), is_due = self._parse(request), asyncio.Event()
        try:
            async with _use_case(name)(caller, **arguments) as feed:
                feed.changed.add(is_due)
                try:
                    while True:
                        is_due.clear()
                        async for event in feed.news():
                            send(reply_to_json(event))
                        await is_due.wait()
                finally:
                    feed.changed.remove(is_due)
        except BarbuError as error:
            return _refusal(error)

    def _parse(self, request: str) -> tuple[Caller, dict[str, Any]]:
        arguments = json.loads(request)
        return Caller(self.app, OWNER, arguments.pop("token", None)), arguments


def _use_case(name: str) -> Callable[..., Any]:
    if USE_CASES[name].runs == "server":
        raise LookupError(f"{name} is declared to run on a server only")
    return USE_CASES[name].run


def _refusal(error: BarbuError) -> Reply:
    return Reply(status_of(error), reply_to_json(refusal_of(error)))
