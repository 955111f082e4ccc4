"""Opens tables and finds them again, keeping in memory only those in use."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from barbu.engine.deal import Deal
from barbu.errors import BarbuError
from barbu.features.tables.live.autoplay import Autoplay
from barbu.features.tables.live.connections import Screen
from barbu.features.tables.live.live_table import LiveTable, Loaded, load
from barbu.features.tables.live.replay_cache import ReplayCache, replay
from barbu.features.tables.live.storing import summary_of, turn_to_store
from barbu.features.tables.model.decide import first_event
from barbu.features.tables.model.events import Logged
from barbu.features.tables.model.room import Room
from barbu.features.tables.model.state import Table
from barbu.features.tables.sizes import table_bytes
from barbu.features.tables.store import ExtraSql, StoredTable, TableStore, TableToCreate, Version
from barbu.refusals import BusyError, NotFoundError, TooOftenError
from barbu.rules.model import Rules
from barbu.rules.writer import rules_to_data
from barbu.service import tokens
from barbu.service.app import App
from barbu.service.fairness import client
from barbu.service.people import Actor, Person

_IN_USE_SECONDS = 10  # longer than any request takes
_CLIENTS_SHARE = 1 / 4  # of the memory for tables
_ATTEMPTS = 20  # at drawing a code that is free


async def _hear_nothing(tables: Sequence[LiveTable]) -> None:
    pass


class OpenTables:
    def __init__(self, app: App) -> None:
        self.in_memory: dict[str, LiveTable] = {}
        # A server sets these two, to tell its other processes who is at a shared table and to ask.
        self.on_presence: Callable[[LiveTable, bool], None] = lambda live, by_socket: None
        self.hear_presence: Callable[[Sequence[LiveTable]], Awaitable[None]] = _hear_nothing
        self._app = app
        self._autoplay = Autoplay(app.settings.other_process_seconds)
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        app.closers.append(self._close)

    async def open(
        self,
        actor: Actor,
        rules: Rules,
        room: Room,
        events: Sequence[Logged] = (),
        extra: ExtraSql | None = None,
        table_id: str | None = None,
        copied: Sequence[Deal] = (),
    ) -> LiveTable:
        """Stores a new table. `events` are its log so far, as `replay` takes them with `copied`.

        If a table has the given id already, the request has been sent twice, and it gives that one.
        """
        for _ in range(_ATTEMPTS):
            new_id = table_id or self._app.shuffler.new_id()
            if live := await self.open_as(new_id, actor, rules, room, events, extra, copied):
                return live
            if table_id:
                with suppress(NotFoundError):  # it was the code that was taken
                    return await self.find(table_id)
        raise BusyError("limit.server_full")

    async def open_as(
        self,
        table_id: str,
        actor: Actor,
        rules: Rules,
        room: Room,
        events: Sequence[Logged],
        extra: ExtraSql | None,
        copied: Sequence[Deal] = (),
    ) -> LiveTable | None:
        """Stores a new table under that id, or gives None if the store declines it."""
        self.require_capacity(room)
        new, loaded = await self._app.off_loop(self.new, table_id, rules, room, events, copied)
        if not await self._app[TableStore].create_table(new._replace(actor=actor), extra):
            return None
        self._app.unfinished_games += 1
        return self._take_in(table_id, loaded)  # it is stored, so nothing may refuse it now

    def new(
        self,
        table_id: str,
        rules: Rules,
        room: Room,
        events: Sequence[Logged] = (),
        copied: Sequence[Deal] = (),
    ) -> tuple[TableToCreate, Loaded]:
        """Builds a new table without storing it. It is slow, so call it off the event loop."""
        room = replace(room, code=tokens.new_code() if room.is_shared else None)
        blank = Table(rules, room, self._app.shuffler.new_key(), self._app.settings.timeouts)
        events, now = events or [first_event(blank)], self._app.clock.now()
        version = Version(0, len(events) - 1, now, now)
        replayed = replay(blank, events, self._app.preencode, copied)
        stored = StoredTable(version, rules_to_data(rules), room, events)
        turn = turn_to_store(replayed.table, version)
        position = replayed.table.position
        size = table_bytes(rules, len(room.seats), position.game.finished_deals if position else ())
        new = TableToCreate(table_id, stored, summary_of(replayed.table), turn, size)
        return new, Loaded(version, replayed, ReplayCache(rules))

    async def find(self, table_id: str) -> LiveTable:
        live = self.in_memory.get(table_id)
        if live is None or live.is_removed:  # a restore may have brought it back
            if table_id not in self._loading:  # after a restart, all of its players ask at once
                task = self._loading[table_id] = asyncio.create_task(self._load(table_id))
                task.add_done_callback(lambda _: self._loading.pop(table_id))
            live = await asyncio.shield(self._loading[table_id])
        live.used_at = self._app.clock.monotonic()
        return live

    async def find_fresh(self, table_id: str) -> LiveTable:
        """Finds a table, with all that any process has written to it."""
        live = await self.find(table_id)
        await live.refresh()
        return live

    async def look_at(self, table_id: str) -> LiveTable:
        """Loads a table for reading once. It is not kept in memory, and its bots stay still."""
        loaded = await self._app.off_loop(load, self._app, table_id, await self._stored(table_id))
        return LiveTable(self._app, table_id, loaded, self._autoplay.schedule)

    async def catch_up(self, ids: Iterable[str]) -> None:
        """Reloads those of these tables that are in memory, after a query has changed them."""
        for live in [self.in_memory[each] for each in ids if each in self.in_memory]:
            with suppress(BarbuError):  # its next reader does it
                await live.refresh()

    @contextmanager
    def connected(self, live: LiveTable, whose: Person | Screen | None) -> Iterator[None]:
        """Counts a person, a screen or a watcher as present for as long as a socket is open."""
        self._count_socket(live, whose, +1)
        try:
            yield
        finally:
            self._count_socket(live, whose, -1)

    def count_request(self, live: LiveTable, person: Person) -> None:
        if person not in live.connections.everywhere.people:
            live.connections.count_request(person)
            if live.room.is_shared:
                self.on_presence(live, False)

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
        who = client.get()
        if who and not who.is_own and self._is_full(_CLIENTS_SHARE, lambda t: t.client == who):
            raise TooOftenError("limit.own_tables")

    def _count_socket(self, live: LiveTable, whose: Person | Screen | None, change: int) -> None:
        if live.connections.count_socket(whose, change):
            live.announce()
        if live.room.is_shared:
            self.on_presence(live, True)

    def _make_space(self) -> None:
        if self._is_full(1, lambda _: True):
            raise BusyError("limit.server_full")
        self.require_own_share()

    def _is_full(self, share: float, counts: Callable[[LiveTable], bool]) -> bool:
        """Says whether some tables take that share of the memory, even once idle ones have gone."""

        def is_reached() -> bool:
            sizes = [live.cache.bytes_in_memory for live in self.in_memory.values() if counts(live)]
            limits = self._app.settings.limits
            by_size = sum(sizes) / 10**6 / limits.table_megabytes
            return max(len(sizes) / limits.tables_in_memory, by_size) >= share

        if not is_reached():
            return False
        self.release_idle(_IN_USE_SECONDS)
        return is_reached()

    async def _stored(self, table_id: str) -> StoredTable:
        is_possible = tokens.could_be_id(table_id)
        stored = await self._app[TableStore].load_table(table_id, None) if is_possible else None
        if stored is None:
            raise NotFoundError("table.unknown")
        return stored

    async def _load(self, table_id: str) -> LiveTable:
        self.in_memory.pop(table_id, None)
        stored = await self._stored(table_id)
        self._make_space()
        loaded = await self._app.off_loop(load, self._app, table_id, stored)
        live = self._take_in(table_id, loaded)
        if live.room.is_shared:  # from here on no notice is missed; this covers the gap
            await live.refresh()
            await self.hear_presence([live])
        return live

    def _take_in(self, table_id: str, loaded: Loaded) -> LiveTable:
        new = LiveTable(self._app, table_id, loaded, self._autoplay.schedule)
        live = self.in_memory.setdefault(table_id, new)
        self._autoplay.schedule(live)
        return live
