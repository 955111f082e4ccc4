"""Adds what a public server needs. A club that was listed now waits for its owner's approval."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("clubs", sa.Column("approved_name", sa.String, nullable=False, server_default=""))
    op.create_table(
        "reports",
        sa.Column("id", sa.String, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("kind", "place", "name", "line")),
        sa.Column("player", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), index=True),
        sa.Column("times", sa.Integer, nullable=False),
        sa.Column("reported_at", sa.Float, nullable=False),
    )
    op.create_table(
        "bars",
        sa.Column("network", sa.String, primary_key=True),
        sa.Column("until", sa.Float, nullable=False),
    )
    op.create_table(
        "admin_log",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("at", sa.Float, nullable=False),
    )
    op.create_table(
        "door",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("secret", sa.String, nullable=False),
    )
