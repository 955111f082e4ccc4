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

from barbu.features.pads import sql as stored_pads
from barbu.features.pads.sql import pads, pens
from barbu.features.pads.store import StoredPad, Writer
from barbu.features.players.protocol import Listed, ListedPad, ListedTable
from barbu.features.progress import sql as progress
from barbu.features.tables.model.room import Seat
from barbu.features.tables.sql import tables as stored_tables
from barbu.features.tables.sql.rows import summary_from
from barbu.features.tables.sql.schema import seats, tables
from barbu.features.tables.store import TableToCreate
from barbu.service import tokens
from barbu.service.protocol import PadSummary
from barbu.service.sql.rows import if_sound

# These are listed for a game that cannot be read.
_NO_PAD = PadSummary(rules_name={}, players=[], deals_done=0, deal_count=0, winners=[])
_NO_TABLE: Any = dict(_NO_PAD, rules="", people=[], occasion=None, is_waiting=False, totals=[])


def listed(
    db: Connection, key: str | None, is_over: bool, skip: int = 0, most: int | None = None
) -> list[ListedTable | ListedPad]:
    """Gives the player's tables and pads, but no practice.

    Those that wait for the player come first, by their deadlines, and then the latest.
    """
    device_hash = tokens.fingerprint(key or "")
    is_own_turn = tables.c.turn == seats.c.seat
    at_tables = select(
        *tables.c["id", "summary", "origin"],
        *seats.c["ticket", "seat"],
        case((is_own_turn, 1), else_=0).label("is_own_turn"),
        case((is_own_turn, tables.c.due_at)).label("due_at"),
        tables.c.summary_at.label("played_at"),
    ).where(seats.c.device_hash == device_hash, tables.c.is_over == is_over, ~tables.c.is_practice)
    on_pads = select(
        *pads.c["id", "summary", "origin"],
        pens.c.ticket,
        cast(null(), Integer),
        literal(0),
        cast(null(), Float),
        pads.c.changed_at,
    ).where(pens.c.device_hash == device_hash, pads.c.is_over == is_over)
    both = union_all(at_tables.join_from(seats, tables), on_pads.join_from(pens, pads)).subquery()
    order = both.c.is_own_turn.desc(), both.c.due_at.nulls_last(), both.c.played_at.desc()
    found = db.execute(select(both).order_by(*order, both.c.id).offset(skip).limit(most))
    return [_listed(row, tokens.token_for(key, row.ticket)) for row in found]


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


def relist_table(db: Connection, table_id: str, key: str, preferred: int) -> Seat | None:
    """Lists the table by a seat whose token comes from that key, and gives the seat as it was."""
    stored_tables.lock(db, [table_id])
    player, query = tokens.fingerprint(key), select(seats.c.seat, *seats.c[Seat._fields])
    found = db.execute(query.filter_by(table_id=table_id).order_by(seats.c.seat))
    own = [row for row in found if tokens.gives(key, row.ticket, row.token_hash)]
    if not own:
        return None
    row = max(own, key=lambda each: (each.device_hash == player, each.seat == preferred))
    if row.device_hash != player:
        seat = update(seats).filter_by(table_id=table_id, seat=row.seat)
        db.execute(seat.values(device_hash=player))
        stored_tables.raise_revs(db, [table_id])
        progress.queue(db, player)
    return Seat._make(row[1:])


def relist_pad(db: Connection, pad_id: str, key: str) -> Writer | None:
    """Lists the pad by a pen whose token comes from that key, and gives the pen as it was."""
    player, query = tokens.fingerprint(key), select(*pens.c[Writer._fields])
    own = [
        pen
        for pen in map(Writer._make, db.execute(query.filter_by(pad_id=pad_id).with_for_update()))
        if pen.device_hash == player or tokens.gives(key, pen.ticket, pen.token_hash)
    ]
    pen = max(own, key=lambda each: (each.device_hash == player, each.is_keeper), default=None)
    if pen:
        row = update(pens).filter_by(pad_id=pad_id, token_hash=pen.token_hash)
        db.execute(row.values(device_hash=player))
    return pen


def bytes_of(db: Connection, device_hash: str) -> int:
    """Says how much room the tables and pads on the player's list take."""
    pad_bytes = func.length(cast(pads.c.rules, Text)) + func.length(cast(pads.c.rows, Text))
    sums = (
        select(func.sum(tables.c.size)).join(seats).where(seats.c.device_hash == device_hash),
        select(func.sum(pad_bytes)).join(pens).where(pens.c.device_hash == device_hash),
    )
    return sum(db.scalar(each) or 0 for each in sums)


def copied_table(db: Connection, device_hash: str, origin: str) -> str | None:
    return _copy(db, tables, seats.c.table_id, device_hash, origin)


def keep_table_copy(db: Connection, new: TableToCreate, origin: str) -> None:
    if stored_tables.create(db, new):
        db.execute(update(tables).filter_by(id=new.id).values(origin=origin))
        progress.queue_table(db, new.id)


def keep_pad_copy(db: Connection, pad: StoredPad, pen: Writer, origin: str) -> str:
    """Stores the pad unless a later version is there, and gives its id.

    That is another id if the pad first came from a device that has been linked since.
    """
    pad = pad._replace(id=_copy(db, pads, pens.c.pad_id, pen.device_hash, origin) or pad.id)
    stored_pads.keep_copy(db, pad, pen, origin)
    return pad.id


def _copy(
    db: Connection, games: Table, place: Column[str], device_hash: str | None, origin: str
) -> str | None:
    query = select(games.c.id).join_from(place.table, games).where(games.c.origin == origin)
    found: str | None = db.scalar(query.where(place.table.c.device_hash == device_hash))
    return found
