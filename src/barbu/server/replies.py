"""JSON, for replies and sockets. A part that many readers get can be encoded once."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

import orjson
from fastapi.encoders import jsonable_encoder
from fastapi.responses import JSONResponse


def to_json(data: Any) -> bytes:
    # Keys that are cards are of a subclass of str.
    return orjson.dumps(data, jsonable_encoder, orjson.OPT_NON_STR_KEYS)


def to_text(data: Any) -> str:
    return to_json(data).decode()


def encoded(data: Any) -> orjson.Fragment:
    # orjson's buffer is far larger than a short text, and a fragment would keep all of it.
    return orjson.Fragment(to_text(data))


class Reply(JSONResponse):
    def render(self, content: Any) -> bytes:
        return to_json(content)


async def worked_out(content: Callable[[], Any]) -> Reply:
    """Made and encoded off the event loop, for a reply whose size a user controls."""
    return await asyncio.to_thread(lambda: Reply(content()))
