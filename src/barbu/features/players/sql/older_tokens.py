"""Finds the games that a player had taken off their list under version 0.1.

That version stored no owner for them, only a ticket from which the owner's first cookie gave the
token. So no migration can tell whose they are, and each such cookie is tried when it next comes.
"""

from __future__ import annotations

from sqlalchemy import Column, Connection, ForeignKey, String, Table, delete, select, update

from barbu.features.players.sql import belongings
from barbu.service import tokens
from barbu.service.people import Actor, PlayerId
from barbu.service.sql.people import admit, devices, grants
from barbu.service.sql.schema import metadata

AT_ONCE = 10  # few enough to delay no other writer

older_tickets = Table(
    "older_tickets",
    metadata,
    Column("hash", String, ForeignKey("grants.hash", ondelete="CASCADE"), primary_key=True),
    Column("ticket", String, nullable=False),
)


def find(db: Connection, cookie: str) -> list[PlayerId]:
    """Gives the nameless players whom the migration made for this cookie's tokens."""
    found = db.execute(select(older_tickets, grants.c.player).join(grants))
    return [
        r.player for r in found if tokens.fingerprint(tokens.derived(cookie, r.ticket)) == r.hash
    ]


def claim(db: Connection, actor: Actor, nameless: list[PlayerId]) -> set[str]:
    """Gives what is theirs to the actor's player, and gives the tables that have changed.

    Fewer than `AT_ONCE` are taken to be the last.
    """
    admit(db, actor, *nameless, alone=True)
    theirs, changed = select(grants.c.hash).where(grants.c.player.in_(nameless)), set[str]()
    db.execute(delete(older_tickets).where(older_tickets.c.hash.in_(theirs)))
    for each in nameless:
        changed |= belongings.hold_still(db, each)
        belongings.rename(db, each, actor.player)
    if len(nameless) < AT_ONCE:
        db.execute(update(devices).filter_by(hash=actor.by.device).values(has_older_tokens=False))
    return changed
