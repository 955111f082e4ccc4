"""How much a server is used and how much it stores, and finding a player by name."""

from __future__ import annotations

from typing import Any

from sqlalchemy import ColumnElement, Connection, FromClause, func, select, text

from barbu.engine.players import name_key
from barbu.features.clubs.sql.schema import clubs, members
from barbu.features.moderation import sql
from barbu.features.pads.sql.pads import pads, pens
from barbu.features.tables.sql.schema import IS_SEATED, seats, sittings, tables
from barbu.service.sql.people import devices, players

_DAY = 24 * 3600
MOST_FOUND = 50


def figures(db: Connection, now: float) -> dict[str, int]:
    def count(rows: FromClause, *where: ColumnElement[bool]) -> int:
        return db.scalar(select(func.count()).select_from(rows).where(*where)) or 0

    has_device = players.c.id.in_(select(devices.c.player))
    found = {"players": count(players, has_device)}
    for period, days in (("day", 1), ("week", 7), ("month", 30)):
        since = now - days * _DAY
        found[f"players_last_{period}"] = count(players, has_device, players.c.seen_at > since)
        found[f"tables_last_{period}"] = count(tables, tables.c.created_at > since)
        found[f"pads_last_{period}"] = count(pads, pads.c.created_at > since)
    return found | {
        "tables": count(tables),
        "tables_unfinished": count(tables, ~tables.c.is_over),
        "pads": count(pads),
        "pads_unfinished": count(pads, ~pads.c.is_over),
        "clubs": count(clubs),
        "clubs_waiting": count(clubs, clubs.c.is_listed, clubs.c.approved_name != clubs.c.name),
        "reports": count(sql.reports),
        "addresses_barred": len(sql.barred(db, now)),
        "database_bytes": _database_bytes(db),
    }


def find_players(db: Connection, wanted: str) -> list[dict[str, Any]]:
    """Finds who has used a name with these letters in it, those seen last first.

    Names are compared here rather than by the database, which folds the case of ASCII only.
    """
    key, names = name_key(wanted), dict[str, set[str]]()
    seated = select(sittings.c.player, seats.c.name).join(seats, IS_SEATED).distinct()
    joined = select(*members.c["player", "name"]).where(members.c.player.is_not(None))
    chosen = select(players.c.id, players.c.settings["name"].as_string())
    for query in (seated, joined, chosen):
        for player, name in db.execute(query.execution_options(yield_per=2000)):
            if isinstance(name, str) and key in name_key(name):
                names.setdefault(player, set()).add(name)
    seen = db.execute(select(*players.c["id", "seen_at"]).order_by(players.c.seen_at.desc()))
    latest = [row for row in seen if row.id in names][:MOST_FOUND]

    def count(rows: FromClause, player: str) -> int | None:
        return db.scalar(select(func.count()).where(rows.c.player == player))

    counted = {"tables": sittings, "pads": pens, "clubs": members, "devices": devices}
    return [
        {"id": row.id, "names": sorted(names[row.id]), "seen_at": max(row.seen_at, 0)}
        | {name: count(rows, row.id) for name, rows in counted.items()}
        for row in latest
    ]


def _database_bytes(db: Connection) -> int:
    if db.dialect.name == "postgresql":
        return int(db.scalar(text("SELECT pg_database_size(current_database())")))
    return int(db.scalar(text("PRAGMA page_count")) * db.scalar(text("PRAGMA page_size")))
