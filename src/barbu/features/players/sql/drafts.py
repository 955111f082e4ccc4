"""The queries on the copies of a player's house rules. Of two versions, the later one stays."""

from __future__ import annotations

import time

from sqlalchemy import JSON, Column, Connection, Float, String, Table, delete, select, update

from barbu.features.players.protocol import DraftCopy
from barbu.service.people import PlayerId
from barbu.service.sql.people import player_column
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

MOST_DRAFTS = 100

# These copy what a browser keeps, since some browsers erase that after a week without a visit.
house_rules = Table(
    "house_rules",
    metadata,
    player_column(primary_key=True),
    Column("key", String, primary_key=True),
    Column("draft", JSON, nullable=False),  # JSON's null once it has been deleted
    Column("changed_at", Float, nullable=False),  # by the device's clock
    Column("seen_at", Float, nullable=False),
)


def of_player(db: Connection, player: PlayerId) -> list[DraftCopy]:
    """Gives the latest first, deleted ones included."""
    query = select(*house_rules.c["key", "draft", "changed_at"]).filter_by(player=player)
    found = db.execute(query.order_by(house_rules.c.changed_at.desc()))
    return [{"key": key, "draft": draft, "changed_at": at} for key, draft, at in found]


def keep(db: Connection, player: PlayerId, copy: DraftCopy) -> None:
    """Stores the copy, and forgets all but the latest deletions."""
    _put(db, player, copy)
    mark_seen(db, player)
    if copy["draft"] is None:
        deleted = [each["key"] for each in of_player(db, player) if not each["draft"]]
        gone = delete(house_rules).filter_by(player=player)
        db.execute(gone.where(house_rules.c.key.in_(deleted[MOST_DRAFTS:])))


def merge(db: Connection, old: PlayerId, new: PlayerId) -> None:
    """Gives the new player all of the old one's, even if that makes more than `MOST_DRAFTS`."""
    for copy in of_player(db, old):
        _put(db, new, copy)
    db.execute(delete(house_rules).filter_by(player=old))


def mark_seen(db: Connection, player: PlayerId) -> None:
    """Keeps the player's copies from expiring."""
    db.execute(update(house_rules).filter_by(player=player).values(seen_at=time.time()))


def _put(db: Connection, player: PlayerId, copy: DraftCopy) -> None:
    row = {**copy, "player": player, "seen_at": time.time()}
    db.execute(insert_if_new(db, house_rules), row)
    own = update(house_rules).filter_by(player=player, key=copy["key"])
    db.execute(own.where(house_rules.c.changed_at < copy["changed_at"]).values(row))
