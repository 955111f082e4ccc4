"""`barbu admin table` and `barbu admin pad`."""

from __future__ import annotations

from typing import Annotated

import typer

from barbu.cli.admin.common import IsSure, ask, doing, id_in, reading, say
from barbu.cli.output import AsJson, DatabaseLocation
from barbu.refusals import NotFoundError

tables = typer.Typer(help="Close a table.", no_args_is_help=True)
pads = typer.Typer(help="Delete a score pad.", no_args_is_help=True)


@tables.command()
def close(
    table: Annotated[str, typer.Argument(help="Its id, its code, or the link to it.")],
    yes: IsSure = False,
    db: DatabaseLocation = None,
    as_json: AsJson = False,
) -> None:
    """Delete a table with its game and its chat. Whoever is at it is told within seconds."""
    from barbu.features.tables.sql import tables as stored
    from barbu.service.sql import codes

    with reading(db) as connection:
        coded = codes.find(connection, table.replace(" ", ""))
        table_id = coded.id if coded else id_in(table)
        if not stored.versions(connection, [table_id]):
            raise NotFoundError("table.unknown")
    ask("Close this table, and delete its game for good?", yes)
    with doing(db, "closed a table") as connection:
        stored.lock(connection, [table_id])
        stored.remove(connection, [table_id])
    say("The table is closed.", {"id": table_id}, as_json)


@pads.command()
def delete(
    pad: Annotated[str, typer.Argument(help="Its id, or the link to it.")],
    yes: IsSure = False,
    db: DatabaseLocation = None,
    as_json: AsJson = False,
) -> None:
    """Delete a score pad."""
    from barbu.features.pads.sql import pads as stored

    with reading(db) as connection:
        if not stored.revisions(connection, [pad_id := id_in(pad)]):
            raise NotFoundError("pad.unknown")
    ask("Delete this pad for good?", yes)
    with doing(db, "deleted a pad") as connection:
        stored.remove(connection, [pad_id])
    say("The pad is deleted.", {"id": pad_id}, as_json)
