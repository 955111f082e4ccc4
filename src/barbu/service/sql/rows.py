"""Reads JSON columns as typed values. A value of another shape counts as damaged."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from barbu.refusals import DamagedError
from barbu.service.damage import decoding, require

T = TypeVar("T")


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def read_json(text: str | bytes) -> Any:
    """Parses a column. Bad JSON comes back as a string, so that it fails no query of many rows."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text if isinstance(text, str) else text.decode(errors="backslashreplace")


def typed(shape: type[T], data: object, *, strict: bool = False) -> T:
    """Checks an object against a type. Call it within `decoding`."""
    require(isinstance(data, dict))
    value: T = adapter(shape).validate_python(data, strict=strict)
    return value


def if_sound(shape: type[T], data: object, kind: str, row_id: str) -> T | None:
    """Checks an object against a type, and gives None if it is damaged."""
    with suppress(DamagedError), decoding(kind, row_id):
        return typed(shape, data, strict=True)
    return None
