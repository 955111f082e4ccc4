"""The queries on the mistakes that a player is to try again."""

from __future__ import annotations

from collections.abc import Mapping

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Float,
    Integer,
    String,
    Table,
    delete,
    select,
    update,
)

from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.drills.schedule import Schedule, surplus
from barbu.service.sql.database import Queries, reads, writes
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

mistakes = Table(
    "mistakes",
    metadata,
    Column("device_hash", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("puzzle", JSON, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("due_at", Float),  # null once it is learnt
    Column("changed_at", Float, nullable=False),
)


def keep(
    db: Connection, device_hash: str, puzzles: Mapping[str, Puzzle], schedule: Schedule, most: int
) -> None:
    for key, puzzle in puzzles.items():
        row = {"device_hash": device_hash, "key": key, "puzzle": puzzle, **schedule._asdict()}
        db.execute(insert_if_new(db, mistakes), row)
    _remove(db, device_hash, surplus(of_device(db, device_hash), most))


def of_device(db: Connection, device_hash: str) -> dict[str, Schedule]:
    query = select(*mistakes.c["key", *Schedule._fields]).filter_by(device_hash=device_hash)
    return {key: Schedule(*schedule) for key, *schedule in db.execute(query)}


def find(db: Connection, device_hash: str, key: str) -> object:
    query = select(mistakes.c.puzzle).filter_by(device_hash=device_hash, key=key)
    row = db.execute(query).first()
    return row and (row.puzzle or {})  # a null is damaged, not missing


def reschedule(db: Connection, device_hash: str, key: str, schedule: Schedule) -> None:
    db.execute(update(mistakes).filter_by(device_hash=device_hash, key=key), schedule._asdict())


def merge(db: Connection, old: str, new: str) -> None:
    """Gives one player's mistakes to another. Any surplus goes when the next one is kept."""
    _remove(db, old, list(of_device(db, new)))
    db.execute(update(mistakes).filter_by(device_hash=old).values(device_hash=new))


def _remove(db: Connection, device_hash: str, keys: list[str]) -> None:
    db.execute(delete(mistakes).filter_by(device_hash=device_hash).where(mistakes.c.key.in_(keys)))


class SqlMistakes(Queries):
    keep_mistakes = writes(keep)
    mistakes_of = reads(of_device)
    find_mistake = reads(find)
    reschedule_mistake = writes(reschedule)
