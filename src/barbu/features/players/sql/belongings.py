"""What becomes of a player's games, clubs and the rest when they are linked or deleted."""

from __future__ import annotations

import time
from contextlib import suppress
from functools import partial

from sqlalchemy import Column, Connection, Select, Table, delete, select, update

from barbu.features.clubs.sql import games as club_games
from barbu.features.clubs.sql import memberships
from barbu.features.clubs.sql.schema import lock_clubs, members
from barbu.features.clubs.use_cases.one_seat_each import require_one_seat
from barbu.features.contests import sql as contests
from barbu.features.drills import sql as mistakes
from barbu.features.pads.sql import pads as stored_pads
from barbu.features.pads.sql.pads import pads, pens
from barbu.features.players.sql import drafts
from barbu.features.progress.sql import qualities, review_turns
from barbu.features.tables.model.anonymity import NO_NAME, without_player
from barbu.features.tables.model.seating import before_linking
from barbu.features.tables.sql import tables as stored_tables
from barbu.features.tables.sql.rows import summary_from
from barbu.features.tables.sql.schema import IS_SEATED, seats, sittings, tables
from barbu.refusals import ConflictError, DamagedError, ForbiddenError
from barbu.service import tokens
from barbu.service.people import PlayerId
from barbu.service.sql.people import players
from barbu.service.sql.schema import metadata

_TABLES_AT_ONCE = 25  # few enough to delay no other writer


def player_columns() -> list[Column[str]]:
    keys = (key for table in metadata.tables.values() for key in table.foreign_keys)
    return [key.parent for key in keys if key.column is players.c.id]


def hold_still(db: Connection, player: PlayerId, *others: PlayerId) -> set[str]:
    """Locks these players' clubs and the first one's tables, and gives those tables' ids.

    Each table gets a new version, at which every process looks up its tokens again.
    """
    lock_clubs(db, select(members.c.club_id).where(members.c.player.in_([player, *others])))
    table_ids = stored_tables.lock_where(db, sittings.c.player == player)
    stored_tables.raise_revs(db, table_ids)
    return table_ids


def merge(db: Connection, old: PlayerId, new: PlayerId) -> set[str]:
    """Makes two players one, and gives the tables that have changed."""
    table_ids = hold_still(db, old, new)
    is_shared = (tables.c.id.in_(_all_tables_of(each)) for each in (old, new))
    for table_id, is_over in db.execute(select(*tables.c["id", "is_over"]).where(*is_shared)).all():
        with suppress(DamagedError):
            linked = partial(before_linking, old=old, new=new, is_over=is_over)
            stored_tables.rewrite(db, table_id, linked)
    for table_id in _had_by_both(db, sittings.c.table_id, tables, old, new):
        stored_tables.unlist(db, table_id, old)
    for pad_id in _had_by_both(db, pens.c.pad_id, pads, old, new):
        stored_pads.unlist_pad(db, pad_id, old)
    rename(db, old, new)
    try:
        require_one_seat(db, table_ids, new)
    except ForbiddenError:
        raise ConflictError("player.same_night") from None
    return table_ids


def rename(db: Connection, old: PlayerId, new: PlayerId) -> None:
    """Gives every row that names one player to another, but for those that would clash."""
    on_both = pens.c.pad_id.in_(_places(pens.c.pad_id, new))
    db.execute(update(pens).filter_by(player=old).where(on_both).values(is_listed=False))
    for settle_clashes in (memberships.merge, contests.merge, drafts.merge, mistakes.merge):
        settle_clashes(db, old, new)
    is_queued = select(review_turns.alias().c.player).filter_by(player=new).exists()
    db.execute(delete(review_turns).filter_by(player=old).where(is_queued))
    for column in player_columns():
        db.execute(update(column.table).where(column == old).values({column: new}))
    db.execute(delete(players).filter_by(id=old))


def erase_clubs_and_pads(db: Connection, player: PlayerId) -> None:
    memberships.erase(db, player)
    own = select(pads.c.id).join(pens).where(pens.c.player == player).order_by(pads.c.id)
    pad_ids = set(db.scalars(own.with_for_update(of=pads, key_share=True)))
    db.execute(delete(pens).filter_by(player=player))
    for pad_id in pad_ids:
        has_pens = db.execute(select(pens.c.pad_id).filter_by(pad_id=pad_id)).first()
        if not has_pens and not club_games.club_of(db, pad_id):
            stored_pads.remove(db, [pad_id])


def erase_more(db: Connection, player: PlayerId) -> list[str]:
    """Takes a deleted player out of some tables and gives those, or else deletes all the rest."""
    own = select(players.c.id).filter_by(id=player, is_deleted=True)
    if not db.scalar(own.with_for_update(key_share=True)):
        return []
    some = select(*tables.c["id", "is_over"]).where(tables.c.id.in_(_all_tables_of(player)))
    table_ids = list(db.scalars(some.order_by(tables.c.is_over).limit(_TABLES_AT_ONCE)))
    stored_tables.lock(db, table_ids)
    for table_id in table_ids:
        _leave_table(db, table_id, player)
    if not table_ids:
        db.execute(delete(players).filter_by(id=player))
    return table_ids


def _leave_table(db: Connection, table_id: str, player: PlayerId) -> None:
    """Deletes the table, or leaves it without a name if others sit there."""
    row = db.execute(select(*tables.c["summary", "is_over"]).filter_by(id=table_id)).first()
    seated = select(seats.c.seat, sittings.c.player).join(sittings, IS_SEATED)
    players_at = dict(db.execute(seated.where(seats.c.table_id == table_id)).all())
    own = [seat for seat, each in players_at.items() if each == player]
    challenge = tokens.challenge_id(table_id)
    if own or contests.entered_table(db, challenge, player) == table_id:  # the seat may have moved
        contests.rename_setter(db, challenge, NO_NAME)
    if row is None or (own and len(own) == len(players_at)):
        stored_tables.remove(db, [table_id])
        return
    db.execute(delete(qualities).filter_by(table_id=table_id).where(qualities.c.seat.in_(own)))
    summary = summary_from(table_id, row.summary)
    stage = {"has_started": not (summary and summary["is_waiting"]), "is_over": row.is_over}
    this_table = update(tables).filter_by(id=table_id)
    try:
        stored_tables.rewrite(db, table_id, partial(without_player, player=player, **stage))
    except DamagedError:  # what cannot be read could still hold the name
        db.execute(this_table.values(company={}, summary={}))
        own_seats = update(seats).filter_by(table_id=table_id).where(seats.c.seat.in_(own))
        db.execute(own_seats.values(name=NO_NAME, portrait=None))
        db.execute(delete(sittings).filter_by(table_id=table_id, player=player))
    else:  # upkeep loads a table that is due, and its bots then move
        db.execute(this_table.where(tables.c.turn.in_(own)).values(due_at=time.time()))


def _had_by_both(
    db: Connection, place: Column[str], games: Table, old: PlayerId, new: PlayerId
) -> list[str]:
    """Finds the old player's copies of games that the new one has too, as an export can cause."""
    origins = select(games.c.origin).where(games.c.id.in_(_places(place, new))).correlate(None)
    own = select(games.c.id).where(games.c.id.in_(_places(place, old)))
    return list(db.scalars(own.where(games.c.origin.in_(origins))))


def _places(place: Column[str], player: PlayerId) -> Select[tuple[str]]:
    """Selects the tables or the pads that are on a player's list."""
    rows = place.table.alias()
    return select(rows.c[place.name]).where(rows.c.player == player, rows.c.is_listed)


def _all_tables_of(player: PlayerId) -> Select[tuple[str]]:
    return select(sittings.c.table_id).filter_by(player=player)
