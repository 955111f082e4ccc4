"""`barbu admin player`."""

from __future__ import annotations

import asyncio
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from barbu.cli.admin.common import IsSure, ask, doing, location_of, opened, reading, say, show
from barbu.cli.output import AsJson, DatabaseLocation
from barbu.errors import printable, quoted
from barbu.refusals import NotFoundError, StorageError

if TYPE_CHECKING:
    from barbu.service.people import Grant

_PAUSE_SECONDS = 0.1  # a server that waits for SQLite's lock looks this often

app = typer.Typer(help="Find, export or delete a player.", no_args_is_help=True)

Player = Annotated[str, typer.Argument(metavar="PLAYER", help="An id from `find`, or a report.")]


@app.command()
def find(name: str, db: DatabaseLocation = None, as_json: AsJson = False) -> None:
    """List the players who have used a name with these letters in it: at most 50."""
    from barbu.features.moderation.figures import find_players

    with reading(db) as connection:
        show(find_players(connection, name), "No player has used that name.", as_json)


@app.command()
def export(
    player: Player,
    file: Annotated[Path, typer.Argument(help="A new file.")],
    db: DatabaseLocation = None,
    as_json: AsJson = False,
) -> None:
    """Write all that is stored of a player, as their own “Export everything” does."""
    from barbu.server.database.privacy import create_privately
    from barbu.service.sql.database import reason_for

    device, shown = _device_of(player, db), printable(str(file))
    if file.exists():
        raise StorageError("admin.file_exists").at("where.file", path=shown)
    try:
        create_privately(file)
        with ExitStack() as on_failure:
            on_failure.callback(file.unlink)  # half an export would pass for a whole one
            with file.open("wb") as written:
                asyncio.run(_export(location_of(db), device, written))
            on_failure.pop_all()
    except OSError as error:
        refusal = StorageError("file.unwritable", reason=reason_for(error))
        raise refusal.at("where.file", path=shown) from None
    with doing(db, "exported a player"):
        say(f"The player is exported to {file}.", {"id": player, "file": str(file)}, as_json)


@app.command()
def delete(
    player: Player, yes: IsSure = False, db: DatabaseLocation = None, as_json: AsJson = False
) -> None:
    """Delete a player, as they could themselves. Their name and their chat go from every game."""
    from barbu.features.players.sql import belongings, players
    from barbu.service.people import Actor

    actor = Actor(_device_of(player, db), None, time.time())
    ask("Delete this player, with their games, for good?", yes)
    with doing(db, "deleted a player") as connection:
        players.begin_deletion(connection, actor)
    with opened(db) as database:
        has_more = True
        while has_more:  # in short writes, so that the server is not kept waiting
            with database.writing() as connection:
                has_more = bool(belongings.erase_more(connection, actor.player))
            time.sleep(_PAUSE_SECONDS)
    say("The player is deleted.", {"id": player}, as_json)


def _device_of(player: str, db: str | None) -> Grant:
    """Gives what stands for that player's cookie."""
    from sqlalchemy import select

    from barbu.service.people import Grant, PlayerId
    from barbu.service.sql.people import players

    with reading(db) as connection:
        if not connection.scalar(select(players.c.id).filter_by(id=player, is_deleted=False)):
            raise NotFoundError("admin.unknown_player", value=quoted(player))
    return Grant(None, "device", PlayerId(player))


async def _export(location: str, device: Grant, file: BinaryIO) -> None:
    from barbu.features.players.use_cases.export import export_player
    from barbu.server.options import Options
    from barbu.server.services import Services
    from barbu.service.app import Caller

    services = Services(location, Options(spare_reviews=False))
    try:
        pieces = (await export_player(Caller(services.app, device))).content
        assert not isinstance(pieces, bytes)
        async for piece in pieces:
            file.write(piece)
    finally:
        await services.close()
