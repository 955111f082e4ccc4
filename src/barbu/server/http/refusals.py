"""How refusals reach a client: a status, a code with parameters, and the English of it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Scope

from barbu.errors import BarbuError, quoted
from barbu.locales import LANGUAGES, capitalised
from barbu.refusals import RequestError, drop_traceback
from barbu.server.static_files import STATIC
from barbu.server.watching.refused import note_refusal
from barbu.service.protocol import ErrorEvent, refusal_of, status_of

_REFUSAL = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
DOCUMENTED: dict[int | str, dict[str, Any]] = {
    422: {"content": _REFUSAL, "description": "Malformed, illegal or impossible"},
    "4XX": {"content": _REFUSAL, "description": "Refused for another reason"},
    503: {"content": _REFUSAL, "description": "The server or its database cannot do it now"},
}
_USUAL_WAIT_SECONDS = 5
_REFUSAL_CLOSE_CODE = 4000  # plus the HTTP status
_FOR_PROGRAMS = ("api", "assets", "device")


def error_response(error: BarbuError, status: int | None = None) -> JSONResponse:
    note_refusal(error)
    status = status or status_of(error)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if status in (429, 503):
        headers["Retry-After"] = str(error.params.get("count", _USUAL_WAIT_SECONDS))
    return JSONResponse(refusal_of(error), status, headers)


def refusal_before_routing(error: BarbuError, scope: Scope) -> Response:
    """Somebody who is refused the page itself has no app to put that into words."""
    response, asked = error_response(error), Headers(scope=scope)
    if "text/html" not in asked.get("accept", "") or scope["path"].startswith("/api/"):
        return response
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", asked.get("accept-language", "").lower())
    words = error.describe(next((each for each in wanted if each in LANGUAGES), "en"))
    headers = {key: value for key, value in response.headers.items() if key == "retry-after"}
    return PlainTextResponse(capitalised(words), response.status_code, headers)


async def refuse_socket(socket: WebSocket, error: BarbuError) -> None:
    """Sends the refusal as a message, since browsers show no status, and closes the socket."""
    note_refusal(error)
    drop_traceback(error)
    refusal: ErrorEvent = {"type": "error", **refusal_of(error)}
    await socket.send_json(refusal)
    await socket.close(_REFUSAL_CLOSE_CODE + status_of(error))


def malformed(kind: str, keys: Sequence[object], reason: str) -> BarbuError:
    """Makes a refusal of what Pydantic says about one fault."""
    if kind == "json_invalid" or (not keys and kind != "value_error"):
        return RequestError("request.not_json")
    refusal = RequestError("request.malformed", reason=reason)
    return refusal.at("where.key", key=".".join(map(quoted, keys))) if keys else refusal


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(BarbuError)
    async def refused(request: Request, error: BarbuError) -> JSONResponse:
        drop_traceback(error)
        return error_response(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return error_response(malformed(first["type"], first["loc"][1:], first["msg"]))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        is_for_a_person = request.url.path.split("/")[1] not in _FOR_PROGRAMS
        if error.status_code == 404 and request.method in ("GET", "HEAD") and is_for_a_person:
            # The app says so, in its reader's language.
            headers = {"Cache-Control": "no-cache"}
            return FileResponse(STATIC / "index.html", 404, headers, "text/html; charset=utf-8")
        code = "request.not_json" if error.status_code == 400 else "request.no_route"
        response = error_response(RequestError(code), error.status_code)
        response.headers.update(error.headers or {})
        return response
