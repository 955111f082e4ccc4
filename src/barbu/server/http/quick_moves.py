"""Answers a well-formed move before FastAPI's routing and parsing, which cost more than the move.

Any other request goes on to its route, so that faults in a request are named in one place.
"""

from __future__ import annotations

import re

from fastapi import Request
from pydantic import TypeAdapter, ValidationError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from barbu.errors import BarbuError
from barbu.features.tables.protocol import NewMove
from barbu.features.tables.use_cases import tables
from barbu.refusals import RequestError, drop_traceback
from barbu.server.http.endpoints import reply
from barbu.server.http.refusals import error_response, malformed
from barbu.server.services import bearer_token, caller_of

_PATH = re.compile(r"/api/tables/([^/]+)/moves")
_BODY = TypeAdapter(NewMove)


class QuickMoves:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        if not path:
            await self._app(scope, receive, send)
            return
        request, unread = Request(scope), [await receive()]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        if (body := _move_in(request, unread[0])) is None:
            await self._app(scope, receive_again, send)
            return
        try:
            caller = await caller_of(request, bearer_token(request), reads_cookie=False)
            response = reply(await tables.make_move(caller, path[1], body))
        except BarbuError as error:
            drop_traceback(error)
            response = error_response(error)
        await response(scope, receive, send)


def _move_in(request: Request, message: Message) -> NewMove | None:
    if message.get("more_body") or request.headers.get("content-type") != "application/json":
        return None
    try:
        return read_move(message.get("body", b""))
    except RequestError:
        return None


def read_move(text: str | bytes) -> NewMove:
    try:
        return _BODY.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
    raise malformed(first["type"], first["loc"], first["msg"])
