"""Web Push: the server's key, devices' subscriptions, and the turns that they were told of."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "server_keys",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("key", sa.String, nullable=False),
    )
    texts = "device_hash", "service", "endpoint", "p256dh", "auth", "language", "site"
    op.create_table(
        "subscriptions",
        sa.Column("cookie_hash", sa.String, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in texts),
        *(sa.Column(name, sa.Float, nullable=False) for name in ("paused_until", "seen_at")),
    )
    op.create_index("ix_subscriptions_device_hash", "subscriptions", ["device_hash"])
    op.create_index("ix_subscriptions_endpoint", "subscriptions", ["endpoint"], unique=True)
    op.create_table(
        "turn_notices",
        sa.Column("table_id", sa.String, primary_key=True),
        sa.Column("cookie_hash", sa.String, primary_key=True),
        sa.Column("device_hash", sa.String, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("turn_seq", "tries", "rev")),
        sa.Column("send_at", sa.Float),
    )
