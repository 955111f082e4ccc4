"""The queries by which processes tell one another who is connected."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping
from contextlib import suppress

from sqlalchemy import Connection, delete, insert, select, update

from barbu.features.tables.live.connections import PresenceReport
from barbu.features.tables.sql.schema import presence
from barbu.refusals import DamagedError
from barbu.service.damage import decoding
from barbu.service.sql.rows import typed
from barbu.service.sql.statements import notify, process_of

TOPIC = "presence"


def publish(db: Connection, changed: Mapping[str, PresenceReport], life: float) -> None:
    own = presence.c.process == process_of(db)
    db.execute(delete(presence).where(own, presence.c.table_id.in_(changed)))
    common = {"process": process_of(db), "expires_at": time.time() + life}
    rows = [
        common
        | {"table_id": id_, "people": sorted(people), "watchers": watchers, "seen": seen}
        | {"screens": sorted(screens), "has_sockets": bool(people or watchers or screens)}
        for id_, ((people, watchers, screens), seen) in changed.items()
        if people or watchers or screens or seen
    ]
    if rows:
        db.execute(insert(presence), rows)
    notify(db, TOPIC, changed)


def renew(db: Connection, ids: Collection[str], life: float) -> int:
    """Lets this process's rows for these tables live on, and says how many it found."""
    own = update(presence).where(presence.c.process == process_of(db), presence.c.table_id.in_(ids))
    return db.execute(own.values(expires_at=time.time() + life)).rowcount


def elsewhere(db: Connection, ids: Collection[str]) -> dict[str, list[PresenceReport]]:
    """Gives, for each table, the reports of the other processes."""
    query = select(*presence.c["table_id", "people", "watchers", "screens", "seen"]).where(
        presence.c.table_id.in_(ids),
        presence.c.process != process_of(db),
        presence.c.expires_at > time.time(),
    )
    found: dict[str, list[PresenceReport]] = {table_id: [] for table_id in ids}
    for table_id, *sockets, seen in db.execute(query):
        with suppress(DamagedError), decoding("the presence at table", table_id):
            report = typed(PresenceReport, {"sockets": sockets, "seen": seen})
            found[table_id].append(report)
    return found
