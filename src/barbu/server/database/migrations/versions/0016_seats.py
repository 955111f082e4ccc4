"""Moves the facts about each seat from its room's JSON to its own row, and adds the columns that
queries need in order not to search JSON."""

from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from barbu.features.tables.older_rooms import facts_of_seat, without_lists

revision = "0016"
down_revision = "0015"

_FLAGS = {
    "seats": ("is_unready", "had_hint", "took_back"),
    "tables": ("is_practice", "has_guests"),
    "presence": ("has_sockets",),
}
_DAMAGE = (AttributeError, LookupError, TypeError, ValueError)


def upgrade() -> None:
    op.add_column("seats", sa.Column("portrait", sa.String))
    op.add_column("seats", sa.Column("first_deal", sa.Integer, nullable=False, server_default="0"))
    for table, names in _FLAGS.items():
        for name in names:
            op.add_column(
                table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
            )
    db, found = op.get_bind(), sa.MetaData()
    tables, seats = (sa.Table(name, found, autoload_with=db) for name in ("tables", "seats"))
    for table_id, room, summary in db.execute(
        sa.select(*tables.c["id", "company", "summary"])
    ).all():
        row: dict[str, object] = {
            "is_practice": isinstance(summary, dict) and summary.get("occasion") == "practice"
        }
        with suppress(*_DAMAGE):  # a damaged room is left as it is
            numbers = db.scalars(sa.select(seats.c.seat).filter_by(table_id=table_id)).all()
            facts = {number: _storable(facts_of_seat(room, number)) for number in numbers}
            row |= {
                "is_practice": (room.get("occasion") or {}).get("kind") == "practice",
                "has_guests": bool(room.get("guests")),
                "company": without_lists(room),
            }
            for number, own in facts.items():
                if any(own.values()):
                    db.execute(seats.update().filter_by(table_id=table_id, seat=number), own)
        db.execute(tables.update().filter_by(id=table_id), row)


def _storable(facts: dict[str, Any]) -> dict[str, Any]:
    """Refuses what PostgreSQL would, since that would fail the whole upgrade."""
    portrait, first_deal = facts["portrait"], facts["first_deal"]
    if not (portrait is None or portrait.isalpha()) or not 0 <= first_deal < 2**31:
        raise ValueError
    return facts | {"first_deal": int(first_deal)}
