"""The use cases by name, with JSON in and out: what routes and sockets are to the server."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from barbu import features
from barbu.device.codec import reply_to_json
from barbu.device.ids import DeviceShuffler
from barbu.device.imports import import_file
from barbu.device.rows import Rows
from barbu.device.spare_reviews import SpareReviews
from barbu.device.store import DeviceStore
from barbu.errors import BarbuError
from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.players import imports
from barbu.features.tables.live.open_tables import OpenTables
from barbu.service.app import App, Caller
from barbu.service.ports import Thinker
from barbu.service.protocol import File, refusal_of, status_of
from barbu.service.settings import Limits, Settings
from barbu.service.use_case import USE_CASES

# All that is here is its owner's, so the key is no secret. Being the same everywhere, it makes
# an exported game's tokens hold on any device.
_DEVICE_KEY = "device"
_SETTINGS = Settings(Limits(table_megabytes=30), shuffler=DeviceShuffler())

features.load(features.ON_DEVICE)


class Reply(NamedTuple):
    status: int  # as over HTTP
    data: str
    file: bytes | None = None  # `data` then has its name and type


class Device:
    """Requests come from the page that was built with this code, so their shape is not checked."""

    def __init__(self, rows: Rows, thinker: Thinker) -> None:
        self._store = DeviceStore(rows)
        self.app = App(self._store.as_parts(), thinker, _SETTINGS)
        self._own: dict[str, Callable[..., Awaitable[object]]] = {
            "forget_table": self._erase_table,
            "forget_pad": self._erase_pad,
            "restore_rows": self._restore_rows,
            "import_file": self._import_file,
            "import_game": self._import_game,
            "switch_spare_reviews": SpareReviews().switch,
        }

    async def call(self, name: str, request: str, content: bytes | None = None) -> Reply:
        caller, arguments = self._parse(request)
        arguments |= {} if content is None else {"content": content}
        try:
            reply = await (self._own.get(name) or _use_case(name))(caller, **arguments)
        except BarbuError as error:
            return _refusal(error)
        if isinstance(reply, File):
            assert isinstance(reply.content, bytes)
            about = {"name": reply.name or "", "type": reply.media_type}
            return Reply(200, reply_to_json(about), reply.content)
        return Reply(200, reply_to_json(reply))

    async def follow(self, name: str, request: str, send: Callable[[str], None]) -> Reply:
        """Sends each event, until it is cancelled or refused."""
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

    async def catch_up(self) -> None:
        """With what has been written behind the use cases' back, as by another tab."""
        for live in list(self.app[OpenTables].in_memory.values()):
            with suppress(BarbuError):  # its followers hear of it
                await live.refresh()
        with suppress(BarbuError):
            await self.app[OpenPads].refresh()

    def _parse(self, request: str) -> tuple[Caller, dict[str, Any]]:
        arguments = json.loads(request)
        return Caller(self.app, _DEVICE_KEY, arguments.pop("token", None)), arguments

    async def _erase_table(self, caller: Caller, table_id: str) -> Mapping[str, str]:
        """Frees the game's space, and gives its rows to the page, which may offer to undo this."""
        erased = await self._store.erase_table(table_id)
        await self.catch_up()
        return erased

    async def _erase_pad(self, caller: Caller, pad_id: str) -> Mapping[str, str]:
        erased = await self._store.erase_pad(pad_id)
        await self.catch_up()
        return erased

    async def _restore_rows(self, caller: Caller, body: Mapping[str, str]) -> None:
        await self._store.restore(body)

    async def _import_file(self, caller: Caller, content: bytes) -> object:
        imported = await import_file(self._store.rows, content)
        await self.catch_up()
        return imported

    async def _import_game(self, caller: Caller, content: bytes) -> object:
        """Where there is no server to take a server's game, its copy is kept here."""
        game = await imports.read_game(caller, content, imports.ON_DEVICE)
        reply, outdated, _ = await imports.add_copy(caller, game)
        for each in outdated:
            await (self._erase_pad if "pad" in game.data else self._erase_table)(caller, each)
        return reply


def _use_case(name: str) -> Callable[..., Any]:
    assert USE_CASES[name].runs != "server", name
    return USE_CASES[name].run


def _refusal(error: BarbuError) -> Reply:
    return Reply(status_of(error), reply_to_json(refusal_of(error)))
