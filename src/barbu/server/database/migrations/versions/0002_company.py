"""Several people at a table: its company, its code, and who is connected."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for column in (
        sa.Column("is_over", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("company", sa.JSON, nullable=False, server_default="{}"),
        sa.Column("rev", sa.Integer, nullable=False, server_default="0"),
        sa.Column("company_at", sa.Float, nullable=False, server_default="0"),
        sa.Column("code", sa.String),
    ):
        op.add_column("tables", column)
    op.create_index("ix_tables_code", "tables", ["code"], unique=True)
    op.add_column("seats", sa.Column("ticket", sa.String))
    op.add_column(
        "seats", sa.Column("is_held", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "presence",
        sa.Column("table_id", sa.String, primary_key=True),
        sa.Column("process", sa.String, primary_key=True),
        sa.Column("people", sa.JSON, nullable=False),
        sa.Column("watchers", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.Float, nullable=False),
    )

    # These tickets give the tokens that were handed out before there were any.
    op.execute(
        "UPDATE seats SET ticket = table_id || '/' || CAST(seat AS VARCHAR)"
        " WHERE token_hash IS NOT NULL"
    )
    db = op.get_bind()
    # An old game is not abandoned on the day of the upgrade: its time starts now.
    db.execute(sa.text("UPDATE tables SET company_at = :now"), {"now": time.time()})
    summaries = sa.text("SELECT id, summary FROM tables").columns(summary=sa.JSON)
    for table_id, summary in db.execute(summaries).all():
        if isinstance(summary, dict) and summary.get("winners"):
            db.execute(sa.text("UPDATE tables SET is_over = TRUE WHERE id = :id"), {"id": table_id})
