"""Encodes JSON on a server."""

from __future__ import annotations

from typing import TypeVar, cast

import orjson

T = TypeVar("T")


def to_json(data: object) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_NON_STR_KEYS)  # a card is a subclass of str


def preencode(part: T, /) -> T:
    """Encodes a part once. The result is good only for putting into what `to_json` is given."""
    # orjson's buffer is far larger than a short text, and a fragment would keep all of it.
    return cast("T", orjson.Fragment(to_json(part).decode()))
