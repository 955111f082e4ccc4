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


@cache
def folder() -> Path:
    """Named after all the kernel's source: Numba would miss a change in a function's callees."""
    digest = hashlib.sha256(f"{__file__} {sys.version} {version('numba')}".encode())
    for path in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(path.read_bytes() + str(path.stat().st_mtime).encode())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("barbu", False)
    return Path(root, f"kernel-{digest.hexdigest()[:12]}")


def is_filled() -> bool:
    return os.path.exists(folder() / "filled")  # noqa: PTH110 - Path.exists raises if forbidden


def mark_filled() -> None:
    with suppress(OSError):
        (folder() / "filled").touch()
