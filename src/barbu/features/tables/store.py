"""What is kept of a table, on a server or on a device."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from barbu.bots.levels import BOTS
from barbu.features.tables.model.events import Logged
from barbu.features.tables.model.room import Room
from barbu.features.tables.model.timers import Turn
from barbu.features.tables.protocol import TableSummary
from barbu.service.damage import require
from barbu.service.people import Actor, PlayerId
from barbu.service.protocol import RuleFile

# A further write in a table's transaction, on a server. It takes the connection and the
# table's id. If it gives False, a new table is not stored.
ExtraSql = Callable[[Any, str], bool | None]


class Version(NamedTuple):
    """How far a table has come. The times tell apart two histories that forked at a restore."""

    rev: int  # counts the changes to its room
    seq: int
    room_at: float
    event_at: float


class StoredTable(NamedTuple):
    """It has the whole log if it has `rules`, and else what follows the version asked about."""

    version: Version
    rules: RuleFile | None
    room: Room
    events: Sequence[Logged]


class TableToCreate(NamedTuple):
    id: str
    table: StoredTable
    summary: TableSummary
    turn: Turn | None = None  # only a shared table has one
    size: int = 0  # in bytes, as it will be once the game is over
    actor: Actor | None = None


ExtraWrite = TableToCreate | ExtraSql


class TableChange(NamedTuple):
    """One write, made only if the table is still at `before`. What is None stays as it is."""

    table_id: str
    before: Version
    after: Version
    events: Sequence[Logged]  # several only if they are the moves of a claim
    room: Room | None
    summary: TableSummary | None
    extra: ExtraWrite | None  # is made in the same transaction
    turn: Turn | None = None  # only a shared table has one
    actor: Actor | None = None


def checked(room: Room) -> Room:
    """Raises if a stored room names a seat or a bot that is not there. Call it in `decoding`."""
    named = room.host, *(each.seat for each in (*room.chat, *room.guests, room.proposal) if each)
    require(all(seat is None or seat in range(len(room.seats)) for seat in named))
    require(all(seat.bot is None or seat.bot in BOTS for seat in room.seats))
    return room


class TableStore(Protocol):
    """Each call is one transaction. Any may raise `StorageError`, or `DamagedError` of one game."""

    async def create_table(self, new: TableToCreate, extra: ExtraSql | None, /) -> bool:
        """Stores nothing and gives False if the table's id or code is taken."""

    async def change_table(self, change: TableChange, /) -> bool:
        """Stores nothing and gives False if another writer came first."""

    async def load_table(self, table_id: str, known: Version | None, /) -> StoredTable | None:
        """Gives what follows `known`, or the whole table if `known` is not part of its past."""

    async def load_events(self, table_id: str, after: int, last: int, /) -> Sequence[Logged]: ...
    async def table_versions(self, ids: Collection[str], /) -> Mapping[str, Version]: ...
    async def tables_of(self, player: PlayerId, /) -> Sequence[str]:
        """Gives the ids of the tables on a player's list, but for copies of a device's."""
