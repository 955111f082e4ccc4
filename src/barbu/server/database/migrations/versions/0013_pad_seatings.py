"""How a pad's players sat before they changed chairs."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("pads", sa.Column("seatings", sa.JSON, nullable=False, server_default="[]"))
