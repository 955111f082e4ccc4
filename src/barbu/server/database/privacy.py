"""A SQLite database holds the hands in play, so only its owner may read it."""

from __future__ import annotations

import logging
import os
import stat
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger("barbu.database")


def create_privately(file: Path) -> None:
    """Makes the file and its folders. SQLite gives `-wal` and `-shm` the same permissions."""
    if not file.exists():
        create_folder_privately(file.parent)
        file.touch(0o600)


def create_folder_privately(folder: Path) -> None:
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir(0o700, exist_ok=True)


def make_private(file: Path) -> None:
    """Closes a file that everybody may read. Access for a group alone was chosen, and stays."""
    if os.name != "posix":
        return
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{file.resolve()}{suffix}")
        try:
            with suppress(FileNotFoundError):
                if (mode := part.stat().st_mode) & stat.S_IRWXO:
                    part.chmod(mode & stat.S_IRWXU)
        except OSError as error:
            logger.warning("%s is open to other users (%s)", part, error.strerror)
