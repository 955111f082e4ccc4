"""The database's tables that store games played with cards."""

from __future__ import annotations

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
)

from barbu.service.sql.people import player_column
from barbu.service.sql.schema import metadata

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("rules", JSON, nullable=False),  # whole, so that no later preset changes the game
    Column("created_at", Float, nullable=False),
    # The score so far, so that a list of games need not replay them.
    Column("summary", JSON, nullable=False),
    Column("summary_at", Float, nullable=False),
    Column("is_over", Boolean, nullable=False),
    Column("is_practice", Boolean, nullable=False),
    # The room. Like the seats and the code, it changes only with `rev`, which settles races.
    Column("company", JSON, nullable=False),
    Column("rev", Integer, nullable=False),
    Column("company_at", Float, nullable=False),
    # A shared table's `Turn`, which is written with each change.
    Column("turn", Integer),
    Column("turn_seq", Integer),
    Column("due_at", Float, index=True),
    Column("origin", String),  # its id on the device where it was played; it counts for no rating
    Column("size", Integer, nullable=False),  # an estimate in bytes, for its players' allowance
    Column("is_packed", Boolean, nullable=False, default=False),  # or too damaged to be packed
)
IS_TO_PACK = tables.c.is_over & ~tables.c.is_packed
Index(
    "ix_tables_to_pack", tables.c.summary_at, sqlite_where=IS_TO_PACK, postgresql_where=IS_TO_PACK
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("bot", String),
    Column("person", String),
    Column("is_held", Boolean, nullable=False),
    Column("portrait", String),
    Column("is_unready", Boolean, nullable=False),
    Column("first_deal", Integer, nullable=False),
    Column("had_hint", Boolean, nullable=False),
    Column("took_back", Boolean, nullable=False),
    Column("is_outside_bot", Boolean, nullable=False),
)

# Who the people at a table are, and were. Like the seats, it changes only with the table's `rev`.
sittings = Table(
    "sittings",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("person", String, primary_key=True, index=True),
    player_column(nullable=False, index=True),
    Column("is_listed", Boolean, nullable=False),
    Column("left_seat", Integer),
    Column("parting", String),
)

IS_SEATED = (seats.c.table_id == sittings.c.table_id) & (seats.c.person == sittings.c.person)
# This joins each seat that is on a player's list to that player and to its table.
LISTED = sittings.join(seats, IS_SEATED & sittings.c.is_listed).join(
    tables, tables.c.id == sittings.c.table_id
)

# Append-only, until the game is over and its rows are packed. A row of many events has the `seq`
# and the time of the last.
events = Table(
    "events",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("at", Float, nullable=False),
    Column("pack", LargeBinary),  # in place of `data`
)

# Who is connected to which process. A process that dies stops renewing its rows.
presence = Table(
    "presence",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("process", String, primary_key=True),
    Column("people", JSON, nullable=False),
    Column("watchers", Integer, nullable=False),
    Column("screens", JSON, nullable=False),
    Column("has_sockets", Boolean, nullable=False),
    Column("expires_at", Float, nullable=False),
    Column("seen", JSON, nullable=False),  # the last request of each person who has no socket
)
