"""The database as the latest migration leaves it. A test holds the two together."""

from __future__ import annotations

from sqlalchemy import JSON, Column, Float, ForeignKey, Integer, MetaData, String, Table

REVISION = "0001"

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("rules", JSON, nullable=False),  # whole, so that no later preset changes the game
    Column("created_at", Float, nullable=False),
    # The score so far, so that a list of games need not replay them.
    Column("summary", JSON, nullable=False),
    Column("summary_at", Float, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("bot", String),
    Column("token_hash", String),
    Column("device_hash", String, index=True),
)

# Append-only. The key refuses the second of two writers who saw the same state.
events = Table(
    "events",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("at", Float, nullable=False),
)
