"""The backups that Barbu makes unasked: on a schedule, and before an upgrade.

Their names say when they were made, so a folder needs no other record. Files with other names,
such as those of `barbu backup`, are never touched.
"""

from __future__ import annotations

import errno
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from barbu.errors import printable
from barbu.refusals import StorageError
from barbu.server.database.copying import bytes_to_copy, write_copy, writing_to
from barbu.server.database.engines import default_location, sqlite_path
from barbu.server.database.privacy import create_folder_privately, create_privately

_TIME = "%Y-%m-%d-%H%M%SZ"
_SCHEDULED = "barbu-scheduled"
_UPGRADES_KEPT = 3  # so that a service whose upgrade fails at each restart does not fill the disk
_SLACK_SECONDS = 60  # by which the clocks of two processes may differ
_SPARE_BYTES = 50 * 10**6  # left free for the games, which may be on the same disk


class Backup(NamedTuple):
    made_at: float
    file: Path


@dataclass(frozen=True, slots=True)
class Schedule:
    folder: Path
    hours: float = 24
    kept: int = 14

    def require_folder(self) -> None:
        """Refuses a folder that could never be used. A full disk may pass, so it is let be."""
        with writing_to(self.folder):
            if self.folder.is_file():
                raise NotADirectoryError(os.strerror(errno.ENOTDIR))
            try:
                create_folder_privately(self.folder)
            except OSError as error:
                if error.errno in (errno.ENOSPC, errno.EDQUOT):
                    return
                raise
            if not os.access(self.folder, os.R_OK | os.W_OK | os.X_OK):
                raise PermissionError(os.strerror(errno.EACCES))

    def latest(self, now: float) -> Backup | None:
        found = _backups(self.folder, _SCHEDULED, now)
        return found[-1] if found and not _is_ahead(found[-1], now) else None

    def is_due(self, now: float) -> bool:
        latest = self.latest(now)
        return latest is None or now >= latest.made_at + self.hours * 3600

    def back_up(self, location: str, now: float) -> Path | None:
        """Makes the backup that is due, or gives None if another process has it in hand."""
        with writing_to(self.folder), _lock(self.folder / ".barbu-lock") as is_ours:
            if not is_ours or not self.is_due(now):
                return None
            file = self.folder / f"{_SCHEDULED}-{_written(now)}.sqlite"
            _copy(location, file, self.folder / ".barbu-draft", is_checked=True)
            _keep_latest(self.kept, _backups(self.folder, _SCHEDULED, now))
        return file


def back_up_before_upgrade(location: str, revision: str, folder: Path | None) -> Path:
    """Its caller holds the migration's lock. Damage is copied as it is, and stops no upgrade."""
    beside = sqlite_path(location) or Path(default_location()).with_name("postgresql.sqlite")
    folder, kind = (folder or beside.parent).absolute(), f"{beside.stem}-before-upgrade"
    now = datetime.now(UTC).timestamp()
    file = folder / f"{kind}-{revision}-{_written(now)}.sqlite"
    try:
        with writing_to(folder):
            create_folder_privately(folder)
            _copy(location, file, folder / f".{kind}-draft", is_checked=False)
            _keep_latest(_UPGRADES_KEPT, _backups(folder, re.escape(kind) + r"-\d{4}", now))
    except StorageError as error:
        refusal = StorageError("storage.not_upgraded", cause=error.describe())
        raise refusal from None
    return file


def _copy(location: str, file: Path, drafts: Path, *, is_checked: bool) -> None:
    shutil.rmtree(drafts, ignore_errors=True)  # of a process that was killed
    needed, free = bytes_to_copy(location) + _SPARE_BYTES, shutil.disk_usage(file.parent).free
    if free < needed:
        refusal = StorageError("storage.no_space", needed=needed // 10**6, free=free // 10**6)
        raise refusal.at("where.file", path=printable(str(file.parent)))
    try:
        write_copy(location, file, drafts / "backup", is_checked=is_checked)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def _written(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime(_TIME)


def _is_ahead(backup: Backup, now: float) -> bool:
    return backup.made_at > now + _SLACK_SECONDS


def _backups(folder: Path, kind: str, now: float) -> list[Backup]:
    """Lists them from the oldest. Those that a wrong clock has dated ahead count as the oldest."""
    found = []
    with suppress(OSError):
        for file in folder.iterdir():
            if named := re.fullmatch(rf"{kind}-(.+)\.sqlite", file.name):
                with suppress(ValueError):
                    made_at = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC)
                    found.append(Backup(made_at.timestamp(), file))
    return sorted(found, key=lambda each: (not _is_ahead(each, now), each))


def _keep_latest(count: int, backups: list[Backup]) -> None:
    for old in backups[:-count]:
        old.file.unlink(missing_ok=True)


@contextmanager
def _lock(file: Path) -> Iterator[bool]:
    """Says whether it got the lock. SQLite's works on every system, and ends with its process."""
    create_privately(file)
    with closing(sqlite3.connect(file, timeout=0)) as holder:
        try:
            holder.execute("PRAGMA journal_mode=OFF")
            holder.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        yield holder.in_transaction
