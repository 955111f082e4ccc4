"""The WebSockets, which push what happens at a table or on a pad. A table's can take moves too."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from barbu.errors import BarbuError
from barbu.features.pads.live.open_pads import PadFeed
from barbu.features.tables.feed import TableFeed
from barbu.features.tables.protocol import RefusedEvent
from barbu.features.tables.requests import NewMove
from barbu.features.tables.use_cases import tables
from barbu.refusals import drop_traceback
from barbu.server.http.callers import bearer_token, caller_of, client_of, require_entry
from barbu.server.http.handshake import SOCKET_PROTOCOL, accept
from barbu.server.http.refusals import malformed, refuse_socket
from barbu.server.services import Services, services_of
from barbu.server.watching.refused import note_refusal
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.encoding import to_json
from barbu.service.protocol import Pong, refusal_of, status_of
from barbu.service.use_case import UseCase

Feed = TableFeed | PadFeed
Hear = Callable[[Caller, str], Awaitable[object]]  # gives any answer to a message

# Browsers cannot set a header here, and a token in the address would end up in logs.
_TOKEN_PROTOCOL = "bearer."  # noqa: S105
_SESSIONS = "barbu.sessions"  # in the scope
_MOVE = TypeAdapter(NewMove)


def socket_endpoint(case: UseCase) -> Callable[..., Awaitable[None]]:
    """Serves a use case that is a context manager and gives a feed."""

    async def endpoint(socket: WebSocket, **given: Any) -> None:
        table_id = given.get("table_id")
        token = _token_of(socket) if table_id else None  # anybody may follow a pad
        hear = partial(_take_move, given["table_id"]) if case.run is tables.follow_table else None
        place, follow = table_id or given["pad_id"], partial(case.run, **given)
        socket.scope[_SESSIONS].append(partial(_serve, place, token, follow, hear))

    return endpoint


async def route_and_serve(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Serves a socket once its route has returned.

    Whatever FastAPI makes for routing would otherwise be kept for as long as the socket is open.
    """
    sessions: list[Callable[[WebSocket], Awaitable[None]]] = []
    await app({**scope, _SESSIONS: sessions}, receive, send)
    for session in sessions:
        await session(WebSocket(scope, receive, send))


async def _take_move(table_id: str, caller: Caller, text: str) -> RefusedEvent | None:
    """Answers only a move that is refused. One that is made comes back as an event."""
    seq, began = None, time.perf_counter()
    try:
        move = _read_move(text)
        seq = move["seq"]
        await tables.store_move(caller, table_id, move)
    except BarbuError as error:
        note_refusal(error)
        drop_traceback(error)
        return {"type": "refused", "status": status_of(error), "seq": seq, **refusal_of(error)}
    if note_move := caller.app[Services].note_move:
        note_move(time.perf_counter() - began)
    return None


def _read_move(text: str) -> NewMove:
    try:
        return _MOVE.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
    raise malformed(first["type"], first["loc"], first["msg"])


def _token_of(socket: WebSocket) -> str | None:
    offered: list[str] = socket.scope.get("subprotocols", [])
    given = (name.removeprefix(_TOKEN_PROTOCOL) for name in offered if name != SOCKET_PROTOCOL)
    return bearer_token(socket) or next(given, None)


async def _serve(
    place: str,
    token: str | None,
    follow: Callable[[Caller], AbstractAsyncContextManager[Feed]],
    hear: Hear | None,
    socket: WebSocket,
) -> None:
    person = tokens.fingerprint(token) if token else None
    await accept(socket)
    with suppress(WebSocketDisconnect):
        try:
            services_of(socket).meters.spend(client_of(socket), "requests")
            require_entry(socket)
            caller = await caller_of(socket, token, reads_cookie=not token)
            socket.scope["headers"].clear()  # they are not needed again, and take some kilobytes
            with services_of(socket).meters.socket(client_of(socket), place, person):
                async with follow(caller) as feed:
                    await _push(socket, feed, caller, hear)
        except BarbuError as error:
            await refuse_socket(socket, error)


async def _push(socket: WebSocket, feed: Feed, caller: Caller, hear: Hear | None) -> None:
    """Sends the news after every change, until the client goes."""
    is_due = asyncio.Event()
    is_pinged = False

    async def listen() -> None:
        nonlocal is_pinged
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            caller.spend("requests")
            if message.get("text") == "ping":  # a browser cannot see the protocol's own pings
                is_pinged = True
                is_due.set()
            elif hear and (answer := await hear(caller, message.get("text") or "")):
                await socket.send_text(to_json(answer).decode())

    feed.changed.add(is_due)
    listener = asyncio.create_task(listen())
    listener.add_done_callback(lambda _: is_due.set())
    try:
        while not listener.done():
            is_due.clear()
            await _send_news(socket, feed)
            if is_pinged:
                is_pinged = False
                await socket.send_json(Pong(type="pong"))
            await is_due.wait()
        listener.result()
    finally:
        feed.changed.remove(is_due)
        listener.cancel()
        del listener  # a task that has failed refers back to this frame, by its traceback


async def _send_news(socket: WebSocket, feed: Feed) -> None:
    async for event in feed.news():
        await socket.send_text(to_json(event).decode())
