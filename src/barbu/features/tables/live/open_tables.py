"""Opens tables and finds them again, keeping in memory only those in use."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from barbu.features.tables.live.autoplay import Autoplay
from barbu.features.tables.live.live_table import LiveTable, Loaded, TableContext, load
from barbu.features.tables.live.past import History, replay
from barbu.features.tables.live.storing import summary_from_log, summary_of, turn_to_store
from barbu.features.tables.model.decide import first_event
from barbu.features.tables.model.events import Logged
from barbu.features.tables.model.room import Person, Room
from barbu.features.tables.model.state import Table
from barbu.features.tables.protocol import TableSummary
from barbu.features.tables.sizes import table_bytes
from barbu.features.tables.store import (
    ExtraSql,
    PresenceReport,
    StoredTable,
    TableStore,
    TableToCreate,
    Version,
)
from barbu.refusals import BusyError, DamagedError, NotFoundError, StorageError, TooOftenError
from barbu.rules.model import Rules
from barbu.rules.writer import rules_to_data
from barbu.service import tokens
from barbu.service.app import App
from barbu.service.fairness import client

_IN_USE_SECONDS = 10  # longer than any request takes
_CLIENTS_SHARE = 1 / 4  # of the memory for tables
_ATTEMPTS = 20  # at drawing a code that is free


class OpenTables:
    def __init__(self, app: App) -> None:
        self.in_memory: dict[str, LiveTable] = {}
        # Told who has come or gone at a shared table, and whether it was by a socket.
        self.on_presence: Callable[[LiveTable, bool], None] = lambda live, by_socket: None
        self._app = app
        self._settings = app.settings
        self._autoplay = Autoplay(app.settings.other_process_seconds)
        self._context = TableContext(app, self._autoplay.schedule)
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        app.closers.append(self._close)

    async def open(self, rules: Rules, room: Room, events: Sequence[Logged] = ()) -> LiveTable:
        """`events` are its log so far, if it has begun elsewhere."""
        for _ in range(_ATTEMPTS):
            if live := await self.open_as(self._app.shuffler.new_id(), rules, room, events, None):
                return live
        raise BusyError("limit.server_full")

    async def open_as(
        self,
        table_id: str,
        rules: Rules,
        room: Room,
        events: Sequence[Logged],
        extra: ExtraSql | None,
    ) -> LiveTable | None:
        """None if the store declines it."""
        self.require_capacity(room)
        new, loaded = await self._app.off_loop(self.new, table_id, rules, room, events)
        if not await self._app[TableStore].create_table(new, extra):
            return None
        self._app.unfinished_games += 1
        return self._take_in(table_id, loaded)  # it is stored, so nothing may refuse it now

    def new(
        self, table_id: str, rules: Rules, room: Room, events: Sequence[Logged] = ()
    ) -> tuple[TableToCreate, Loaded]:
        """Work for `off_loop`."""
        room = replace(room, code=tokens.new_code() if room.is_shared else None)
        blank = Table(rules, room, self._app.shuffler.new_key(), self._settings.timeouts)
        events, now = events or [first_event(blank)], self._app.clock.now()
        version = Version(0, len(events) - 1, now, now)
        replayed = replay(blank, events, self._app.preencode)
        stored = StoredTable(version, rules_to_data(rules), room, events)
        turn = turn_to_store(replayed.table, version)
        position = replayed.table.position
        size = table_bytes(rules, len(room.seats), position.game.finished_deals if position else ())
        new = TableToCreate(table_id, stored, summary_of(replayed.table), turn, size)
        return new, Loaded(version, replayed, History(rules))

    async def find(self, table_id: str) -> LiveTable:
        live = self.in_memory.get(table_id)
        if live is None or live.is_removed:  # a restore may have brought it back
            if table_id not in self._loading:  # after a restart, all of its players ask at once
                task = self._loading[table_id] = asyncio.create_task(self._load(table_id))
                task.add_done_callback(lambda _: self._loading.pop(table_id))
            live = await asyncio.shield(self._loading[table_id])
        live.used_at = self._app.clock.monotonic()
        return live

    async def play_on(self, table_id: str) -> LiveTable:
        """For a slow game whose time is up. Of all the processes that do this, one moves."""
        live = await self.find(table_id)
        await live.refresh()
        live.announce()
        return live

    async def look_at(self, table_id: str) -> LiveTable:
        """For reading once. It takes no place in memory, and its bots stay still."""
        stored = await self._app[TableStore].load_table(table_id, None)
        if stored is None:
            raise NotFoundError("table.unknown")
        loaded = await self._app.off_loop(load, self._context, table_id, stored, None)
        return LiveTable(table_id, self._context, loaded)

    async def rebuilt_summary(self, table_id: str) -> TableSummary | None:
        """In place of a damaged one. None if the table itself is damaged, or gone."""
        store = self._app[TableStore]
        with suppress(DamagedError):
            if stored := await store.load_table(table_id, None):
                summary = await self._app.off_loop(summary_from_log, table_id, stored)
                with suppress(StorageError):  # the reader has it all the same
                    await store.mend_summary(table_id, stored.version, summary)
                return summary
        return None

    @contextmanager
    def connected(self, live: LiveTable, person: Person | None) -> Iterator[None]:
        """For as long as a socket is open."""
        self._count_socket(live, person, +1)
        try:
            yield
        finally:
            self._count_socket(live, person, -1)

    def count_request(self, live: LiveTable, person: Person) -> None:
        if person not in live.connections.everywhere.people:
            live.connections.count_request(person)
            if live.room.is_shared:
                self.on_presence(live, False)

    async def hear_presence(self, tables: Sequence[LiveTable]) -> None:
        found = await self._app[TableStore].presence_elsewhere([live.id for live in tables])
        for live in tables:
            if live.connections.hear(found.get(live.id, PresenceReport())):
                live.announce()

    def release_idle(self, seconds: float) -> None:
        now = self._app.clock.monotonic()
        for live in list(self.in_memory.values()):
            if len(live.changed) or self._autoplay.is_busy(live):
                live.used_at = now
            elif now - live.used_at > seconds:
                self._autoplay.cancel(self.in_memory.pop(live.id))

    def _close(self) -> None:
        for live in self.in_memory.values():
            self._autoplay.cancel(live)

    def require_capacity(self, room: Room) -> None:
        self._app.require_space_in_store()
        if any(seat.bot for seat in room.seats):
            self._app.thinker.require_capacity()
        self._make_space()

    def require_own_share(self) -> None:
        """Refuses a client whose tables would leave too little memory for the others'."""
        if self._is_past_own_share():
            self.release_idle(_IN_USE_SECONDS)
            if self._is_past_own_share():
                raise TooOftenError("limit.own_tables")

    def _count_socket(self, live: LiveTable, person: Person | None, change: int) -> None:
        if live.connections.count_socket(person, change):
            live.announce()
        if live.room.is_shared:
            self.on_presence(live, True)

    def _make_space(self) -> None:
        if self._share_of(self.in_memory.values()) >= 1:
            self.release_idle(_IN_USE_SECONDS)
            if self._share_of(self.in_memory.values()) >= 1:
                raise BusyError("limit.server_full")
        self.require_own_share()

    def _is_past_own_share(self) -> bool:
        who = client.get()
        if who is None or who.is_own:
            return False
        own = [live for live in self.in_memory.values() if live.client == who]
        return self._share_of(own) >= _CLIENTS_SHARE

    def _share_of(self, tables: Collection[LiveTable]) -> float:
        """How much those tables take of what the memory may hold, by their number or their size."""
        megabytes = sum(live.history.bytes_held for live in tables) / 10**6
        limits = self._settings.limits
        return max(len(tables) / limits.tables_in_memory, megabytes / limits.table_megabytes)

    async def _load(self, table_id: str) -> LiveTable:
        self.in_memory.pop(table_id, None)
        is_possible = tokens.could_be_id(table_id)
        stored = await self._app[TableStore].load_table(table_id, None) if is_possible else None
        if stored is None:
            raise NotFoundError("table.unknown")
        self._make_space()
        loaded = await self._app.off_loop(load, self._context, table_id, stored, None)
        live = self._take_in(table_id, loaded)
        if live.room.is_shared:  # from here on no notice is missed; this covers the gap
            await live.refresh()
            await self.hear_presence([live])
        return live

    def _take_in(self, table_id: str, loaded: Loaded) -> LiveTable:
        live = self.in_memory.setdefault(table_id, LiveTable(table_id, self._context, loaded))
        self._autoplay.schedule(live)
        return live
