"""The queries on contests, and on who has played one at which table."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, replace

from sqlalchemy import Column, Connection, ForeignKey, String, Table, func, select, update

from barbu.features.contests.model import Contest, Entry
from barbu.features.tables.sql.rows import summary_from
from barbu.features.tables.sql.schema import IS_SEATED, events, seats, sittings, tables
from barbu.features.tables.sql.tables import LAST_EVENT
from barbu.refusals import DamagedError
from barbu.service import tokens
from barbu.service.bus import Hook
from barbu.service.damage import decoding
from barbu.service.people import PlayerId
from barbu.service.sql import documents
from barbu.service.sql.documents import documents_table
from barbu.service.sql.people import add_player, hold, player_column
from barbu.service.sql.rows import typed
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

# Each gives players whose names somebody may see in a daily deal, besides their tablemates'.
ACQUAINTED: Hook[Callable[[Connection, PlayerId], Iterable[PlayerId]]] = Hook()

contests = documents_table("contests")

entries = Table(
    "entries",
    metadata,
    Column("contest_id", String, ForeignKey("contests.id"), primary_key=True),
    player_column(primary_key=True, index=True),
    Column("table_id", String, nullable=False),  # the table may be gone
)

# The last move tells the time, since the summary's also changes when a game is taken off a list.
_PLAYED_AT = func.coalesce(
    LAST_EVENT.add_columns(events.c.at).scalar_subquery(), tables.c.summary_at
).label("played_at")
_WITH_TABLES = entries.join(tables, entries.c.table_id == tables.c.id)


def keep(db: Connection, contest: Contest) -> None:
    documents.keep(db, contests, contest.id, asdict(contest))


def find(db: Connection, contest_id: str) -> Contest | None:
    found = documents.find_all(db, contests, [contest_id])
    with decoding("contest", contest_id):
        return typed(Contest, found[contest_id]) if found else None


def rename_setter(db: Connection, contest_id: str, name: str) -> None:
    with suppress(DamagedError):  # nobody is shown a damaged one
        if (contest := find(db, contest_id)) and contest.setter:
            renamed = replace(contest, setter={**contest.setter, "name": name})
            db.execute(
                update(contests).filter_by(id=contest_id), documents.columns(asdict(renamed))
            )


def enter(db: Connection, table_id: str, contest: Contest, player: PlayerId) -> bool:
    """Stores a player's one try and its contest. Gives False if they tried at another table."""
    hold(db, player)
    keep(db, contest)
    row = {"contest_id": contest.id, "player": player, "table_id": table_id}
    db.execute(insert_if_new(db, entries), row)
    return entered_table(db, contest.id, player) == table_id


def merge(db: Connection, old: PlayerId, new: PlayerId) -> None:
    """Of two tries at one contest, the old player's stays among the results, as nobody's."""
    tried = select(entries.alias().c.contest_id).filter_by(player=new)
    add_player(db, nobody := PlayerId(tokens.new_id()), 0)
    twice = update(entries).filter_by(player=old).where(entries.c.contest_id.in_(tried))
    db.execute(twice.values(player=nobody))


def entered_table(db: Connection, contest_id: str, player: PlayerId) -> str | None:
    """Gives the id of the table where the player has tried, even if that table is gone."""
    own = {"contest_id": contest_id, "player": player}
    found: str | None = db.scalar(select(entries.c.table_id).filter_by(**own))
    return found


def finished_and_own(db: Connection, contest_id: str, player: PlayerId) -> list[Entry]:
    """Gives the finished entries and the player's own, the earliest first."""
    own = entered_table(db, contest_id, player)
    query = select(*tables.c["id", "summary", "is_over"], _PLAYED_AT, entries.c.player)
    query = query.select_from(_WITH_TABLES)
    query = query.where(entries.c.contest_id == contest_id, tables.c.is_over | (tables.c.id == own))
    return [
        Entry(
            row.id,
            summary_from(row.id, row.summary),
            row.is_over,
            row.played_at,
            row.id == own,
            row.player,
        )
        for row in db.execute(query.order_by(_PLAYED_AT))
    ]


def players_named(db: Connection, contest_id: str) -> dict[str, PlayerId]:
    """Gives the names that a contest may show, each with a player who has used it."""
    own = (seats.c.table_id == entries.c.table_id) & seats.c.person.is_not(None)
    query = select(seats.c.name, entries.c.player, entries.c.table_id).join(seats, own)
    found = db.execute(query.where(entries.c.contest_id == contest_id)).all()
    setter = contest.setter if (contest := find(db, contest_id)) else None
    return {
        setter["name"] if setter and tokens.challenge_id(table_id) == contest_id else name: player
        for name, player, table_id in found
    }


def acquaintances(db: Connection, player: PlayerId) -> set[PlayerId]:
    """Gives those who have had a seat at a table with the player, or know them otherwise."""
    seated = select(sittings.c.player).join(seats, IS_SEATED)
    own = seated.with_only_columns(sittings.c.table_id).where(sittings.c.player == player)
    tablemates = db.scalars(seated.where(sittings.c.table_id.in_(own.correlate(None))).distinct())
    return set(tablemates).union(*(others(db, player) for others in ACQUAINTED))


def has_finished(db: Connection, contest_id: str, player: PlayerId) -> bool:
    own = entered_table(db, contest_id, player)
    return bool(db.scalar(select(tables.c.is_over).filter_by(id=own)))


def finished_by(db: Connection, player: PlayerId) -> dict[str, float]:
    """Says when the player finished each contest, by its id."""
    query = select(entries.c.contest_id, _PLAYED_AT).select_from(_WITH_TABLES)
    query = query.where(entries.c.player == player, tables.c.is_over)
    return dict(db.execute(query).all())
