"""The queries by which processes tell one another who is connected."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, insert, select, update

from barbu.server.errors import DamagedError
from barbu.server.storage.damage import decoding
from barbu.server.storage.database import notify
from barbu.server.storage.schema import presence

TOPIC = "presence"


class Attendance(NamedTuple):
    people: frozenset[str] = frozenset()  # the hashes of their tokens
    watchers: int = 0


class Report(NamedTuple):
    """What one process knows of a table, or several together."""

    connected: Attendance = Attendance()
    seen: Mapping[str, float] = {}  # by `time.time`, the last request of those without a socket


_SHAPE = TypeAdapter(Report)


def publish(db: Connection, process: str, changed: Mapping[str, Report], life: float) -> None:
    own = presence.c.process == process
    db.execute(delete(presence).where(own, presence.c.table_id.in_(changed)))
    common = {"process": process, "expires_at": time.time() + life}
    rows = [
        common | {"table_id": id_, "people": sorted(people), "watchers": watchers, "seen": seen}
        for id_, ((people, watchers), seen) in changed.items()
        if people or watchers or seen
    ]
    if rows:
        db.execute(insert(presence), rows)
    notify(db, TOPIC, changed)


def renew(db: Connection, process: str, ids: Collection[str], life: float) -> int:
    """How many of these tables have a row of this process's."""
    own = update(presence).where(presence.c.process == process, presence.c.table_id.in_(ids))
    return db.execute(own.values(expires_at=time.time() + life)).rowcount


def elsewhere(db: Connection, process: str, ids: Collection[str]) -> dict[str, Report]:
    """By table, those who are at the other processes."""
    query = select(*presence.c["table_id", "people", "watchers", "seen"]).where(
        presence.c.table_id.in_(ids),
        presence.c.process != process,
        presence.c.expires_at > time.time(),
    )
    found: dict[str, Report] = {}
    for table_id, people, watchers, seen in db.execute(query):
        with suppress(DamagedError), decoding("the presence at table", table_id):
            report = _SHAPE.validate_python(((people, watchers), seen))
            found[table_id] = _together(found.get(table_id, Report()), report)
    return found


def _together(one: Report, other: Report) -> Report:
    people = one.connected.people | other.connected.people
    in_order = sorted([*one.seen.items(), *other.seen.items()], key=lambda pair: pair[1])
    watchers = one.connected.watchers + other.connected.watchers
    return Report(Attendance(people, watchers), dict(in_order))
