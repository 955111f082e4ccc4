"""All that the use cases need of the world around them."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from barbu.app.push_port import Subscriptions
from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.drills.schedule import Schedule
from barbu.coach.principles import Principle
from barbu.coach.verdicts import AdviceData, DealReview
from barbu.engine.deal import Deal
from barbu.engine.shuffle import shuffle_key
from barbu.engine.view import View
from barbu.features.clubs.stored import ClubStore
from barbu.features.players.stored import PlayerStore
from barbu.features.reviews.protocol import ExpertsResult
from barbu.features.rules.protocol import DraftCopy, TableSummary
from barbu.features.tables import store as stored
from barbu.features.tables.model.events import Logged
from barbu.rules.model import Rules
from barbu.service import tokens
from barbu.service.protocol import BotStatus

T = TypeVar("T")


class Store(Protocol):
    """Each call is one transaction. Any may raise `StorageError`, or `DamagedError` of one game.

    Of two things that are kept under one id, the first stays.
    """

    async def create_table(
        self, new: stored.TableToCreate, entry: stored.NewEntry | None, /
    ) -> bool:
        """False, with nothing stored, if its id or code is taken or the entry is another's."""

    async def change_table(self, change: stored.TableChange, /) -> bool:
        """False, with nothing stored, if another writer came first."""

    async def load_table(
        self, table_id: str, known: stored.Version | None, /
    ) -> stored.StoredTable | None:
        """What follows `known`; or all, if that is not part of its history."""

    async def load_events(self, table_id: str, after: int, last: int, /) -> Sequence[Logged]: ...
    async def table_versions(self, ids: Collection[str], /) -> Mapping[str, stored.Version]: ...
    async def table_with_code(self, code: str, /) -> str | None: ...
    async def tables_of(self, device_hash: str, /) -> Sequence[stored.DeviceTable]:
        """The latest first."""

    async def unlist_table(self, table_id: str, device_hash: str, /) -> None:
        """For a table that cannot be loaded, and so not changed."""

    async def mend_summary(
        self, table_id: str, known: stored.Version, summary: TableSummary, /
    ) -> None: ...
    async def presence_elsewhere(
        self, ids: Collection[str], /
    ) -> Mapping[str, stored.PresenceReport]:
        """At the other processes that share this store."""

    async def create_pad(self, pad: stored.StoredPad, keeper: stored.Writer, /) -> None: ...
    async def save_pad(self, pad: stored.StoredPad, only_writer: stored.Writer | None, /) -> bool:
        """False unless the stored pad is the revision just before."""

    async def add_writer(self, pad: stored.StoredPad, writer: stored.Writer, /) -> bool:
        """False if the pad has changed, for its writers may have been shut out."""

    async def load_pad(
        self, pad_id: str, /
    ) -> tuple[stored.StoredPad, Sequence[stored.Writer]] | None: ...
    async def pad_revisions(self, ids: Collection[str], /) -> Mapping[str, int]: ...
    async def pads_of(self, device_hash: str, /) -> Sequence[stored.DevicePad]:
        """The latest first."""

    async def finished_pads(self, device_hash: str, most: int, /) -> Sequence[stored.StoredPad]:
        """The latest first; fewer if they are huge."""

    async def unlist_pad(self, pad_id: str, device_hash: str, /) -> None: ...

    async def keep_record(self, record_id: str, record: Mapping[str, object], /) -> None: ...
    async def find_record(self, record_id: str, /) -> object: ...
    async def keep_review(self, key: str, review: DealReview, /) -> DealReview: ...
    async def find_reviews(self, keys: Collection[str], /) -> Mapping[str, DealReview]:
        """One that is damaged counts as missing, as does an expert's result."""

    async def keep_experts_result(self, key: str, result: ExpertsResult, /) -> ExpertsResult: ...
    async def find_experts_result(self, key: str, /) -> ExpertsResult | None: ...
    async def keep_contest(self, contest: stored.Contest, /) -> None: ...
    async def find_contest(self, contest_id: str, /) -> stored.Contest | None: ...
    async def keep_entry(self, entry: stored.NewEntry, table_id: str, /) -> bool:
        """False if the device has entered at another table."""

    async def entered_table(self, contest_id: str, device_hash: str, /) -> str | None:
        """Even if that table is gone."""

    async def entry_of(self, contest_id: str, device_hash: str, /) -> stored.Entry | None: ...
    async def finished_entries(self, contest_id: str, /) -> Sequence[stored.Entry]:
        """The earliest first."""

    async def finished_contests(self, device_hash: str, /) -> Mapping[str, float]:
        """By id, when the player finished each."""

    async def unrated_game(self, device_hash: str, /) -> tuple[str, int] | None:
        """The player's latest finished table that `keep_quality` has not had, and their seat."""

    async def keep_quality(
        self, device_hash: str, table_id: str, seat: int, row: stored.GameQuality | None, /
    ) -> None:
        """None for a game that gets no figure. It goes with its table."""

    async def qualities_of(self, device_hash: str, most: int | None, /) -> stored.Qualities:
        """On a server, asking puts the player in the queue if any game is waiting."""

    async def keep_mistakes(
        self, device_hash: str, puzzles: Mapping[str, Puzzle], schedule: Schedule, most: int, /
    ) -> None:
        """Then drops the player's `surplus`."""

    async def mistakes_of(self, device_hash: str, /) -> Mapping[str, Schedule]: ...
    async def find_mistake(self, device_hash: str, key: str, /) -> object: ...
    async def reschedule_mistake(
        self, device_hash: str, key: str, schedule: Schedule, /
    ) -> None: ...

    async def keep_draft(self, device_hash: str, copy: DraftCopy, most_deleted: int, /) -> None:
        """Unless a later version is there."""

    async def drafts_of(self, device_hash: str, /) -> Sequence[DraftCopy]:
        """The latest first. Asking keeps them from expiring."""


class Clock:
    """The system's. A test puts its own in its place."""

    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Shuffler:
    """The operating system's randomness. A test puts its own in its place."""

    def new_key(self) -> bytes:
        """From which cuts, hands and salts follow."""
        return shuffle_key(None)

    def new_id(self) -> str:
        """Of a table, a pad or a record."""
        return tokens.new_id()


class Thinker(Protocol):
    """Does whatever would keep the event loop waiting."""

    def status(self) -> BotStatus:
        """Of the kernel, which `strong`, `expert` and the coach need. Asking starts it loading."""

    def require_capacity(self) -> None:
        """Raises `BusyError` while too many bots are waiting to think."""

    async def compute(self, work: Callable[[], T], /) -> T: ...
    async def choose(
        self, level: str, view: View, seed: int | None, *, can_wait: bool, is_exact: bool = True
    ) -> str:
        """With a seed that `is_exact`, always the same move; else `casual` may stand in for the
        kernel, and a bot may think less while others wait."""

    async def find_puzzle(
        self, rules: Rules, players: int, principle: Principle, seed: int
    ) -> Puzzle | None: ...
    async def hint(self, view: View, names: Sequence[str]) -> AdviceData: ...
    async def review(self, deals: Sequence[Deal], seat: int, names: Sequence[str]) -> DealReview:
        """Of the last of a game's deals so far."""

    async def review_unasked(
        self, deals: Sequence[Deal], seat: int, names: Sequence[str]
    ) -> DealReview:
        """The same, but it gives way to all other thought, and may be cancelled."""


class Preencode(Protocol):
    """May encode a part that many replies share, into whatever its own encoder puts back."""

    def __call__(self, part: T, /) -> T: ...


class Ports(NamedTuple):
    store: Store
    thinker: Thinker
    clock: Clock = Clock()
    shuffler: Shuffler = Shuffler()
    preencode: Preencode = lambda part: part
    clubs: ClubStore | None = None
    players: PlayerStore | None = None
    subscriptions: Subscriptions | None = None
