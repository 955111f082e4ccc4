"""Turns typed values into JSON and back. A browser has neither pydantic nor orjson."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import fields
from typing import Any, get_origin

from cattrs import Converter
from cattrs.cols import (
    is_namedtuple,
    is_sequence,
    list_structure_factory,
    namedtuple_dict_structure_factory,
    namedtuple_dict_unstructure_factory,
)

from barbu.service.damage import require

converter = Converter(forbid_extra_keys=True, detailed_validation=False)
typed = converter.structure  # raises on data of another shape, so call it within `decoding`


def to_json(value: object) -> str:
    """Writes a value as it is stored."""
    return json.dumps(converter.unstructure(value), separators=(",", ":"))


def reply_to_json(reply: object) -> str:
    """Writes a reply as the server would."""
    return json.dumps(reply, default=lambda o: {f.name: getattr(o, f.name) for f in fields(o)})


# By itself, cattrs would hide damage: it makes a number of "3", and a list of any text.
def _scalar(data: object, kind: type) -> object:
    require(type(data) is kind or (kind is float and type(data) is int))
    return data


@converter.register_structure_hook_factory(is_sequence)
def _array(shape: type) -> Callable[[object, type], object]:
    read_items = list_structure_factory(shape, converter)
    container = tuple if get_origin(shape) is tuple else list

    def read(data: Any, _: type) -> object:
        require(isinstance(data, list))
        return container(read_items(data, shape))

    return read


converter.register_structure_hook_func(lambda shape: shape is object, lambda data, _: data)
converter.register_unstructure_hook_func(lambda shape: shape is object, converter.unstructure)
for _kind in (str, int, float, bool):
    converter.register_structure_hook(_kind, _scalar)

# A named tuple is stored with its names, so that it can gain fields.
converter.register_unstructure_hook_factory(is_namedtuple, namedtuple_dict_unstructure_factory)
converter.register_structure_hook_factory(
    is_namedtuple, lambda shape: namedtuple_dict_structure_factory(shape, converter, False, True)
)
