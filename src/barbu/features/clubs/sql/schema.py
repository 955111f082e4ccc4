"""The database's tables for clubs."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Float,
    ForeignKey,
    Index,
    Integer,
    Select,
    String,
    Table,
    select,
    update,
)

from barbu.service.sql.people import player_column
from barbu.service.sql.schema import metadata

clubs = Table(
    "clubs",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("rules", JSON, nullable=False),  # JSON's null if it has no house rules
    Column("is_listed", Boolean, nullable=False, index=True),
    Column("edition", Integer, nullable=False),
    Column("approved_name", String, nullable=False),
    Column("rev", Integer, nullable=False),  # raising it locks the club
    Column("played_at", Float, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("club_id", String, ForeignKey("clubs.id"), primary_key=True),
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("is_organiser", Boolean, nullable=False),
    Column("person", String, index=True),
    player_column(index=True),
    Column("is_removed", Boolean, nullable=False),
    Column("barred_at", Integer, nullable=False),
)

seasons = Table(
    "seasons",
    metadata,
    Column("club_id", String, ForeignKey("clubs.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("name", String, nullable=False),
    Column("started_at", Float, nullable=False),
    Column("games", Integer, nullable=False),
    Column("edition", Integer, nullable=False),
    Column("tallied", Integer, nullable=False),
    Column("names", JSON, nullable=False),  # the names of the contracts that were played
)

member_seasons = Table(
    "member_seasons",
    metadata,
    Column("club_id", String, ForeignKey("clubs.id"), primary_key=True),
    Column("season", Integer, primary_key=True, autoincrement=False),
    Column("member", String, primary_key=True),
    Column("form", JSON, nullable=False),  # part of `record`, copied for quick standings
    Column("record", JSON, nullable=False),
)

nights = Table(
    "nights",
    metadata,
    Column("id", String, primary_key=True),
    Column("club_id", String, ForeignKey("clubs.id"), nullable=False),
    Column("at", Float, nullable=False),
    Column("data", JSON, nullable=False),
    Index("ix_nights_latest", "club_id", "at"),
)

# A row names members by their ids alone, and outlasts its table or pad.
club_games = Table(
    "club_games",
    metadata,
    Column("id", String, primary_key=True),
    Column("club_id", String, ForeignKey("clubs.id"), nullable=False),
    Column("kind", String, nullable=False),
    Column("night_id", String),
    Column("members", JSON, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("rev", Integer, nullable=False),  # a pad's revision; each new one clears `is_counted`
    Column("is_counted", Boolean, nullable=False),
    Column("season", Integer),
    Column("number", Integer),
    Column("is_struck", Boolean, nullable=False),
    Column("result", JSON(none_as_null=True)),
    Index("ix_club_games_uncounted", "club_id", "is_counted"),
    Index("ix_club_games_in_order", "club_id", "season", "number"),
)

PARTS_OF_A_CLUB = (club_games, nights, member_seasons, seasons, members)


def lock_clubs(db: Connection, ids: Sequence[str] | Select[tuple[str]]) -> None:
    """Keeps other writers off these clubs, their members and their results until the commit."""
    in_order = select(clubs.c.id).where(clubs.c.id.in_(ids)).order_by(clubs.c.id).correlate(None)
    locked = clubs.c.id.in_(in_order.with_for_update(key_share=True))
    db.execute(update(clubs).where(locked).values(rev=clubs.c.rev + 1))
