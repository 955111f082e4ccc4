"""The values that a `Store` keeps."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from barbu.coach.quality import Share
from barbu.features.reviews.protocol import Aid, Challenger
from barbu.features.rules.protocol import PadSummary, TableSummary
from barbu.features.tables.model.events import Hands, Logged
from barbu.features.tables.model.room import Person, Room, Seat
from barbu.features.tables.model.timers import Turn
from barbu.service.protocol import RuleFile, Words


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


class NewEntry(NamedTuple):
    """A device's one try at a contest, which is kept too if it is new."""

    contest: Contest
    device_hash: str


class TableChange(NamedTuple):
    """One write, which holds only if the table is still at `before`. None is no change."""

    table_id: str
    before: Version
    after: Version
    event: Logged | None
    room: Room | None
    is_reseated: bool
    summary: TableSummary | None
    extra: TableToCreate | SeatMove | NewEntry | None  # in the same transaction
    turn: Turn | None = None  # of a shared table


class DeviceTable(NamedTuple):
    id: str
    seat: int
    ticket: str
    summary: TableSummary | None  # None if it is damaged
    played_at: float


class Entry(NamedTuple):
    table_id: str
    summary: TableSummary | None  # None if it is damaged
    is_over: bool
    played_at: float


class GameQuality(TypedDict):
    """What progress needs of a game, so that its reviews are not read again."""

    seat: int
    played_at: float
    rules_name: Words
    quality: int
    has_hints: bool
    contracts: Mapping[str, Share]
    names: Mapping[str, Words]  # of those contracts
    principles: Mapping[str, Share]


class Qualities(NamedTuple):
    latest: Mapping[str, GameQuality]  # by table, the latest first
    waiting: int  # finished games that have yet to be reviewed


class Writer(NamedTuple):
    """Somebody who may write on a pad. With the device's key, the ticket gives the token again."""

    token_hash: str
    device_hash: str | None
    ticket: str
    is_keeper: bool  # may shut the others out


class StoredPad(NamedTuple):
    id: str
    rules: RuleFile
    players: Sequence[str]
    rows: Sequence[Mapping[str, Any] | None]  # as `Sheet.rows_to_data` gives them
    summary: PadSummary
    created_at: float
    changed_at: float
    is_ended: bool = False
    rev: int = 0
    player_ids: Sequence[int] = ()  # empty until the players change places
    edits: Sequence[str] = ()  # the ids of the latest writes, so that none counts twice
    fixes: int = 0
    seatings: Sequence[Mapping[str, Any]] = ()  # as `seatings_to_data` gives them


class DevicePad(NamedTuple):
    id: str
    ticket: str
    summary: PadSummary | None  # None if it is damaged
    played_at: float


class Sockets(NamedTuple):
    people: frozenset[Person] = frozenset()
    watchers: int = 0


class PresenceReport(NamedTuple):
    """What one process knows of who is at a table, or several together."""

    sockets: Sockets = Sockets()
    seen: Mapping[Person, float] = {}  # by `Clock.now`, the last request of those without a socket
