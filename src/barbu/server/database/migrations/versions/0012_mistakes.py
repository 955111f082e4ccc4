"""The mistakes that come back as drills."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "mistakes",
        sa.Column("device_hash", sa.String, primary_key=True),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("puzzle", sa.JSON, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Float),
        sa.Column("changed_at", sa.Float, nullable=False),
    )
