"""Makes room for packed logs, documents and drills. Upkeep packs the finished games afterwards."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    for table in ("events", "reviews", "records", "contests", "mistakes"):
        op.add_column(table, sa.Column("pack", sa.LargeBinary))
    column = sa.Column("is_packed", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("tables", column)
    is_due = sa.column("is_over", sa.Boolean) & ~sa.column("is_packed", sa.Boolean)
    op.create_index(
        "ix_tables_to_pack", "tables", ["summary_at"], sqlite_where=is_due, postgresql_where=is_due
    )
