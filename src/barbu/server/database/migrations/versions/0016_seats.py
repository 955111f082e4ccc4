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


def upgrade() -> None:
    op.add_column("seats", sa.Column("portrait", sa.String))
    op.add_column("seats", sa.Column("first_deal", sa.Integer, nullable=False, server_default="0"))
    for table, names in _FLAGS.items():
        for name in names:
            flag = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
            op.add_column(table, flag)
    db, found = op.get_bind(), sa.MetaData()
    tables, seats = (sa.Table(name, found, autoload_with=db) for name in ("tables", "seats"))
    stored = sa.select(*tables.c["company", "summary"]).filter_by(id=sa.bindparam("own"))
    own = tables.update().filter_by(id=sa.bindparam("own"))
    numbered = sa.select(seats.c.seat).filter_by(table_id=sa.bindparam("own"))
    seat = seats.update().filter_by(table_id=sa.bindparam("own"), seat=sa.bindparam("number"))
    for table_id in db.scalars(sa.select(tables.c.id)).all():  # all rooms could fill the memory
        key = {"own": table_id}
        room: Any  # a damaged id may not find its row
        room, summary = db.execute(stored, key).first() or (None, None)
        if isinstance(summary, dict) and summary.get("occasion") == "practice":
            db.execute(own, key | {"is_practice": True})
        with suppress(AttributeError, TypeError, ValueError):  # a damaged room is left as it is
            numbers = db.scalars(numbered, key).all()
            by_seat = {number: _storable(facts_of_seat(room, number)) for number in numbers}
            row = {"company": without_lists(room), "has_guests": bool(room.get("guests"))}
            db.execute(own, key | row)
            for number, facts in by_seat.items():
                if any(facts.values()):
                    db.execute(seat, key | facts | {"number": number})


def _storable(facts: dict[str, Any]) -> dict[str, Any]:
    """Refuses what PostgreSQL would, since that would fail the whole upgrade."""
    portrait, first_deal = facts["portrait"], facts["first_deal"]
    if not (portrait is None or portrait.isalpha()) or not 0 <= first_deal < 2**31:
        raise ValueError
    return facts | {"first_deal": int(first_deal)}
