"""How the kernel's functions are compiled, and where the result is kept.

In the browser nothing is compiled: `portable` functions call the module that `wasm` builds.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

IN_BROWSER = sys.platform == "emscripten"

if IN_BROWSER:
    from barbu.kernel import browser
else:
    import numba
    import numba.extending

    from barbu.kernel import cache

Function = TypeVar("Function", bound=Callable[..., Any])

PORTABLE: list[Callable[..., None]] = []  # the source of each that has been imported


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """Marks a function that takes Numba's types, and returns a signature and a writer of LLVM."""
    if IN_BROWSER:
        return function
    return cast(Callable[..., Any], numba.extending.intrinsic(function))


def inner(function: Function) -> Function:
    """Marks a function that only compiled code calls. It allocates nothing, and is inlined."""
    if IN_BROWSER:
        return function
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(forceinline=True, error_model="numpy", **options)(function))


def entry(function: Function, **options: bool) -> Function:
    """Marks a function that Python calls. It releases the GIL, and is cached on disk."""
    options |= {"nogil": True, "no_cfunc_wrapper": True}
    compiled = numba.njit(error_model="numpy", **options)(function)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache.folder())
    try:
        compiled.enable_caching()
    except RuntimeError:
        pass  # no folder can be written to, so every start compiles
    finally:
        numba.config.CACHE_DIR = usual
    return cast(Function, compiled)


def portable(function: Function) -> Function:
    """An entry that is in the WebAssembly kernel too. It allocates nothing and returns nothing,
    and each parameter is an `int` or is annotated with a `Buffer`."""
    PORTABLE.append(function)
    if IN_BROWSER:
        return cast(Function, browser.exported(function))
    return entry(function, _nrt=False)
