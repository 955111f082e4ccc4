"""`barbu admin club`."""

from __future__ import annotations

import sys
from typing import Annotated, Any

import typer

from barbu.cli.admin.common import IsSure, ask, doing, id_in, reading, say, show
from barbu.cli.output import AsJson, DatabaseLocation
from barbu.engine.players import name_key, read_name
from barbu.refusals import ConflictError, RequestError
from barbu.rules.fields import Field

app = typer.Typer(help="List, approve, unlist, rename or delete clubs.", no_args_is_help=True)

ClubId = Annotated[str, typer.Argument(metavar="CLUB", help="Its id, or the link to its page.")]


@app.command("list")
def list_clubs(
    name: Annotated[str, typer.Argument(help="Only those with these letters in their name.")] = "",
    db: DatabaseLocation = None,
    as_json: AsJson = False,
) -> None:
    """List the clubs, first those that ask to be on the home page."""
    from sqlalchemy import func, select

    from barbu.features.clubs.sql.schema import clubs, members

    size = select(func.count()).where(members.c.club_id == clubs.c.id, ~members.c.is_removed)
    query = select(clubs, size.scalar_subquery().label("size")).order_by(clubs.c.played_at.desc())
    with reading(db) as connection:
        found: list[dict[str, Any]] = [
            {"id": row.id, "name": row.name, "listing": _listing(row), "members": row.size}
            | {"played_at": row.played_at}
            for row in connection.execute(query)
            if name_key(name) in name_key(row.name)
        ]
    show(sorted(found, key=lambda club: club["listing"] != "waiting"), "No club is found.", as_json)


@app.command()
def approve(
    club: ClubId,
    name: Annotated[
        str | None, typer.Option(help="The name that you have read. It refuses any other.")
    ] = None,
    db: DatabaseLocation = None,
    as_json: AsJson = False,
) -> None:
    """Put a club that asks for it on every visitor's home page. At a terminal, it asks first."""
    from barbu.features.clubs.sql import clubs

    # Its organiser may have renamed it since the owner read the list.
    if name is None and sys.stdin.isatty():
        with reading(db) as connection:
            name = clubs.load(connection, id_in(club)).name
        ask(f"Show “{name}” on every visitor's home page?", is_sure=False)
    with doing(db, "approved a club") as connection:
        found = clubs.locked(connection, id_in(club))
        if not found.is_listed:
            raise ConflictError("admin.not_asked", name=found.name)
        if name not in (None, found.name):
            raise ConflictError("admin.other_name", name=found.name)
        clubs.keep(connection, found._replace(approved_name=found.name))
    say(f"“{found.name}” is listed.", {"id": found.id, "name": found.name}, as_json)


@app.command()
def unlist(club: ClubId, db: DatabaseLocation = None, as_json: AsJson = False) -> None:
    """Take a club off the home page, or turn down its request. It may ask again."""
    from barbu.features.clubs.sql import clubs

    with doing(db, "unlisted a club") as connection:
        found = clubs.locked(connection, id_in(club))
        clubs.keep(connection, found._replace(is_listed=False, approved_name=""))
    say(f"“{found.name}” is not listed.", {"id": found.id, "name": found.name}, as_json)


@app.command()
def rename(club: ClubId, name: str, db: DatabaseLocation = None, as_json: AsJson = False) -> None:
    """Give a club another name. If it is listed, it stays so."""
    from barbu.features.clubs.sql import clubs
    from barbu.features.clubs.use_cases.clubs import NAME_LENGTH

    name = read_name(Field(name, "name", RequestError), NAME_LENGTH)
    with doing(db, "renamed a club") as connection:
        found = clubs.locked(connection, id_in(club))
        approved = name if found.is_approved else ""
        clubs.keep(connection, found._replace(name=name, approved_name=approved))
    say(f"“{found.name}” is now “{name}”.", {"id": found.id, "name": name}, as_json)


@app.command()
def delete(
    club: ClubId, yes: IsSure = False, db: DatabaseLocation = None, as_json: AsJson = False
) -> None:
    """Delete a club with its members and standings."""
    from barbu.features.clubs.sql import clubs

    with reading(db) as connection:
        found = clubs.load(connection, id_in(club))
    ask(f"Delete “{found.name}” and its standings for good?", yes)
    with doing(db, "deleted a club") as connection:
        clubs.remove(connection, clubs.locked(connection, found.id).id)
    say(f"“{found.name}” is deleted.", {"id": found.id, "name": found.name}, as_json)


def _listing(club: Any) -> str:
    if not club.is_listed:
        return "unlisted"
    return "listed" if club.approved_name == club.name else "waiting"
