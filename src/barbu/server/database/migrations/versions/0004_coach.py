"""Uploaded records, stored reviews, and games on fixed cards with their entries."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("records", "reviews", "contests"):
        op.create_table(
            name,
            sa.Column("id", sa.String, primary_key=True),
            sa.Column("data", sa.JSON, nullable=False),
            sa.Column("at", sa.Float, nullable=False),
        )
    op.create_table(
        "entries",
        sa.Column("contest_id", sa.String, sa.ForeignKey("contests.id"), primary_key=True),
        sa.Column("device_hash", sa.String, primary_key=True),
        sa.Column("table_id", sa.String, nullable=False),
    )
