"""The queries that clear away what has been abandoned."""

from __future__ import annotations

import time
from collections.abc import Mapping

from sqlalchemy import ColumnElement, Connection, and_, delete, exists, select, update

from barbu.features.pads.sql.pads import pads
from barbu.features.pads.sql.pads import remove as remove_pads
from barbu.features.reviews.sql import records, reviews
from barbu.features.tables.sql import tables as stored
from barbu.features.tables.sql.schema import events, presence, tables
from barbu.features.tables.store import Version
from barbu.service.sql.codes import codes, release

DAY = 24 * 3600
_AT_ONCE = 50  # keeps the write lock short


def idle_tables(db: Connection, days: float, after: str) -> list[str]:
    """Lists some that seem unfinished and have been idle for `days`, or for a day if practice."""
    query = select(tables.c.id).where(
        tables.c.id > after,
        ~tables.c.is_over,
        tables.c.due_at.is_(None),  # a slow game's turn may be longer than `days`
        _untouched_for(days * DAY) | (tables.c.is_practice & _untouched_for(DAY)),
    )
    return list(db.scalars(query.order_by(tables.c.id).limit(_AT_ONCE)))


def remove_tables(db: Connection, judged: Mapping[str, Version], days: float) -> None:
    """But for those that somebody has come back to since they were judged."""
    unchanged = [id_ for id_ in sorted(judged) if stored.lock_if_unchanged(db, id_, judged[id_])]
    idle = select(tables.c.id).where(tables.c.id.in_(unchanged), _untouched_for(days * DAY))
    stored.remove(db, db.scalars(idle).all())


def idle_pads(db: Connection, days: float, after: str) -> list[str]:
    query = select(pads.c.id).where(pads.c.id > after, _is_idle_pad(days))
    return list(db.scalars(query.order_by(pads.c.id).limit(_AT_ONCE)))


def remove_pad(db: Connection, pad_id: str, days: float) -> None:
    if db.scalar(
        select(pads.c.id).where(pads.c.id == pad_id, _is_idle_pad(days)).with_for_update()
    ):
        remove_pads(db, [pad_id])


def remove_old_reviews(db: Connection, days: float) -> int:
    """Some of them; says how many."""
    count = 0
    for kind in (records, reviews):
        old = select(kind.c.id).where(kind.c.at < time.time() - days * DAY).limit(_AT_ONCE)
        count += db.execute(delete(kind).where(kind.c.id.in_(old))).rowcount
    return count


def free_codes(db: Connection) -> None:
    """There are few codes, and the fewer are in use, the less can be guessed.

    A table keeps its code for a day after it was last used, and a pad or a night for a day after
    the code was last asked for.
    """
    db.execute(delete(presence).where(presence.c.expires_at < time.time()))
    idle = update(tables).where(tables.c.id.in_(select(codes.c.subject)), _untouched_for(DAY))
    release(db, db.scalars(idle.values(rev=tables.c.rev + 1).returning(tables.c.id)).all())
    is_old = codes.c.asked_at < time.time() - DAY
    db.execute(delete(codes).where(is_old, ~exists().where(tables.c.id == codes.c.subject)))


def _is_idle_pad(days: float) -> ColumnElement[bool]:
    return and_(~pads.c.is_over, pads.c.changed_at < time.time() - days * DAY)


def _untouched_for(seconds: float) -> ColumnElement[bool]:
    now = time.time()
    return and_(
        tables.c.company_at < now - seconds,
        ~exists().where(events.c.table_id == tables.c.id, events.c.at >= now - seconds),
        ~exists().where(
            presence.c.table_id == tables.c.id, presence.c.expires_at > now, presence.c.has_sockets
        ),
    )
