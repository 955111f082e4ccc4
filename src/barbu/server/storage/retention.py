"""Clears away what has been abandoned."""

from __future__ import annotations

import time

from sqlalchemy import ColumnElement, Connection, and_, delete, exists, select, update

from barbu.server.storage.database import notify
from barbu.server.storage.pads import remove as remove_pads
from barbu.server.storage.schema import events, pads, presence, records, reviews, seats, tables
from barbu.server.storage.tables import TOPIC

DAY = 24 * 3600
_AT_ONCE = 50  # keeps the write lock short


def remove_abandoned(db: Connection, days: float) -> int:
    """Removes some of the unfinished tables and pads that nobody has touched, and says how many."""
    is_practice = tables.c.summary["occasion"].as_string() == "practice"
    abandoned = and_(~tables.c.is_over, _untouched_for(days * DAY))
    query = select(tables.c.id).where(abandoned | and_(is_practice, _untouched_for(DAY)))
    ids = db.scalars(query.limit(_AT_ONCE).with_for_update(skip_locked=True)).all()
    if ids:
        for column in (events.c.table_id, seats.c.table_id, tables.c.id):
            db.execute(delete(column.table).where(column.in_(ids)))
        notify(db, TOPIC, ids)
    old = select(pads.c.id).where(~pads.c.is_over, pads.c.changed_at < time.time() - days * DAY)
    pad_ids = db.scalars(old.limit(_AT_ONCE).with_for_update(skip_locked=True)).all()
    if pad_ids:
        remove_pads(db, pad_ids)
    return len(ids) + len(pad_ids)


def remove_old_reviews(db: Connection, days: float) -> None:
    for kind in (records, reviews):
        db.execute(delete(kind).where(kind.c.at < time.time() - days * DAY))


def free_codes(db: Connection) -> None:
    """There are few codes, and the fewer are in use, the less can be guessed."""
    db.execute(delete(presence).where(presence.c.expires_at < time.time()))
    idle = update(tables).where(tables.c.code.is_not(None), _untouched_for(DAY))
    db.execute(idle.values(code=None, rev=tables.c.rev + 1))


def _untouched_for(seconds: float) -> ColumnElement[bool]:
    now = time.time()
    return and_(
        tables.c.company_at < now - seconds,
        ~exists().where(events.c.table_id == tables.c.id, events.c.at >= now - seconds),
        ~exists().where(presence.c.table_id == tables.c.id, presence.c.expires_at > now),
    )
