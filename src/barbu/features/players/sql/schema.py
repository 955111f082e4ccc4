"""The database's tables for players."""

from __future__ import annotations

from sqlalchemy import JSON, Column, Float, String, Table

from barbu.service.sql.schema import metadata

# These copy what a browser keeps, since some browsers erase that after a week without a visit.
house_rules = Table(
    "house_rules",
    metadata,
    Column("device_hash", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("draft", JSON, nullable=False),  # JSON's null once it has been deleted
    Column("changed_at", Float, nullable=False),  # by the device's clock
    Column("seen_at", Float, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("device_hash", String, primary_key=True),
    Column("settings", JSON, nullable=False),
    Column("seen_at", Float, nullable=False),
)

# A row is a `Credential`. A cookie that has no row is itself a player's key.
credentials = Table(
    "credentials",
    metadata,
    Column("secret_hash", String, primary_key=True),
    Column("id", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("device_hash", String, nullable=False, index=True),
    Column("sealed_key", String, nullable=False),
    Column("sealed_lock", String, nullable=False),
    Column("name", String, nullable=False),
    Column("made_by", String, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("seen_at", Float, nullable=False),
)
