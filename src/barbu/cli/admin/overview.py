"""`barbu admin figures`, `reports` and `dismiss`."""

from __future__ import annotations

import time
from typing import Annotated

import typer

from barbu.cli.admin.common import doing, reading, say, show
from barbu.cli.output import AsJson, DatabaseLocation, print_json, print_table
from barbu.errors import quoted
from barbu.refusals import NotFoundError


def figures(db: DatabaseLocation = None, as_json: AsJson = False) -> None:
    """Show how much the server is used, and how much it stores."""
    from barbu.features.moderation.figures import figures

    with reading(db) as connection:
        found = figures(connection, time.time())
    if as_json:
        print_json(found)
        return
    periods = ("_last_day", "_last_week", "_last_month", "", "_unfinished")
    rows = (
        [kind.capitalize(), *(f"{found[kind + p]:,}" if kind + p in found else "" for p in periods)]
        for kind in ("players", "tables", "pads", "clubs")
    )
    print_table(["", "24 hours", "7 days", "30 days", "In all", "Unfinished"], rows, text_columns=1)
    print(f"\nThe database takes {found['database_bytes'] / 10**6:,.1f} MB.")
    print(
        f"Reports: {found['reports']:,}. Clubs that ask to be listed: {found['clubs_waiting']:,}."
    )
    print(f"Barred addresses: {found['addresses_barred']:,}.")


def reports(db: DatabaseLocation = None, as_json: AsJson = False) -> None:
    """List the names and lines that visitors have reported, the most reported first."""
    from barbu.features.moderation.sql import all_reports

    with reading(db) as connection:
        found = [each._asdict() for each in all_reports(connection)]
    show(found, "Nothing has been reported.", as_json)


def dismiss(
    ids: Annotated[list[str], typer.Argument(metavar="REPORT...", help="Their ids, or `all`.")],
    db: DatabaseLocation = None,
    as_json: AsJson = False,
) -> None:
    """Take reports off the list."""
    from barbu.features.moderation.sql import reports

    with doing(db, "dismissed reports") as connection:
        which = reports.delete() if "all" in ids else reports.delete().where(reports.c.id.in_(ids))
        gone = connection.scalars(which.returning(reports.c.id)).all()
        if unknown := sorted(set(ids) - {*gone, "all"}):
            raise NotFoundError("admin.unknown_report", value=quoted(unknown[0]))
    say(f"Reports dismissed: {len(gone)}.", {"dismissed": gone}, as_json)
