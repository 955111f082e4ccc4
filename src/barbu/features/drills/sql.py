"""The queries on the mistakes that a player is to try again."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Float,
    Integer,
    LargeBinary,
    String,
    Table,
    delete,
    select,
    update,
)

from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.drills.schedule import Schedule, surplus
from barbu.refusals import PlayerChangedError
from barbu.service.people import PlayerId
from barbu.service.sql.database import Queries, reads, writes
from barbu.service.sql.packing import pack, unpack
from barbu.service.sql.people import hold, player_column
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

mistakes = Table(
    "mistakes",
    metadata,
    player_column(primary_key=True),
    Column("key", String, primary_key=True),
    Column("puzzle", JSON, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("due_at", Float),  # null once it is learnt
    Column("changed_at", Float, nullable=False),
    Column("pack", LargeBinary),  # in place of `puzzle`
)


def keep(
    db: Connection, player: PlayerId, puzzles: Mapping[str, Puzzle], schedule: Schedule, most: int
) -> None:
    with suppress(PlayerChangedError):  # they were linked or deleted during the review
        hold(db, player)
        for key, puzzle in puzzles.items():
            row = {"player": player, "key": key, "puzzle": None, "pack": pack(puzzle)}
            db.execute(insert_if_new(db, mistakes), row | schedule._asdict())
        _remove(db, player, surplus(of_player(db, player), most))


def of_player(db: Connection, player: PlayerId) -> dict[str, Schedule]:
    query = select(*mistakes.c["key", *Schedule._fields]).filter_by(player=player)
    return {key: Schedule(*schedule) for key, *schedule in db.execute(query)}


def find(db: Connection, player: PlayerId, key: str) -> object:
    query = select(*mistakes.c["pack", "puzzle"]).filter_by(player=player, key=key)
    row = db.execute(query).first()
    return row and (unpack(*row) or {})  # a null is damaged, not missing


def reschedule(db: Connection, player: PlayerId, key: str, schedule: Schedule) -> None:
    db.execute(update(mistakes).filter_by(player=player, key=key), schedule._asdict())


def merge(db: Connection, old: PlayerId, new: PlayerId) -> None:
    """Removes those of the old player's mistakes that the new one has too."""
    _remove(db, old, list(of_player(db, new)))


def _remove(db: Connection, player: PlayerId, keys: list[str]) -> None:
    db.execute(delete(mistakes).filter_by(player=player).where(mistakes.c.key.in_(keys)))


class SqlMistakes(Queries):
    keep_mistakes = writes(keep)
    mistakes_of = reads(of_player)
    find_mistake = reads(find)
    reschedule_mistake = writes(reschedule)
