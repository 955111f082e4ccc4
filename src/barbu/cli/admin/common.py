"""What the commands of `barbu admin` share."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barbu.cli.output import print_json, print_table
from barbu.errors import BarbuError, printable

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from barbu.service.sql.database import Database

IsSure = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def location_of(given: str | None) -> str:
    """Gives the database's location, once it is known to be one that this version has served.

    Opening any other would make a new one, or migrate it under a server that is still running.
    """
    from barbu.refusals import StorageError
    from barbu.server.database.engines import default_location, engine_for, opening, sqlite_path
    from barbu.server.database.opening import REVISION
    from barbu.server.database.revisions import revision_of
    from barbu.service.sql.database import Database

    location = default_location() if given is None else given
    with opening(location):
        if (path := sqlite_path(location)) and not path.is_file():
            raise StorageError("file.missing")
        with closing(Database(engine_for(location))) as database, database.engine.begin() as db:
            if revision_of(db) != REVISION:
                raise StorageError("admin.not_served")
    return location


@contextmanager
def opened(given: str | None) -> Iterator[Database]:
    from barbu import features
    from barbu.server.database.opening import open_database

    features.load(features.FEATURES)  # their hooks and tables are part of any change
    with closing(open_database(location_of(given))) as database:
        yield database


@contextmanager
def reading(given: str | None) -> Iterator[Connection]:
    with opened(given) as database, database.reading() as db:
        yield db


@contextmanager
def doing(given: str | None, action: str) -> Iterator[Connection]:
    """Opens a write, of which the server's log will say `action`."""
    from barbu.features.moderation.sql import note

    with opened(given) as database, database.writing() as db:
        yield db
        note(db, action)


def id_in(given: str) -> str:
    """Takes an id, or a link to its page."""
    path = given.strip().partition("#")[0].partition("?")[0].split("/")
    return path[4] if "://" in given and len(path) > 4 else given.strip()


def ask(question: str, is_sure: bool) -> None:
    if not is_sure and not sys.stdin.isatty():
        raise BarbuError("admin.needs_yes")
    if not is_sure:
        typer.confirm(printable(question), abort=True, err=True)


def say(sentence: str, facts: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        print_json(facts)
    else:
        print(printable(sentence))


def show(rows: Sequence[Mapping[str, Any]], if_none: str, as_json: bool) -> None:
    if as_json:
        print_json(rows)
    elif rows:
        headings = [key.removesuffix("_at").replace("_", " ").capitalize() for key in rows[0]]
        cells = ([_cell(key, value) for key, value in row.items()] for row in rows)
        print_table(headings, cells, text_columns=len(headings), width_in_a_pipe=1000)
    else:
        print(if_none)


def moment(at: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(at))


def _cell(key: str, value: Any) -> str:
    if key.endswith("_at"):
        return moment(value) if value else ""
    return printable(
        ", ".join(value) if isinstance(value, list) else str(value if value is not None else "")
    )
