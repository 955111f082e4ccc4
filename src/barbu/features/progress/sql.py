"""The queries on games' results and quality, and on whose turn it is to have a game reviewed."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Float,
    Integer,
    Select,
    String,
    Table,
    delete,
    func,
    select,
    update,
)

from barbu.features.contests import sql as contests
from barbu.features.pads.sql.pads import listed_by, pads, pens
from barbu.features.progress.store import Finished, GameQuality, KeptResult, Qualities, SeatAt
from barbu.features.reviews import sql as reviews
from barbu.features.tables.sql.schema import LISTED, seats, sittings, tables
from barbu.features.tables.sql.tables import REMOVING
from barbu.refusals import PlayerChangedError, StorageError
from barbu.service.people import PlayerId
from barbu.service.sql import documents
from barbu.service.sql.database import Queries, reads, writes
from barbu.service.sql.people import hold, player_column
from barbu.service.sql.rows import if_sound
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

# Each has a `GameQuality`. It belongs to the seat, and so follows it from player to player.
qualities = Table(
    "qualities",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("played_at", Float),  # null for a game that gets no figure
    Column("data", JSON, nullable=False),
)

# The players who may have games to review. Whoever moves `due_at` has the claim.
review_turns = Table(
    "review_turns",
    metadata,
    player_column(primary_key=True),
    Column("due_at", Float, nullable=False, index=True),
)

_OF_SEAT = (qualities.c.table_id == seats.c.table_id) & (qualities.c.seat == seats.c.seat)
_KEYS_AT_ONCE = 1000  # a query takes only so many values


def finished_games(db: Connection, player: PlayerId) -> list[Finished]:
    at_tables = select(*tables.c["id", "summary_at"], *seats.c["first_deal", "seat"])
    at_tables = at_tables.select_from(LISTED).where(sittings.c.player == player)
    found = db.execute(at_tables.where(tables.c.is_over, ~tables.c.is_practice))
    games = [Finished(*row) for row in found]
    on_pads = select(*pads.c["id", "changed_at", "rev", "players"]).join_from(pens, pads)
    for pad_id, at, rev, names in db.execute(on_pads.where(listed_by(player), pads.c.is_over)):
        if isinstance(names, list) and all(isinstance(name, str) for name in names):
            games.append(Finished(pad_id, at, rev, players=names))
    return games


def find_results(db: Connection, places: Collection[SeatAt]) -> dict[SeatAt, KeptResult]:
    """Results are kept among the reviews, since they too can always be worked out again."""
    by_key = {_result_key(at): at for at in places}
    keys, found = list(by_key), dict[str, KeptResult]()
    for start in range(0, len(keys), _KEYS_AT_ONCE):
        found |= reviews.find_results(db, keys[start : start + _KEYS_AT_ONCE], KeptResult)
    return {by_key[key]: row for key, row in found.items()}


def keep_results(db: Connection, results: Mapping[SeatAt, KeptResult]) -> None:
    by_key, stored = {_result_key(at): row for at, row in results.items()}, reviews.reviews
    db.execute(delete(stored).where(stored.c.id.in_(by_key)))
    for key in sorted(by_key):
        documents.keep(db, stored, key, by_key[key])


def _result_key(at: SeatAt) -> str:
    return f"result/{at[0]}/{at[1]}"


def keep(
    db: Connection, player: PlayerId, table_id: str, seat: int, row: GameQuality | None
) -> None:
    """Stores a game's quality, unless the seat has ceased to be the player's meanwhile."""
    place = {"table_id": table_id, "seat": seat}
    own = select(seats.c.seat).filter_by(**place).select_from(LISTED)
    if db.execute(own.where(sittings.c.player == player)).first():
        values = {"data": row, "played_at": row["played_at"] if row else None}
        db.execute(insert_if_new(db, qualities), {**place, **values})


def of_player(db: Connection, player: PlayerId, most: int | None) -> Qualities:
    rated = select(*qualities.c["table_id", "data"]).select_from(LISTED.join(qualities, _OF_SEAT))
    rated = rated.where(sittings.c.player == player, qualities.c.played_at.is_not(None))
    found = db.execute(rated.order_by(qualities.c.played_at.desc()).limit(most))
    rows = {game: if_sound(GameQuality, data, "quality", game) for game, data in found}
    waiting = db.scalar(select(func.count()).select_from(_unrated(player).subquery()))
    sound = {game: row for game, row in rows.items() if row}
    return Qualities(sound, waiting or 0, contests.finished_by(db, player))


def unrated_game(db: Connection, player: PlayerId) -> tuple[str, int] | None:
    found = db.execute(_unrated(player).order_by(tables.c.summary_at.desc()).limit(1)).first()
    return (found.table_id, found.seat) if found else None


def queue(db: Connection, player: PlayerId) -> None:
    """Queues a player for reviews. One who is in the queue already keeps their place."""
    with suppress(PlayerChangedError):
        hold(db, player)
        db.execute(insert_if_new(db, review_turns), {"player": player, "due_at": time.time()})


def queue_table(db: Connection, table_id: str) -> None:
    seated = select(sittings.c.player).select_from(LISTED).where(tables.c.id == table_id)
    for player in db.scalars(seated.order_by(sittings.c.player)).all():
        queue(db, player)


def next_turn(db: Connection, now: float) -> tuple[PlayerId, float] | None:
    due = select(review_turns).where(review_turns.c.due_at <= now)
    found = db.execute(due.order_by(review_turns.c.due_at).limit(1)).first()
    return (found.player, found.due_at) if found else None


def put_off(db: Connection, player: PlayerId, due_at: float, until: float) -> bool:
    """Claims a turn by moving it, or gives False if another process has moved it first."""
    turn = update(review_turns).filter_by(player=player, due_at=due_at)
    return bool(db.execute(turn.values(due_at=until)).rowcount)


def leave_queue(db: Connection, player: PlayerId) -> None:
    """Takes a player out of the queue, unless another of their games has just ended."""
    turn = delete(review_turns).filter_by(player=player)
    db.execute(turn.where(~_unrated(player).exists()))


def _unrated(player: PlayerId) -> Select[Any, Any]:
    own = select(seats.c.table_id, seats.c.seat).select_from(LISTED.outerjoin(qualities, _OF_SEAT))
    own = own.where(qualities.c.table_id.is_(None))
    return own.where(sittings.c.player == player, tables.c.is_over, ~tables.c.is_practice)


@REMOVING.listen
def _remove_with_tables(db: Connection, ids: Collection[str]) -> None:
    db.execute(delete(qualities).where(qualities.c.table_id.in_(ids)))


class SqlProgress(Queries):
    async def qualities_of(self, player: PlayerId, most: int | None, /) -> Qualities:
        found = await self.database.read(of_player, player, most)
        if found.waiting:
            with suppress(StorageError):  # a full disk must not hide them
                await self.database.write(queue, player)
        return found

    finished_games = reads(finished_games)
    find_results = reads(find_results)
    keep_results = writes(keep_results)
    unrated_game = reads(unrated_game)
    keep_quality = writes(keep)
