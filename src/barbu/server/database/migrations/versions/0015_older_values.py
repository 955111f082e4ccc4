"""Brings what earlier versions wrote in JSON columns to today's shape. The schema is unchanged."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

tables = sa.table(
    "tables", sa.column("id"), sa.column("company", sa.JSON), sa.column("summary", sa.JSON)
)
seats = sa.table("seats", sa.column("table_id"), sa.column("seat"), sa.column("token_hash"))


def upgrade() -> None:
    _end_take_backs_without_a_deadline(op.get_bind())
    _complete_summaries(op.get_bind())


def _end_take_backs_without_a_deadline(db: sa.Connection) -> None:
    """Each gets a deadline that is long past, so the move stands and the players are told so."""
    has_one = sa.cast(tables.c.company, sa.Text).like('%"agreed"%')
    stored = sa.select(tables.c.company).filter_by(id=sa.bindparam("own"))
    for table_id in db.scalars(sa.select(tables.c.id).where(has_one)).all():
        room = db.scalar(stored, {"own": table_id})
        asked = room.get("proposal") if isinstance(room, dict) else None
        if isinstance(asked, dict) and asked.get("until") is None:
            asked["until"] = 0
            db.execute(tables.update().filter_by(id=table_id).values(company=room))


def _complete_summaries(db: sa.Connection) -> None:
    """The first revisions' summaries lack some keys."""
    is_early = sa.cast(tables.c.summary, sa.Text).not_like('%"occasion":%')
    people = sa.select(seats.c.seat).where(seats.c.token_hash.is_not(None)).order_by(seats.c.seat)
    for table_id, summary in db.execute(
        sa.select(tables.c.id, tables.c.summary).where(is_early)
    ).all():
        if isinstance(summary, dict):
            seated = db.scalars(people.where(seats.c.table_id == table_id)).all()
            whole = {"people": list(seated), "occasion": None, "is_waiting": False} | summary
            db.execute(tables.update().filter_by(id=table_id).values(summary=whole))
