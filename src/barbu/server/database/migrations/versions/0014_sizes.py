"""What each table takes in bytes, and the last time that a server saw.

From here on, a row of `events` may hold a run of moves.
"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("tables", sa.Column("size", sa.Integer, nullable=False, server_default="0"))
    op.execute(
        "UPDATE tables SET size = length(CAST(rules AS TEXT))"
        " + 110 * (SELECT count(*) FROM events WHERE table_id = tables.id)"
    )
    op.create_table(
        "clock",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seen_at", sa.Float, nullable=False),
        sa.Column("trusted_from", sa.Float, nullable=False),
    )
