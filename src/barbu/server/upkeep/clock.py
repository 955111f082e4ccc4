"""Keeps stored times sound when the system's clock has been wrong.

The database remembers the last time that a server saw. If the clock is now earlier, it has been put
back, and the stored times that lie ahead of it are pulled back too. If it is far later, it may be
running fast, so nothing is deleted for its age until somebody has had time to notice.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Column, Connection, Float, Integer, Table, delete, select, update

from barbu.features.drills.sql import mistakes
from barbu.features.moderation.sql import bars
from barbu.features.notices.sql.subscriptions import subscriptions, turn_notices
from barbu.features.players.sql.drafts import house_rules
from barbu.features.progress.sql import review_turns
from barbu.features.reviews.sql import records, reviews
from barbu.features.tables.model.room import Room
from barbu.features.tables.sql import tables as stored
from barbu.features.tables.sql.rows import room_columns
from barbu.features.tables.sql.schema import events, tables
from barbu.refusals import DamagedError
from barbu.server.upkeep.retention import DAY
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

# One row, as `clock.Reading`.
clock = Table(
    "clock",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seen_at", Float, nullable=False),
    Column("trusted_from", Float, nullable=False),
)


SLACK_SECONDS = 60  # by which a time may be ahead without being wrong
LEAP_SECONDS = 30 * DAY  # a longer gap is doubted, and for as long again

# How far ahead a deadline can rightly be. Every other number with a fraction is a time gone by.
_FURTHEST_AHEAD: dict[Column[float], float] = {
    bars.c.until: 365 * DAY,
    mistakes.c.due_at: 7 * DAY,
    subscriptions.c.paused_until: DAY,
    turn_notices.c.send_at: DAY,
    review_turns.c.due_at: 90,
}
_LEFT_ALONE = {
    *events.c,  # `pull_table_back` sees to these
    *tables.c["company_at", "due_at"],
    *clock.c,
    house_rules.c.changed_at,  # it is by a device's clock
    records.c.at,  # these two would be slow to search, and are only kept for longer
    reviews.c.at,
}


class Reading(NamedTuple):
    seen_at: float
    trusted_from: float  # until then, nothing is deleted for its age


def last_reading(db: Connection) -> Reading | None:
    row = db.execute(select(*clock.c[Reading._fields])).first()
    return Reading(*row) if row else None


def keep_reading(db: Connection, reading: Reading) -> None:
    db.execute(delete(clock))
    db.execute(insert_if_new(db, clock), {"id": 0, **reading._asdict()})


def pull_back(db: Connection, now: float) -> None:
    """Pulls back every stored time that is too far ahead, but those `pull_table_back` sees to."""
    for table in metadata.sorted_tables:
        for column in table.c:
            if isinstance(column.type, Float) and column not in _LEFT_ALONE:
                latest = now + _FURTHEST_AHEAD.get(column, 0)
                is_ahead = column > latest + SLACK_SECONDS
                db.execute(update(table).where(is_ahead).values({column: latest}))


def tables_ahead(db: Connection, now: float) -> list[str]:
    """The tables that were last changed at a time that has yet to come."""
    latest = now + SLACK_SECONDS
    moved_at = stored.LAST_EVENT.add_columns(events.c.at).scalar_subquery()
    is_ahead = (tables.c.company_at > latest) | (~tables.c.is_over & (moved_at > latest))
    return list(db.scalars(select(tables.c.id).where(is_ahead | (tables.c.summary_at > latest))))


def pull_table_back(db: Connection, table_id: str, now: float) -> None:
    """Begins a table's turn afresh. Processes that have it in memory will reload it."""
    stored.lock(db, [table_id])
    own = update(tables).filter_by(id=table_id)
    if not db.execute(own.values(rev=tables.c.rev + 1, company_at=now)).rowcount:
        return
    db.execute(update(events).filter_by(table_id=table_id).where(events.c.at > now).values(at=now))
    # Upkeep looks at each table that is due, and works out its true deadline.
    db.execute(own.where(tables.c.due_at.is_not(None)).values(due_at=now))
    with suppress(DamagedError):
        db.execute(own, room_columns(_not_after(stored.room_of(db, table_id), now)))


def _not_after(room: Room, now: float) -> Room:
    asked = room.proposal
    if asked:
        asked = replace(asked, until=min(asked.until, now))
    return replace(room, timer_from=min(room.timer_from, now), proposal=asked)
