"""The queries on a player's list of games, and on the copies of those finished on a device."""

from __future__ import annotations

from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Float,
    Integer,
    Row,
    Table,
    Text,
    case,
    cast,
    func,
    literal,
    null,
    select,
    union_all,
    update,
)

from barbu.features.pads.sql import pads as stored_pads
from barbu.features.pads.sql.pads import listed_by, pads, pens
from barbu.features.pads.store import StoredPad
from barbu.features.players.protocol import Listed, ListedPad, ListedTable
from barbu.features.progress import sql as progress
from barbu.features.tables.sql import tables as stored_tables
from barbu.features.tables.sql.rows import summary_from
from barbu.features.tables.sql.schema import IS_SEATED, LISTED, seats, sittings, tables
from barbu.features.tables.store import TableToCreate
from barbu.service.people import Actor, Pen, PlayerId, Sitting
from barbu.service.protocol import PadSummary
from barbu.service.sql.rows import if_sound

# These are listed for a game that cannot be read.
_NO_PAD = PadSummary(rules_name={}, players=[], deals_done=0, deal_count=0, winners=[])
_NO_TABLE: Any = dict(_NO_PAD, rules="", people=[], occasion=None, is_waiting=False, totals=[])


def listed(
    db: Connection, actor: Actor, is_over: bool, skip: int = 0, most: int | None = None
) -> list[ListedTable | ListedPad]:
    """Gives the player's tables and pads, but no practice. Their tokens work once `actor` is kept.

    Those that wait for the player come first, by their deadlines, and then the latest.
    """
    player, is_own_turn = actor.player, tables.c.turn == seats.c.seat
    at_tables = select(
        *tables.c["id", "summary", "origin"],
        *seats.c["person", "seat"],
        case((is_own_turn, 1), else_=0).label("is_own_turn"),
        case((is_own_turn, tables.c.due_at)).label("due_at"),
        tables.c.summary_at.label("played_at"),
    ).where(sittings.c.player == player, tables.c.is_over == is_over, ~tables.c.is_practice)
    on_pads = select(
        *pads.c["id", "summary", "origin"],
        pens.c.person,
        cast(null(), Integer),
        literal(0),
        cast(null(), Float),
        pads.c.changed_at,
    ).where(listed_by(player), pads.c.is_over == is_over)
    both = union_all(at_tables.select_from(LISTED), on_pads.join_from(pens, pads)).subquery()
    order = both.c.is_own_turn.desc(), both.c.due_at.nulls_last(), both.c.played_at.desc()
    found = db.execute(select(both).order_by(*order, both.c.id).offset(skip).limit(most))
    return [_listed(row, actor.token_for(row.person)) for row in found]


def _listed(row: Row[Any], token: str) -> ListedTable | ListedPad:
    game = Listed(
        id=row.id, token=token, played_at=row.played_at, origin=row.origin, is_damaged=False
    )
    if row.seat is None:
        pad = if_sound(PadSummary, row.summary, "pad", row.id)
        return {**(pad or _NO_PAD), **game, "is_damaged": not pad}
    table = summary_from(row.id, row.summary, row.seat)
    return {
        **(table or _NO_TABLE),
        **game,
        "is_damaged": not table,
        "seat": row.seat,
        "is_own_turn": bool(row.is_own_turn),
        "due_at": row.due_at,
    }


def relist_table(db: Connection, table_id: str, player: PlayerId, preferred: int) -> Sitting | None:
    """Lists the table by a seat of the player's, and gives that seat's sitting as it was."""
    stored_tables.lock(db, [table_id])
    own = select(*sittings.c[Sitting._fields]).filter_by(table_id=table_id, player=player)
    order = sittings.c.is_listed.desc(), seats.c.seat != preferred, seats.c.seat
    row = db.execute(own.join(seats, IS_SEATED).order_by(*order)).first()
    if row and not row.is_listed:
        sitting = update(sittings).filter_by(table_id=table_id, person=row.person)
        db.execute(sitting.values(is_listed=True))
        stored_tables.raise_revs(db, [table_id])
        progress.queue(db, player)
    return Sitting._make(row) if row else None


def relist_pad(db: Connection, pad_id: str, player: PlayerId) -> Pen | None:
    """Lists the pad by a pen of the player's, and gives that pen as it was."""
    own = select(*pens.c[Pen._fields]).filter_by(pad_id=pad_id, player=player)
    row = db.execute(own.order_by(pens.c.is_listed.desc(), pens.c.is_keeper.desc())).first()
    if pen := row and Pen._make(row):
        stored_pads.list_by(db, pad_id, pen)
    return pen or None


def bytes_of(db: Connection, player: PlayerId) -> int:
    """Says how much room the tables and pads on the player's list take."""
    pad_bytes = func.length(cast(pads.c.rules, Text)) + func.length(cast(pads.c.rows, Text))
    sums = (
        select(func.sum(tables.c.size)).select_from(LISTED).where(sittings.c.player == player),
        select(func.sum(pad_bytes)).join(pens).where(listed_by(player)),
    )
    return sum(db.scalar(each) or 0 for each in sums)


def copied_table(db: Connection, player: PlayerId, origin: str) -> str | None:
    return _copy(db, tables, sittings.c.table_id, player, origin)


def keep_table_copy(db: Connection, new: TableToCreate, origin: str) -> None:
    if stored_tables.create(db, new):
        db.execute(update(tables).filter_by(id=new.id).values(origin=origin))
        progress.queue_table(db, new.id)


def keep_pad_copy(db: Connection, pad: StoredPad, pen: Pen, origin: str) -> str:
    """Stores the pad unless a later version is there, and gives its id.

    That is another id if the pad first came from a device that has been linked since.
    """
    pad = pad._replace(id=_copy(db, pads, pens.c.pad_id, pen.player, origin) or pad.id)
    stored_pads.keep_copy(db, pad, pen, origin)
    return pad.id


def _copy(
    db: Connection, games: Table, place: Column[str], player: PlayerId, origin: str
) -> str | None:
    query = select(games.c.id).join_from(place.table, games).where(games.c.origin == origin)
    found: str | None = db.scalar(
        query.where(place.table.c.player == player, place.table.c.is_listed)
    )
    return found
