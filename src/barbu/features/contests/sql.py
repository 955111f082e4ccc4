"""The queries on contests, and on who has played one at which table."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, ForeignKey, Row, String, Table, func, select, update

from barbu.features.contests.protocol import Challenger
from barbu.features.tables.model.events import Hands
from barbu.features.tables.protocol import Aid, TableSummary
from barbu.features.tables.sql.rows import summary_from
from barbu.features.tables.sql.schema import events, tables
from barbu.refusals import DamagedError
from barbu.service.damage import decoding
from barbu.service.protocol import RuleFile
from barbu.service.sql import documents
from barbu.service.sql.documents import documents_table
from barbu.service.sql.rows import typed
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

contests = documents_table("contests")

entries = Table(
    "entries",
    metadata,
    Column("contest_id", String, ForeignKey("contests.id"), primary_key=True),
    Column("device_hash", String, primary_key=True, index=True),
    Column("table_id", String, nullable=False),  # the table may be gone
)


class Contest(NamedTuple):
    """A daily deal or a challenge: the same cards and the same bots for everybody."""

    id: str
    rules: RuleFile
    seats: Sequence[str]  # "me", and bot levels
    declarer: int
    hands: Sequence[Hands]  # of every deal
    seed: int  # of the bots
    closes_at: float = 0  # of a daily deal; it is sealed until then
    setter: Challenger | None = None  # of a challenge
    moves: Sequence[Sequence[str]] = ()  # of each of the setter's deals
    aids: Sequence[Aid] = ()  # that the setter had


class Entry(NamedTuple):
    table_id: str
    summary: TableSummary | None  # None if it is damaged
    is_over: bool
    played_at: float


# The summary's own time changes with the seats too, as when the game is taken off a list.
_PLAYED_AT = (
    select(events.c.at)
    .where(events.c.table_id == tables.c.id)
    .order_by(events.c.seq.desc())
    .limit(1)
    .scalar_subquery()
)
_ENTRIES = select(
    *tables.c["id", "summary", "is_over"],
    func.coalesce(_PLAYED_AT, tables.c.summary_at).label("played_at"),
).join_from(entries, tables, entries.c.table_id == tables.c.id)


def keep(db: Connection, contest: Contest) -> None:
    documents.keep(db, contests, contest.id, contest._asdict())


def find(db: Connection, contest_id: str) -> Contest | None:
    found = documents.find_all(db, contests, [contest_id])
    with decoding("contest", contest_id):
        return typed(Contest, found[contest_id]) if found else None


def rename_setter(db: Connection, contest_id: str, name: str) -> None:
    with suppress(DamagedError):  # nobody is shown a damaged one
        if (contest := find(db, contest_id)) and contest.setter:
            renamed = contest._replace(setter={**contest.setter, "name": name})
            db.execute(update(contests).filter_by(id=contest_id).values(data=renamed._asdict()))


def enter(db: Connection, table_id: str, contest: Contest, device_hash: str) -> bool:
    """Keeps a player's one try, and its contest. False if they have tried at another table."""
    keep(db, contest)
    own = {"contest_id": contest.id, "device_hash": device_hash}
    db.execute(insert_if_new(db, entries), own | {"table_id": table_id})
    return entered_table(db, **own) == table_id


def entered_table(db: Connection, contest_id: str, device_hash: str) -> str | None:
    own = {"contest_id": contest_id, "device_hash": device_hash}
    found: str | None = db.scalar(select(entries.c.table_id).filter_by(**own))
    return found


def entry_of(db: Connection, contest_id: str, device_hash: str) -> Entry | None:
    query = _ENTRIES.where(entries.c.contest_id == contest_id, entries.c.device_hash == device_hash)
    return next(map(_entry, db.execute(query).all()), None)


def finished_entries(db: Connection, contest_id: str) -> list[Entry]:
    query = _ENTRIES.where(entries.c.contest_id == contest_id, tables.c.is_over)
    return list(map(_entry, db.execute(query.order_by("played_at"))))


def finished_by(db: Connection, device_hash: str) -> dict[str, float]:
    query = _ENTRIES.with_only_columns(entries.c.contest_id, _ENTRIES.selected_columns.played_at)
    found = db.execute(query.where(entries.c.device_hash == device_hash, tables.c.is_over))
    return {row.contest_id: row.played_at for row in found}


def _entry(row: Row[*tuple[Any, ...]]) -> Entry:
    return Entry(row.id, summary_from(row.id, row.summary), row.is_over, row.played_at)
