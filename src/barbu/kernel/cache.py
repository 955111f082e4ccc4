"""Where compiled code is kept: with the user, since the install itself may be read-only."""

from __future__ import annotations

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

_PROCESSOR_SETTINGS = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")


@cache
def folder() -> Path:
    """A folder named after all the kernel's source: Numba would miss a change in a callee."""
    digest = hashlib.sha256(f"{__file__} {sys.version} {version('numba')}".encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes() + str(path.stat().st_mtime).encode())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("barbu", False)
    return Path(root, f"kernel-{digest.hexdigest()[:12]}")


def is_filled() -> bool:
    try:
        return _marker().exists()
    except (ImportError, OSError):  # loading the kernel will say what is wrong
        return False


def mark_filled() -> None:
    with suppress(OSError):
        _marker().touch()


def _marker() -> Path:
    """The file that marks the cache as filled for this processor. Machines may share a folder."""
    return folder() / f"filled-{hashlib.sha256(_processor().encode()).hexdigest()[:12]}"


def _processor() -> str:
    # Numba asks LLVM too. This is a small part of importing Numba, which comes next anyway.
    import llvmlite.binding as llvm

    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on every system
        features = ""
    overrides = [os.environ.get(name) for name in _PROCESSOR_SETTINGS]
    return f"{llvm.get_process_triple()} {llvm.get_host_cpu_name()} {features} {overrides}"
