"""When people without a socket were last seen, and finding every seat that a token holds.

`open_database` also repairs, once, the finished games that were stored as unfinished.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("presence", sa.Column("seen", sa.JSON, nullable=False, server_default="{}"))
    op.create_index("ix_seats_token_hash", "seats", ["token_hash"])
