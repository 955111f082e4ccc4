"""Identities for a pad's players and writes, who may take its pen back, and house rules."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("player_ids", "edits"):
        op.add_column("pads", sa.Column(name, sa.JSON, nullable=False, server_default="[]"))
    op.add_column("pads", sa.Column("fixes", sa.Integer, nullable=False, server_default="0"))
    # Nothing says which of an older pad's pens came first, so each of them may.
    op.add_column(
        "pens", sa.Column("is_keeper", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.create_table(
        "house_rules",
        sa.Column("device_hash", sa.String, primary_key=True),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("draft", sa.JSON, nullable=False),
        sa.Column("changed_at", sa.Float, nullable=False),
        sa.Column("seen_at", sa.Float, nullable=False),
    )
