"""The queries on the copies of a device's house rules. Of two versions, the later one stays."""

from __future__ import annotations

import time

from sqlalchemy import Connection, delete, exists, select, update

from barbu.features.players.protocol import DraftCopy
from barbu.features.players.sql.schema import credentials, house_rules
from barbu.service.sql.statements import insert_if_new


def of_device(db: Connection, device_hash: str) -> list[DraftCopy]:
    query = select(*house_rules.c["key", "draft", "changed_at"]).filter_by(device_hash=device_hash)
    found = db.execute(query.order_by(house_rules.c.changed_at.desc()))
    return [{"key": key, "draft": draft, "changed_at": at} for key, draft, at in found]


def keep(db: Connection, device_hash: str, copy: DraftCopy, most_deleted: int) -> None:
    row = {**copy, "device_hash": device_hash, "seen_at": time.time()}
    db.execute(insert_if_new(db, house_rules), row)
    own = update(house_rules).filter_by(device_hash=device_hash, key=copy["key"])
    db.execute(own.where(house_rules.c.changed_at < copy["changed_at"]).values(row))
    if copy["draft"] is None:
        deleted = [each["key"] for each in of_device(db, device_hash) if not each["draft"]]
        gone = delete(house_rules).filter_by(device_hash=device_hash)
        db.execute(gone.where(house_rules.c.key.in_(deleted[most_deleted:])))


def merge(db: Connection, old: str, new: str) -> None:
    """All are kept, even if that makes more than can be added one by one."""
    copies = of_device(db, old)
    most_deleted = len(copies) + len(of_device(db, new))
    for copy in copies:
        keep(db, new, copy, most_deleted)
    db.execute(delete(house_rules).filter_by(device_hash=old))


def mark_seen(db: Connection, device_hash: str) -> None:
    db.execute(update(house_rules).filter_by(device_hash=device_hash).values(seen_at=time.time()))


def remove_unseen(db: Connection, seconds: float) -> None:
    """But for those of a player who may come back by a recovery link."""
    is_linked = exists().where(credentials.c.device_hash == house_rules.c.device_hash)
    db.execute(delete(house_rules).where(house_rules.c.seen_at < time.time() - seconds, ~is_linked))
