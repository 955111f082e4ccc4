"""Players on several devices, and copies of the games that were finished on one.

A released cookie is a player's key as it is, so no row changes.
"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("device_hash", sa.String, primary_key=True),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("seen_at", sa.Float, nullable=False),
    )
    texts = "id", "kind", "device_hash", "sealed_key", "sealed_lock", "name", "made_by"
    op.create_table(
        "credentials",
        sa.Column("secret_hash", sa.String, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in texts),
        *(sa.Column(name, sa.Float, nullable=False) for name in ("created_at", "seen_at")),
    )
    op.create_index("ix_credentials_device_hash", "credentials", ["device_hash"])
    for table in ("tables", "pads"):
        op.add_column(table, sa.Column("origin", sa.String))
