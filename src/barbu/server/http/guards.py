"""What every request and reply passes through: limits, the app's version, turns and headers."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, nullcontext, suppress
from functools import partial

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from barbu.errors import BarbuError
from barbu.refusals import TooLargeError, TooSlowError
from barbu.rules.limits import RECORD_BYTES
from barbu.server.http import handshake
from barbu.server.http.owner import Senders
from barbu.server.http.refusals import refusal_before_routing, refuse_socket
from barbu.server.http.sockets import route_and_serve
from barbu.server.limits import Meters
from barbu.service.fairness import Quota, client
from barbu.service.use_case import USE_CASES

BODY_BYTES = 128 * 1024
SOCKET_MESSAGE_BYTES = 4 * 1024
_BODY_SECONDS = 30
# So much of a body counts as one more request. A record is replayed, which costs more.
_BYTES_PER_REQUEST, _RECORD_BYTES_PER_REQUEST = 1000, 400
_STARTING_AT_ONCE = 4  # requests of one address
_REST = 2  # after a request, times what it took
_LONGEST_TURN_SECONDS = 0.15  # with its rest; one that is still waiting then makes way for the next

HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
}


class Guards:
    def __init__(self, app: ASGIApp, meters: Meters, *, is_public: bool = False) -> None:
        self._senders = Senders(is_public=is_public)
        self._meters = meters
        self._app = app
        self._starting = Quota(_STARTING_AT_ONCE)
        routes = (case.route.split()[1] for case in USE_CASES.values() if case.takes_record)
        self._with_records = [compile_path(f"/api{path}")[0] for path in routes]
        self._version = handshake.installed_version()
        self._headers = Headers(HEADERS | {handshake.HEADER: str(self._version)}).raw

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["address"] = self._senders.address_behind(scope)
        if scope["type"] != "lifespan":
            client.set(scope["address"])
            # PostgreSQL cannot look for an id with a NUL, so it is read as any other bad byte is.
            scope["path"] = scope["path"].replace("\0", "\N{REPLACEMENT CHARACTER}")
        if scope["type"] == "websocket":
            if await self._admits_socket(WebSocket(scope, receive, send)):
                await route_and_serve(self._app, scope, receive, send)
        elif scope["type"] == "http":
            await self._answer(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _admits_socket(self, socket: WebSocket) -> bool:
        try:
            handshake.require_version(socket, self._version)
        except BarbuError as refusal:
            await handshake.accept(socket)
            with suppress(WebSocketDisconnect):
                await refuse_socket(socket, refusal)
            return False
        return True

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = scope["address"]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                usual = (pair for pair in self._headers if pair[0] not in own)
                message["headers"] = [*message["headers"], *usual]
            await send(message)

        async def receive_again() -> Message:
            return messages.pop(0) if messages else await receive()

        with ExitStack() as counted:
            try:
                # This comes first, since an app gives up for good on what is refused as too big.
                handshake.require_version(HTTPConnection(scope), self._version)
                counted.enter_context(self._meters.request(address))
                spend = partial(self._meters.spend, address, "requests")
                is_record = any(path.match(scope["path"]) for path in self._with_records)
                messages = await _read_body(scope, receive, spend, is_record)
            except BarbuError as refusal:
                await refusal_before_routing(refusal, scope)(scope, receive, send_with_headers)
                return
            async with nullcontext() if address.is_own else self._turn():
                await self._app(scope, receive_again, send_with_headers)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """Starts an address's requests a few at a time, with rests between, so that the event loop
        has time to accept other people's connections and to answer them."""
        places, loop = self._starting.own(), asyncio.get_running_loop()
        await places.acquire()
        began, latest = time.monotonic(), loop.call_later(_LONGEST_TURN_SECONDS, places.release)
        try:
            await asyncio.sleep(0)  # or requests that never wait would all run in one go
            yield
        finally:
            took = time.monotonic() - began
            if (1 + _REST) * took < _LONGEST_TURN_SECONDS:
                latest.cancel()
                loop.call_later(_REST * took, places.release)


async def _read_body(
    scope: Scope, receive: Receive, spend: Callable[[float], None], is_record: bool
) -> list[Message]:
    """Charges for the request, and refuses its body as soon as that is known to be too big."""
    most = RECORD_BYTES if is_record else BODY_BYTES
    unit = _RECORD_BYTES_PER_REQUEST if is_record else _BYTES_PER_REQUEST
    declared = Headers(scope=scope).get("content-length", "")
    is_too_big = declared.isdigit() and int(declared) > most
    is_known = declared.isdigit() and not is_too_big
    spend(1 + (int(declared) / unit if is_known else 0))
    messages, size = [], 0
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while not is_too_big:
                messages.append(await receive())
                size += len(messages[-1].get("body", b""))
                is_too_big = size > most
                if not is_too_big and not messages[-1].get("more_body"):
                    if size and not is_known:
                        spend(size / unit)
                    return messages
    except TimeoutError:
        raise TooSlowError("request.too_slow", most=_BODY_SECONDS) from None
    raise TooLargeError("request.too_big", most=most // 1024)
