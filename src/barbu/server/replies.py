"""JSON, for replies and sockets. A part that many readers get can be encoded once."""

from __future__ import annotations

from typing import Any

import orjson
from fastapi.responses import JSONResponse


def to_json(data: Any) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_NON_STR_KEYS)  # a card is a subclass of str


def encoded(data: Any) -> orjson.Fragment:
    # orjson's buffer is far larger than a short text, and a fragment would keep all of it.
    return orjson.Fragment(to_json(data).decode())


class Reply(JSONResponse):
    def render(self, content: Any) -> bytes:
        return to_json(content)
