"""The kernel as a WebAssembly module, for the browser. Light to import."""

from __future__ import annotations

import uuid
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from barbu.kernel import cache
from barbu.kernel.loading import no_kernel, run_apart


def webassembly() -> bytes:
    """From the cache, or else compiled in another process. Raises `BotError`.

    On Pyodide, `loading.load` looks for these bytes in `kernel.wasm`, beside this file.
    """
    if not find_spec("numba"):
        raise no_kernel("No module named 'numba'")
    path = cache.folder() / "kernel.wasm"
    with suppress(OSError):
        return path.read_bytes()
    compiler = run_apart("barbu.kernel.wasm_compiler")
    if compiler.returncode:
        said = compiler.stderr.decode(errors="replace").strip().splitlines()
        raise no_kernel(said[-1] if said else f"exit status {compiler.returncode}")
    _keep(path, compiler.stdout)
    return compiler.stdout


def _keep(path: Path, module: bytes) -> None:
    """Whole or not at all, since others may be reading; not at all in a read-only folder."""
    draft = path.with_name(f"{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(module)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
