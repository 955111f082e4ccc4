"""`barbu backup` and `barbu restore`."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from barbu.cli.output import AsJson, DatabaseLocation, print_json
from barbu.errors import printable
from barbu.locales import Translator


def backup(
    file: Annotated[
        str, typer.Argument(help="A new file; or a folder, which is made if it ends in a slash.")
    ] = "./",
    db: DatabaseLocation = None,
    as_json: AsJson = False,
) -> None:
    """Write a consistent copy of all games, even while the server runs."""
    from barbu.server.database.backup import back_up
    from barbu.server.database.engines import default_location

    path = Path(file).expanduser()
    if path.is_dir() or file.endswith(("/", os.sep)):
        path /= time.strftime("barbu-%Y-%m-%d-%H%M%S.sqlite")
        with suppress(OSError):  # writing the file then fails, and says why
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
    count = back_up(default_location() if db is None else db, path)
    _report("cli.backed_up", path, count, as_json)


def restore(
    file: Annotated[Path, typer.Argument(help="What `barbu backup` wrote.")],
    db: DatabaseLocation = None,
    as_json: AsJson = False,
) -> None:
    """Copy a backup into an empty database, SQLite or PostgreSQL."""
    from barbu.server.database.backup import restore
    from barbu.server.database.engines import default_location

    _report("cli.restored", file, restore(file, default_location() if db is None else db), as_json)


def _report(code: str, file: Path, count: int, as_json: bool) -> None:
    if as_json:
        print_json({"file": str(file), "games": count})
    else:
        print(Translator()(code, path=printable(str(file)), count=count))
