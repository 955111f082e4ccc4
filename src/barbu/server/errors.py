"""How refusals reach a client: a status, a code with parameters, and the English of it."""

from __future__ import annotations

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from barbu.errors import BarbuError, quoted

_USUAL_WAIT_SECONDS = 5


class RequestError(BarbuError):
    status = 422


class NoTokenError(RequestError):
    status = 401


class ForbiddenError(RequestError):
    status = 403


class NotFoundError(RequestError):
    status = 404


class ConflictError(RequestError):
    status = 409


class DamagedError(RequestError):
    """One game's own data. Unlike a `StorageError`, it does not pass by itself."""

    status = 410


class TooSlowError(RequestError):
    status = 408


class TooLargeError(RequestError):
    status = 413


class TooOftenError(RequestError):
    """`count`, if given, is the seconds to wait."""

    status = 429


class BusyError(RequestError):
    status = 503


class StorageError(RequestError):
    status = 503


def status_of(error: BarbuError) -> int:
    return error.status if isinstance(error, RequestError) else RequestError.status


def error_data(error: BarbuError) -> dict[str, Any]:
    return {
        "code": error.code,
        "params": error.params,
        "where": [place.to_data() for place in error.where],
        "detail": str(error),
    }


def let_go(error: BarbuError) -> None:
    """Of its frames. They hold a table, and often the error again: a cycle that would keep both."""
    error.__traceback__ = error.__cause__ = error.__context__ = None


def error_response(error: BarbuError, status: int | None = None) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, NoTokenError) else {}
    if isinstance(error, TooOftenError | BusyError | StorageError):
        headers["Retry-After"] = str(error.params.get("count", _USUAL_WAIT_SECONDS))
    return JSONResponse(error_data(error), status or status_of(error), headers)


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(BarbuError)
    async def refused(request: Request, error: BarbuError) -> JSONResponse:
        let_go(error)
        return error_response(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        if first["type"] == "json_invalid" or tuple(first["loc"]) == ("body",):
            return error_response(RequestError("request.not_json"))
        key = ".".join(map(quoted, first["loc"][1:]))
        refusal = RequestError("request.malformed", reason=first["msg"])
        return error_response(refusal.at("where.key", key=key))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> JSONResponse:
        code = "request.not_json" if error.status_code == 400 else "request.no_route"
        response = error_response(RequestError(code), error.status_code)
        response.headers.update(error.headers or {})
        return response
