"""Serving one WebSocket, whatever it follows."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect

from barbu.errors import BarbuError
from barbu.server.errors import error_data, let_go, status_of
from barbu.server.replies import to_text
from barbu.server.signal import Signal
from barbu.server.tokens import bearer

# Browsers cannot set a header here, and a token in the address would end up in logs.
_PROTOCOL = "barbu"
_TOKEN_PROTOCOL = "bearer."  # noqa: S105
_REFUSAL_CLOSE_CODE = 4000  # plus the HTTP status
_PING, _PONG = "ping", '{"type":"pong"}'


@asynccontextmanager
async def accepted(socket: WebSocket) -> AsyncIterator[str | None]:
    """Gives the token, if any. A refusal is sent as a message, since browsers show no status."""
    offered: list[str] = socket.scope.get("subprotocols", [])
    token = bearer(socket.headers.get("authorization", ""))
    tokens = (name.removeprefix(_TOKEN_PROTOCOL) for name in offered if name != _PROTOCOL)
    await socket.accept(_PROTOCOL if _PROTOCOL in offered else None)
    with suppress(WebSocketDisconnect):
        try:
            yield token or next(tokens, None)
        except BarbuError as error:
            let_go(error)
            await socket.send_json({"type": "error"} | error_data(error))
            await socket.close(_REFUSAL_CLOSE_CODE + status_of(error))


async def follow(
    socket: WebSocket,
    changed: Signal,
    news: Callable[[], AsyncIterator[dict[str, Any] | str]],
    on_message: Callable[[], None],
) -> None:
    """Sends the news, as data or as JSON already, after every change until the client goes."""
    is_due = asyncio.Event()
    is_pinged = False

    async def push() -> None:
        nonlocal is_pinged
        while True:
            is_due.clear()
            async for message in news():
                await socket.send_text(message if isinstance(message, str) else to_text(message))
            if is_pinged:
                is_pinged = False
                await socket.send_text(_PONG)
            await is_due.wait()

    async def listen() -> None:
        nonlocal is_pinged
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            on_message()
            if message.get("text") == _PING:  # a browser cannot see the protocol's own pings
                is_pinged = True
                is_due.set()

    changed.add(is_due)
    tasks = [asyncio.create_task(push()), asyncio.create_task(listen())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        next(task for task in tasks if task.done()).result()
    finally:
        changed.remove(is_due)
        while tasks:  # a task that has failed refers back to this frame, by its traceback
            tasks.pop().cancel()
