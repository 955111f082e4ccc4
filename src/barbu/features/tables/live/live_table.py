"""A table in memory. It takes one command at a time, and changes only once the store has."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice
from typing import NamedTuple, ParamSpec, TypeVar

from barbu.coach.verdicts import AdviceData
from barbu.errors import BarbuError
from barbu.features.tables.live.connections import Connections
from barbu.features.tables.live.replay_cache import RECENT, ReplayCache, Replayed, replay
from barbu.features.tables.live.storing import blank_table, summary_of, turn_to_store
from barbu.features.tables.live.turn_timer import TurnTimer
from barbu.features.tables.model.commands import NOBODY, AutoMove, Command, Move, Presence, Times
from barbu.features.tables.model.decide import decide
from barbu.features.tables.model.events import Event, Logged
from barbu.features.tables.model.room import Room
from barbu.features.tables.model.state import Position, Table
from barbu.features.tables.protocol import PositionState
from barbu.features.tables.store import ExtraWrite, StoredTable, TableChange, TableStore, Version
from barbu.refusals import BusyError, ConflictError, DamagedError, NotFoundError, StorageError
from barbu.service.app import App
from barbu.service.bus import FinishedGame
from barbu.service.damage import decoding
from barbu.service.fairness import client
from barbu.service.people import Actor, Grant, Grants, Person
from barbu.service.rights import Place, may
from barbu.service.signal import Signal

P = ParamSpec("P")
T = TypeVar("T")
Extra = Callable[[Table], ExtraWrite]
Check = Callable[[], Awaitable[None]]

_POSITIONS_AT_ONCE = 32
_ATTEMPTS = 50  # at one write; each but the last is lost to another process
_LOCK_SECONDS = 4
_MOST_TOKENS = 100  # that are remembered


class Loaded(NamedTuple):
    version: Version
    replayed: Replayed
    cache: ReplayCache | None  # a new one, if the log was read from its start


def load(app: App, table_id: str, stored: StoredTable, before: Table | None = None) -> Loaded:
    """Replays the stored events, on `before` unless they are the whole log."""
    with decoding("table", table_id):
        if before and stored.rules is None:
            table, cache = replace(before, room=stored.room), None
        else:
            table = blank_table(stored, app.shuffler.new_key(), app.settings.timeouts)
            cache = ReplayCache(table.rules)
        return Loaded(stored.version, replay(table, stored.events, app.preencode), cache)


def _drop_refusal(task: asyncio.Task[T]) -> None:
    """Ignores the refusal of a write that nobody awaits, as when another process moved first."""
    with suppress(BarbuError, asyncio.CancelledError):
        task.result()


class _Holder(NamedTuple):
    """Whom a token was last found to stand for. Every socket asks again before each message."""

    version: object
    grant: Grant
    room: Room
    person: Person


class LiveTable:
    table: Table
    version: Version
    cache: ReplayCache  # replaced when the store has gone back, as to a backup

    def __init__(
        self, app: App, table_id: str, loaded: Loaded, on_change: Callable[[LiveTable], None]
    ) -> None:
        self.id = table_id
        self.app = app
        self.client = client.get()  # whose share of the memory it takes
        self.is_removed = False
        self.moved_here = True  # whether this process made the last change
        self.used_at = app.clock.monotonic()
        self.timer = TurnTimer(app.clock)
        self.changed = Signal()
        self.connections = Connections(app.clock)
        # These are worked out once for all readers.
        self.public_states: list[tuple[Position, PositionState]] = []
        self.hint: tuple[Position, AdviceData] | None = None
        self._holders: dict[str, _Holder] = {}  # by token
        self._on_change = on_change
        self._writing = asyncio.Lock()
        self._adopt(loaded)

    @property
    def room(self) -> Room:
        return self.table.room

    @property
    def presence(self) -> Presence:
        return self.connections.presence(self.room)

    @property
    def times(self) -> Times:
        return Times(self.app.clock.now(), self.version.event_at)

    async def off_loop_if_heavy(
        self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs
    ) -> T:
        """A usual table's move or state takes less time than handing it to a thread would."""
        if self.cache.is_heavy:
            return await self.app.off_loop(work, *args, **named)
        return work(*args, **named)

    def remembered_person(self, token: str) -> Person | None:
        """Says whom a token stands for, if that was looked up since the room last changed."""
        known, (rev, _, room_at, _) = self._holders.get(token), self.version
        if known and known.room is self.table.room and known.version == (rev, room_at):
            return known.person
        return None

    async def person_of(self, token: str) -> Person | None:
        """Says whom a token stands for among those who are seated or guests.

        Whatever ends a token gives its player's rooms a new version, so one look in each is enough.
        """
        if person := self.remembered_person(token):
            return person
        known, grant, *_ = self._holders.get(token, (None, None))
        while known != (now := (self.version.rev, self.version.room_at)):
            known, grant = now, await self.app[Grants].find(token)
        own = may("sit", grant, Place(self.room.sittings))
        if not grant or not own or not self.room.has(own.person):
            return None
        if len(self._holders) >= _MOST_TOKENS:
            self._holders.clear()
        self._holders[token] = _Holder(now, grant, self.room, own.person)
        return own.person

    async def why_ended(self, token: str) -> str:
        """Gives the code of the message that says why a token has ceased to hold here."""
        grant = await self.app[Grants].find(token)
        if grant is None:
            return "parting.device_ended"
        own = may("sit", grant, Place(self.room.sittings))
        return f"parting.{own.parting}" if own and own.parting else "parting.other"

    async def send(
        self,
        command: Command,
        extra: Extra | None = None,
        actor: Actor | None = None,
        check: Check | None = None,
    ) -> Table:
        """Returns once its events are stored. If it raises, nothing has changed.

        If there are events, `extra` gives what else to store in the same transaction, and `actor`
        is admitted in it. `check` may refuse the table as it is before each attempt.
        """
        return await self._in_turn(partial(self._send, command, extra, actor, check, self.cache))

    async def refresh(self) -> None:
        """Catches up with what other processes have written."""
        before = self.version
        found = await self.app[TableStore].table_versions([self.id])
        if found.get(self.id) not in (before, self.version):
            await self._in_turn(self._catch_up)

    def announce(self) -> None:
        self._on_change(self)
        self.changed.send()

    async def replay_after(self, seq: int, last: int) -> AsyncIterator[list[Position]]:
        """Yields positions from the stored log, a few at a time so as not to fill the memory."""
        base = replace(self.table, position=self.cache.deal_end_before(seq))
        after = base.seq if base.position else -1
        events = await self.app[TableStore].load_events(self.id, after, last)
        tables = islice(accumulate(events, Table.with_event, initial=base), 1, None)
        wanted = (each.position for each in tables if each.position and each.seq > seq)

        def take_some() -> list[Position]:
            with decoding("table", self.id):
                return list(islice(wanted, _POSITIONS_AT_ONCE))

        while some := await self.app.off_loop(take_some):
            yield some

    async def _in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        """Runs one writer at a time, and lets none be cancelled between the store and this copy."""

        async def work_and_release() -> T:
            try:
                return await work()
            finally:
                self._writing.release()

        try:
            async with asyncio.timeout(_LOCK_SECONDS) if self._writing.locked() else nullcontext():
                await self._writing.acquire()
        except TimeoutError:
            raise StorageError("storage.no_answer", count=_LOCK_SECONDS) from None
        task = asyncio.create_task(work_and_release())
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            task.add_done_callback(_drop_refusal)
            raise
        finally:
            del task  # or its error would be in a cycle with this frame

    async def _send(
        self,
        command: Command,
        extra: Extra | None,
        actor: Actor | None,
        check: Check | None,
        seen: ReplayCache,
    ) -> Table:
        for _ in range(_ATTEMPTS):
            # After a restore, the same `seq` may stand for another position.
            if isinstance(command, Move | AutoMove) and seen is not self.cache:
                raise ConflictError("table.stale", given=command.seq, seq=self.table.seq)
            try:
                if check:
                    await check()
                presence = NOBODY if isinstance(command, Move | AutoMove) else self.presence
                events, done = await self.off_loop_if_heavy(self._decide, command, presence)
            except BarbuError:
                # This copy may be behind, and its reasons could show a hand to an old token.
                if await self._catch_up():
                    continue
                raise
            if not events or await self._store(events, done, extra, actor):
                return done.table
            await self._catch_up()
        raise BusyError("limit.server_full")

    def _decide(self, command: Command, presence: Presence) -> tuple[list[Event], Replayed]:
        events = decide(self.table, command, presence, self.times)
        return events, replay(self.table, events, self.app.preencode)

    async def _store(
        self, events: list[Event], replayed: Replayed, extra: Extra | None, actor: Actor | None
    ) -> bool:
        """Stores nothing and gives False if this copy is behind the store."""
        old, new, before, now = self.table, replayed.table, self.version, self.app.clock.now()
        logged = [each for each in events if isinstance(each, Logged)]
        room = None if new.room is old.room else new.room
        after = before._replace(rev=before.rev + 1, room_at=now) if room else before
        after = after._replace(seq=new.seq, event_at=now) if logged else after
        has_others = room and _occupants(room) != _occupants(old.room)
        is_news = has_others or replayed.results or (logged and not old.position)
        summary = summary_of(new) if is_news else None
        more = await self.app.off_loop(extra, new) if extra else None
        turn = turn_to_store(new, after)
        change = TableChange(self.id, before, after, logged, room, summary, more, turn, actor)
        if not await self.app[TableStore].change_table(change):
            return False
        self._adopt(Loaded(after, replayed, None))
        self.moved_here = True
        self.announce()
        if replayed.results and new.is_over:
            self.app.game_ends.tell(FinishedGame("table", self.id))
        return True

    async def _catch_up(self) -> bool:
        """Reads what this copy lacks from the store, and says whether there was anything."""
        try:
            stored = await self.app[TableStore].load_table(self.id, self.version)
            if stored is None:
                raise NotFoundError("table.unknown")
            if stored.version == self.version:
                return False
            is_long = stored.rules is not None or len(stored.events) > RECENT
            off_loop = self.app.off_loop if is_long else self.off_loop_if_heavy
            loaded = await off_loop(load, self.app, self.id, stored, self.table)
        except (NotFoundError, DamagedError):
            self.is_removed = True
            self.announce()
            raise
        self._adopt(loaded)
        self.moved_here = False
        self.announce()
        return True

    def _adopt(self, loaded: Loaded) -> None:
        self.table, self.version = loaded.replayed.table, loaded.version
        self.cache = loaded.cache or self.cache
        self.cache.add(loaded.replayed)


def _occupants(room: Room) -> list[object]:
    """Gives what dates a game anew in lists when it changes, as a hint or a portrait must not."""
    return [(seat.name, seat.bot, seat.person, seat.is_held) for seat in room.seats]
