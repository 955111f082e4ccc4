"""The database's tables for subscriptions and notices."""

from __future__ import annotations

from sqlalchemy import Column, Float, Integer, String, Table

from barbu.features.players.sql.belongings import OF_ONE_DEVICE
from barbu.service.sql.schema import metadata

server_keys = Table(
    "server_keys",
    metadata,
    Column("id", String, primary_key=True),
    Column("key", String, nullable=False),
)

# A row is a device's `PushSubscription`.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("cookie_hash", String, primary_key=True),
    Column("device_hash", String, nullable=False, index=True),
    Column("service", String, nullable=False),  # the entry of the server's list that allows it
    Column("endpoint", String, nullable=False, index=True, unique=True),
    Column("p256dh", String, nullable=False),
    Column("auth", String, nullable=False),
    Column("language", String, nullable=False),
    Column("site", String, nullable=False),
    Column("paused_until", Float, nullable=False),
    Column("seen_at", Float, nullable=False),
)

# A row is the latest turn at a table that a device has been, or is being, told of.
turn_notices = Table(
    "turn_notices",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("cookie_hash", String, primary_key=True),
    Column("device_hash", String, nullable=False),
    Column("turn_seq", Integer, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("rev", Integer, nullable=False),  # whoever raises it has the claim
    Column("send_at", Float),  # null once there is no more to do
)

OF_ONE_DEVICE.extend([subscriptions, turn_notices])
