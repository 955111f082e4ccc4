"""Builds the kernel as a WebAssembly module, for the browser. This file is light to import."""

from __future__ import annotations

import uuid
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from barbu.kernel import cache
from barbu.kernel.loading import no_kernel, run_apart


def webassembly() -> bytes:
    """Gives the module from the cache, or else compiles it in another process. Raises `BotError`.

    On Pyodide, `kernel/browser.py` looks for these bytes in `kernel.wasm`, beside itself.
    """
    if not find_spec("numba"):
        raise no_kernel("No module named 'numba'")
    path = cache.folder() / "kernel.wasm"
    with suppress(OSError):
        return path.read_bytes()
    compiler = run_apart("barbu.kernel.wasm.compiler")
    if compiler.returncode:
        said = compiler.stderr.decode(errors="backslashreplace").strip().splitlines()
        raise no_kernel(said[-1] if said else f"exit status {compiler.returncode}")
    _keep(path, compiler.stdout)
    return compiler.stdout


def _keep(path: Path, module: bytes) -> None:
    """Stores the module whole or not at all, since others may be reading. A failure is ignored."""
    draft = path.with_name(f"{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(module)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
