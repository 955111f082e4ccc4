"""Makes a route of a use case. Its signature says what to parse, and what is replied."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, get_type_hints

from fastapi import APIRouter, Depends, Request, Response
from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from barbu.features.players.use_cases import players
from barbu.server.services import bearer_token, caller_of
from barbu.service.encoding import to_json
from barbu.service.protocol import File

# By use case. Describing them takes half a second, which only /openapi.json needs to spend.
REPLY_TYPES: dict[str, Any] = {}

_MOST_FAULTS = 100
_BINARY = {"schema": {"type": "string", "format": "binary"}}


def add_route(
    router: APIRouter,
    tag: str,
    route: str,
    use_case: Callable[..., Awaitable[object]],
    status: int = 200,
    file: type | str | None = None,
    reads_cookie: bool = True,
) -> None:
    """A `body` is JSON and `content` is the body's bytes.

    `file` says what a `File` reply holds: the type of its JSON, or else its media type.
    """
    method, path = route.split()
    types = get_type_hints(use_case, include_extras=True)
    names = inspect.signature(use_case).parameters
    status = 204 if types["return"] is type(None) else status
    REPLY_TYPES[use_case.__name__] = file or types["return"]
    extra: dict[str, Any] = {}
    types["request"] = Request
    if "body" in types:
        body = types["body"]
        types["body"] = Annotated[body, WrapValidator(_with_few_faults)]
    if "content" in types:
        types["content"] = Annotated[bytes, Depends(_content)]
        extra["requestBody"] = {"required": True, "content": {"application/octet-stream": _BINARY}}
    if path.startswith(("/tables/", "/pads/", "/clubs/")):
        extra["security"] = [{"HTTPBearer": []}, {}]  # the use case says when it needs the token

    async def endpoint(request: Request, **given: object) -> Response:
        caller = await caller_of(request, bearer_token(request), reads_cookie=reads_cookie)
        result = await use_case(caller, **given)
        if result is not None:
            await players.confirm(caller)
        return reply(result, status)

    endpoint.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=names[name].default if name in names else inspect.Parameter.empty,
                annotation=kind,
            )
            for name, kind in types.items()
            if name not in ("caller", "return")
        ]
    )
    router.add_api_route(
        path,
        endpoint,
        methods=[method],
        tags=[tag],
        name=use_case.__name__,
        description=inspect.getdoc(use_case),
        status_code=status,
        response_model=None,
        response_class=Response,
        openapi_extra=extra,
    )


def reply(result: object, status: int = 200) -> Response:
    if isinstance(result, File):
        headers = (
            {"Content-Disposition": f'attachment; filename="{result.name}"'} if result.name else {}
        )
        return Response(result.content, status, headers, result.media_type)
    if result is None:
        return Response(status_code=status)
    return Response(to_json(result), status, media_type="application/json")


async def _content(request: Request) -> bytes:
    return await request.body()


def _with_few_faults(data: object, check: ValidatorFunctionWrapHandler) -> object:
    """One is reported. Describing each of thousands would hold up the event loop."""
    try:
        return check(data)
    except ValidationError as error:
        if error.error_count() <= _MOST_FAULTS:
            raise
        raise ValueError(f"{error.error_count()} keys or values are wrong") from None
