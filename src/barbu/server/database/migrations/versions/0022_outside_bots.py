"""Notes the seats that somebody's own bot has taken."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    column = sa.Column("is_outside_bot", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("seats", column)
