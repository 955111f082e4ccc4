"""JSON, for replies and sockets."""

from __future__ import annotations

from typing import TypeVar, cast

import orjson

T = TypeVar("T")


def to_json(data: object) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_NON_STR_KEYS)  # a card is a subclass of str


def preencode(part: T, /) -> T:
    """Encodes it once. It must then be left alone, until `to_json` puts it into a reply."""
    # orjson's buffer is far larger than a short text, and a fragment would keep all of it.
    return cast("T", orjson.Fragment(to_json(part).decode()))
