"""Makes a route of a use case. Its signature says what to parse, and what is replied."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, TypeVar, get_type_hints

from fastapi import APIRouter, Depends, Request, Response, WebSocket
from fastapi.responses import StreamingResponse
from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from barbu.refusals import PlayerChangedError
from barbu.server.http.callers import (
    bearer_token,
    caller_of,
    require_entry,
    set_cookie,
    set_entry_cookie,
)
from barbu.server.http.refusals import DOCUMENTED
from barbu.server.http.sockets import socket_endpoint
from barbu.service.encoding import to_json
from barbu.service.protocol import File
from barbu.service.use_case import UseCase

F = TypeVar("F")

_MOST_FAULTS = 100
_BINARY = {"schema": {"type": "string", "format": "binary"}}


def add_route(router: APIRouter, case: UseCase) -> None:
    method, path = case.route.split()
    types = get_type_hints(case.run, include_extras=True)
    if method == "SOCKET":
        follow = _taking(socket_endpoint(case), case, types | {"socket": WebSocket})
        router.add_api_websocket_route(f"/api{path}", follow)
        return
    status = 204 if types["return"] is type(None) else case.status
    extra: dict[str, Any] = {}
    if "body" in types:
        body = types["body"]
        types["body"] = Annotated[body, WrapValidator(_with_few_faults)]
    if "content" in types:
        types["content"] = Annotated[bytes, Depends(_content)]
        extra["requestBody"] = {"required": True, "content": {"application/octet-stream": _BINARY}}
    if path.startswith(("/tables/", "/pads/", "/clubs/")):
        extra["security"] = [{"HTTPBearer": []}, {}]  # the use case says when it needs the token

    reads_cookie = case.cookie not in ("ignored", "admits")

    async def endpoint(request: Request, **given: object) -> Response:
        if not case.is_open:
            require_entry(request)
        identify = partial(caller_of, request, bearer_token(request), reads_cookie)
        try:
            result = await case.run(caller := await identify(), **given)
        except PlayerChangedError:  # once more, as whoever they are now
            result = await case.run(caller := await identify(), **given)
        response = _reply(result, status)
        if case.cookie == "sets":
            set_cookie(request, caller, response)
        elif case.cookie == "admits":
            set_entry_cookie(request, response)
        return response

    feature = case.run.__module__.removeprefix("barbu.").removeprefix("features.").split(".")[0]
    router.add_api_route(
        f"/api{path}",
        _taking(endpoint, case, types | {"request": Request}),
        methods=[method],
        tags=["app" if case.is_private else feature],
        name=case.run.__name__,
        description=inspect.getdoc(case.run),
        responses=DOCUMENTED,
        status_code=status,
        response_model=None,
        response_class=Response,
        openapi_extra=extra,
    )


def _taking(endpoint: F, case: UseCase, types: Mapping[str, Any]) -> F:
    """Gives the endpoint the use case's arguments, for FastAPI to parse."""
    own = inspect.signature(case.run).parameters
    endpoint.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=own[name].default if name in own else inspect.Parameter.empty,
                annotation=kind,
            )
            for name, kind in types.items()
            if name not in ("caller", "return")
        ]
    )
    return endpoint


def _reply(result: object, status: int) -> Response:
    if isinstance(result, File):
        headers = (
            {"Content-Disposition": f'attachment; filename="{result.name}"'} if result.name else {}
        )
        kind: type[Response] = Response if isinstance(result.content, bytes) else StreamingResponse
        return kind(result.content, status, headers, result.media_type)
    if result is None:
        return Response(status_code=status)
    return Response(to_json(result), status, media_type="application/json")


async def _content(request: Request) -> bytes:
    return await request.body()


def _with_few_faults(data: object, check: ValidatorFunctionWrapHandler) -> object:
    """Only counts a body's faults if they are many, since describing them all is slow."""
    try:
        return check(data)
    except ValidationError as error:
        if error.error_count() <= _MOST_FAULTS:
            raise
        raise ValueError(f"{error.error_count()} keys or values are wrong") from None
