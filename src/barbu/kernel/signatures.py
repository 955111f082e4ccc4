"""What the kernel's portable functions take, as their annotations say."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, get_args

import numpy as np

from barbu.kernel.structs import RULES, STATE, Array


class Buffer(NamedTuple):
    """An array that the caller provides. Only what is written to a result is sure to come back."""

    dtype: np.dtype[Any] | type[np.generic]
    ndim: int = 1
    is_result: bool = False


Rules = Annotated[Array, Buffer(RULES)]
States = Annotated[Array, Buffer(STATE)]
Integers = Annotated[Array, Buffer(np.int64)]
IntegerRows = Annotated[Array, Buffer(np.int64, 2)]


def parameters(function: Callable[..., Any]) -> dict[str, Buffer | None]:
    """Each parameter's buffer, by name. None stands for an integer of 64 bits."""
    hints = inspect.get_annotations(function, eval_str=True)
    return {
        name: None if hint is int else get_args(hint)[1]
        for name, hint in hints.items()
        if name != "return"
    }
