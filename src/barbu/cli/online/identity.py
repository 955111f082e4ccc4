"""Keeps a cookie for each name at each server, by which the same command finds its seat again."""

from __future__ import annotations

import hashlib
import json
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import platformdirs

from barbu.cli.online.link import Link
from barbu.cli.records import writing_to
from barbu.engine.players import name_key

_COOKIE = re.compile(rb"[\w-]{16,200}")


def folder() -> Path:
    return platformdirs.user_data_path("barbu", appauthor=False) / "joined"


@contextmanager
def cookie_file(link: Link, name: str, is_bot: bool) -> Iterator[Path]:
    """Gives the first of this name's files that no running command uses at this table.

    So a second copy of a bot gets a seat of its own, and a stopped one gets its seat back.
    """
    with writing_to(folder()):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    for copy in count():
        who = json.dumps([link.server, name_key(name), is_bot, copy])
        stem = hashlib.sha256(who.encode()).hexdigest()[:24]
        lock = folder() / f"{stem}-{link.table_id}.lock"
        with writing_to(lock):
            lock.touch()
        # SQLite's lock works on every system, and ends with its process however that ends.
        with closing(sqlite3.connect(lock, timeout=0)) as holder:
            if _is_locked_by(holder):
                try:
                    yield folder() / f"{stem}.cookie"
                finally:
                    holder.close()
                    with suppress(OSError):
                        lock.unlink()
                return


def _is_locked_by(holder: sqlite3.Connection) -> bool:
    """A disk that has no locks counts as locked, since only a second copy would need one."""
    try:
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN IMMEDIATE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode != sqlite3.SQLITE_BUSY
    return True


def read_cookie(file: Path) -> str | None:
    with suppress(OSError):
        if _COOKIE.fullmatch(cookie := file.read_bytes().strip()):
            return cookie.decode()
    return None


def write_cookie(file: Path, cookie: str) -> None:
    def private(path: str, flags: int) -> int:
        return os.open(path, flags, 0o600)

    with writing_to(file), open(file, "w", encoding="utf-8", opener=private) as opened:
        opened.write(f"{cookie}\n")
