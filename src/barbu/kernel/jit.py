"""How the kernel's functions are compiled, and where the result is kept."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending

from barbu.kernel import cache

Function = TypeVar("Function", bound=Callable[..., Any])


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """For functions that take Numba's types, and return a signature and a writer of LLVM code."""
    return cast(Callable[..., Any], numba.extending.intrinsic(function))


def inner(function: Function) -> Function:
    """For functions that only compiled code calls. They allocate nothing, and are inlined."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(forceinline=True, error_model="numpy", **options)(function))


def entry(function: Function) -> Function:
    """For functions that Python calls. They release the GIL, and are cached on disk."""
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache.folder())
    try:
        compiled.enable_caching()
    except RuntimeError:
        pass  # no folder can be written to, so every start compiles
    finally:
        numba.config.CACHE_DIR = usual
    return cast(Function, compiled)
