"""What is kept of a table, on a server or on a device."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from barbu.features.tables.model.events import Logged
from barbu.features.tables.model.room import Person, Room, Seat
from barbu.features.tables.model.timers import Turn
from barbu.features.tables.protocol import TableSummary
from barbu.service.protocol import RuleFile

# Another feature's write in a table's transaction, on a server. It takes the connection and the
# table's id. If it gives False, a new table is not stored.
ExtraSql = Callable[[Any, str], bool]


class Version(NamedTuple):
    """How far a table has come. The times tell apart two histories that forked at a restore."""

    rev: int  # of its room
    seq: int
    room_at: float
    event_at: float


class StoredTable(NamedTuple):
    """With `rules`, the whole log. Without, only what follows the version that was asked about."""

    version: Version
    rules: RuleFile | None
    room: Room
    events: Sequence[Logged]


class TableToCreate(NamedTuple):
    id: str
    table: StoredTable
    summary: TableSummary
    turn: Turn | None = None  # of a shared table
    size: int = 0  # in bytes, as it will be once the game is over


class SeatMove(NamedTuple):
    """Gives `successor`'s token and device every other seat that rematches have given `person`."""

    person: Person
    successor: Seat


class TableChange(NamedTuple):
    """One write, which holds only if the table is still at `before`. None is no change."""

    table_id: str
    before: Version
    after: Version
    event: Logged | None
    room: Room | None
    is_reseated: bool
    summary: TableSummary | None
    extra: TableToCreate | SeatMove | ExtraSql | None  # in the same transaction
    turn: Turn | None = None  # of a shared table


class DeviceTable(NamedTuple):
    id: str
    seat: int
    ticket: str
    summary: TableSummary | None  # None if it is damaged
    played_at: float


class Sockets(NamedTuple):
    people: frozenset[Person] = frozenset()
    watchers: int = 0


class PresenceReport(NamedTuple):
    """What one process knows of who is at a table, or several together."""

    sockets: Sockets = Sockets()
    seen: Mapping[Person, float] = {}  # by `Clock.now`, the last request of those without a socket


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
    async def table_with_code(self, code: str, /) -> str | None: ...
    async def tables_of(self, device_hash: str, /) -> Sequence[DeviceTable]:
        """Gives the tables on a player's list, the latest first."""

    async def unlist_table(self, table_id: str, device_hash: str, /) -> None:
        """Takes a damaged table off a player's list, which `change_table` cannot do."""

    async def mend_summary(
        self, table_id: str, known: Version, summary: TableSummary, /
    ) -> None: ...
    async def presence_elsewhere(self, ids: Collection[str], /) -> Mapping[str, PresenceReport]:
        """Says who is at these tables at the other processes that share this store."""
