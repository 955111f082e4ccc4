"""Score pads, and who may write on each."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "pads",
        sa.Column("id", sa.String, primary_key=True),
        *(sa.Column(name, sa.JSON, nullable=False) for name in ("rules", "players", "rows")),
        sa.Column("is_ended", sa.Boolean, nullable=False),
        sa.Column("rev", sa.Integer, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("is_over", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Float, nullable=False),
        sa.Column("changed_at", sa.Float, nullable=False),
    )
    op.create_table(
        "pens",
        sa.Column("pad_id", sa.String, sa.ForeignKey("pads.id"), primary_key=True),
        sa.Column("token_hash", sa.String, primary_key=True),
        sa.Column("device_hash", sa.String, index=True),
        sa.Column("ticket", sa.String, nullable=False),
    )
