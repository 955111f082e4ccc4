"""The queries by which processes tell one another who is connected."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from barbu.server.storage.database import notify
from barbu.server.storage.schema import presence

TOPIC = "presence"


class Attendance(NamedTuple):
    people: frozenset[str] = frozenset()  # the hashes of their tokens
    watchers: int = 0


def publish(db: Connection, process: str, changed: Mapping[str, Attendance], life: float) -> None:
    own = presence.c.process == process
    db.execute(delete(presence).where(own, presence.c.table_id.in_(changed)))
    common = {"process": process, "expires_at": time.time() + life}
    rows = [
        common | {"table_id": table_id, "people": sorted(people), "watchers": watchers}
        for table_id, (people, watchers) in changed.items()
        if people or watchers
    ]
    if rows:
        db.execute(insert(presence), rows)
    notify(db, TOPIC, changed)


def renew(db: Connection, process: str, life: float) -> int:
    """How many rows this process has."""
    own = update(presence).where(presence.c.process == process)
    return db.execute(own.values(expires_at=time.time() + life)).rowcount


def elsewhere(db: Connection, process: str, ids: Collection[str]) -> dict[str, Attendance]:
    """By table, those who are connected to the other processes."""
    query = select(presence.c.table_id, presence.c.people, presence.c.watchers).where(
        presence.c.table_id.in_(ids),
        presence.c.process != process,
        presence.c.expires_at > time.time(),
    )
    found: dict[str, Attendance] = {}
    for table_id, people, watchers in db.execute(query):
        known = found.get(table_id, Attendance())
        found[table_id] = Attendance(known.people.union(people), known.watchers + watchers)
    return found
