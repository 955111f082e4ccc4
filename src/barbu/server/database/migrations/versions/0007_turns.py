"""Whose move a shared table waits for, and a slow game's deadline.

`open_database` also fills them in, once, for the games under way.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tables", sa.Column("turn", sa.Integer))
    op.add_column("tables", sa.Column("turn_seq", sa.Integer))
    op.add_column("tables", sa.Column("due_at", sa.Float))
    op.create_index("ix_tables_due_at", "tables", ["due_at"])
