"""Moves the tables' codes to where pads and nights have theirs, and notes shared screens."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "codes",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("subject", sa.String, nullable=False, index=True, unique=True),
        sa.Column("asked_at", sa.Float, nullable=False),
    )
    op.execute("INSERT INTO codes SELECT code, 'table', id, 0 FROM tables WHERE code IS NOT NULL")
    op.drop_index("ix_tables_code")
    op.drop_column("tables", "code")
    op.add_column("presence", sa.Column("screens", sa.JSON, nullable=False, server_default="[]"))
