"""The queries on the copies of a device's house rules. Of two versions, the later one stays."""

from __future__ import annotations

import time
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from barbu.server.storage.database import insert_if_new
from barbu.server.storage.schema import house_rules


class Copy(NamedTuple):
    key: str
    draft: str | None  # as the browser wrote it; None once it has been deleted
    changed_at: float


def of_device(db: Connection, device_hash: str) -> list[Copy]:
    query = select(*(house_rules.c[name] for name in Copy._fields))
    query = query.filter_by(device_hash=device_hash).order_by(house_rules.c.changed_at.desc())
    return list(map(Copy._make, db.execute(query)))


def keep(db: Connection, device_hash: str, copy: Copy, most_deleted: int) -> None:
    row = copy._asdict() | {"device_hash": device_hash, "seen_at": time.time()}
    db.execute(insert_if_new(db, house_rules), row)
    own = update(house_rules).filter_by(device_hash=device_hash, key=copy.key)
    db.execute(own.where(house_rules.c.changed_at < copy.changed_at).values(row))
    if copy.draft is None:
        old = [each.key for each in of_device(db, device_hash) if not each.draft][most_deleted:]
        gone = delete(house_rules).filter_by(device_hash=device_hash)
        db.execute(gone.where(house_rules.c.key.in_(old)))


def mark_seen(db: Connection, device_hash: str) -> None:
    db.execute(update(house_rules).filter_by(device_hash=device_hash).values(seen_at=time.time()))


def remove_unseen(db: Connection, seconds: float) -> None:
    db.execute(delete(house_rules).where(house_rules.c.seen_at < time.time() - seconds))
