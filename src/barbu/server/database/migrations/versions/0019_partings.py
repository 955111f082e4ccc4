"""Says why somebody has gone from a table, and lets a deletion reach every copy of a name."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

reviews = sa.table("reviews", sa.column("data"))
tables = sa.table(
    "tables",
    sa.column("id"),
    sa.column("created_at"),
    sa.column("is_practice", sa.Boolean),
    sa.column("company", sa.JSON),
)
seats = sa.table("seats", *map(sa.column, ("table_id", "seat", "person")))
sittings = sa.table(
    "sittings",
    *map(sa.column, ("table_id", "person", "player", "left_seat")),
    sa.column("is_listed", sa.Boolean),
)


def upgrade() -> None:
    op.add_column("sittings", sa.Column("parting", sa.String))
    _drop_reviews_with_names(op.get_bind())
    _note_names_at_practice_tables(op.get_bind())


def _drop_reviews_with_names(db: sa.Connection) -> None:
    """Nothing says whose they are. Each is worked out again when it is next asked for."""
    text = sa.cast(reviews.c.data, sa.Text)
    marks = ('%"names":%', '%"name":"%', '%"name": "%')  # a contract's name is an object
    db.execute(reviews.delete().where(sa.or_(*map(text.like, marks))))


def _note_names_at_practice_tables(db: sa.Connection) -> None:
    """Gives each a sitting for every other player of the game that it repeats."""
    practice = sa.select(tables.c.id, sa.cast(tables.c.company, sa.Text)).where(
        tables.c.is_practice
    )
    named: dict[str, dict[int, tuple[str, str]]] = {}
    for table_id, room in db.execute(practice.order_by(tables.c.created_at)).all():
        try:
            origin = str(json.loads(room)["occasion"]["origin"]["review"])
        except (ValueError, TypeError, KeyError):  # it is damaged
            continue
        own = {player for _, player in _seated(db, table_id).values()}
        people = _seated(db, origin) | named.get(origin, {})
        named[table_id] = {seat: each for seat, each in people.items() if each[1] not in own}
        for seat, (person, player) in named[table_id].items():
            row = {"person": person, "player": player, "left_seat": seat, "is_listed": False}
            db.execute(sittings.insert().values(table_id=table_id, **row))


def _seated(db: sa.Connection, table_id: str) -> dict[int, tuple[str, str]]:
    query = sa.select(seats.c.seat, sittings.c.person, sittings.c.player).where(
        seats.c.table_id == table_id,
        sittings.c.table_id == table_id,
        seats.c.person == sittings.c.person,
    )
    return {seat: (person, player) for seat, person, player in db.execute(query)}
