"""Progress: each game's quality, and the players whose games wait for a review."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "qualities",
        sa.Column("table_id", sa.String, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("played_at", sa.Float),
        sa.Column("data", sa.JSON, nullable=False),
    )
    op.create_table(
        "review_turns",
        sa.Column("device_hash", sa.String, primary_key=True),
        sa.Column("due_at", sa.Float, nullable=False),
    )
    op.create_index("ix_review_turns_due_at", "review_turns", ["due_at"])
    op.create_index("ix_entries_device_hash", "entries", ["device_hash"])
