"""Between JSON and typed values. The server has pydantic and orjson for this; a browser has not."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

from barbu.service.damage import require

T = TypeVar("T")

_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def reply_to_json(reply: object) -> str:
    return json.dumps(reply, default=_fields_of)


def to_json(value: object) -> str:
    """As it is stored: named tuples keep their names, so that they can gain fields."""
    return json.dumps(_plain(value), separators=(",", ":"))


def typed(shape: type[T], data: object) -> T:
    """For use within `decoding`."""
    value: T = _read(shape, data)
    return value


def _fields_of(value: Any) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _plain(value: object) -> object:
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    elif is_dataclass(value):
        value = _fields_of(value)
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def _read(shape: Any, data: Any) -> Any:
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        for part in parts[:-1] if data is not None else ():
            with suppress(ValueError):
                return _read(part, data)
        return _read(parts[-1], data)
    if origin in (Sequence, list, tuple):
        require(isinstance(data, list))
        items = [_read(parts[0], each) for each in data]
        return tuple(items) if origin is tuple else items
    if origin in (Mapping, dict):
        require(isinstance(data, dict))
        return {key: _read(parts[1], each) for key, each in data.items()}
    if origin is Literal:
        require(data in parts)
    elif is_dataclass(shape) or is_typeddict(shape) or hasattr(shape, "_fields"):
        require(
            isinstance(data, dict) and data.keys() >= getattr(shape, "__required_keys__", set())
        )
        return shape(**{key: _read(_hints(shape)[key], each) for key, each in data.items()})
    elif shape not in (Any, object):
        require(type(data) is shape or (shape is float and type(data) is int))
    return data
