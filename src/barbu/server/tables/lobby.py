"""Opens tables and finds them again, keeping in memory only those in use."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from barbu.rules.model import Rules
from barbu.rules.setup import set_up
from barbu.rules.writer import rules_to_data
from barbu.server import tokens
from barbu.server.errors import BusyError, ConflictError, NotFoundError, RequestError
from barbu.server.options import Options
from barbu.server.storage import presence
from barbu.server.storage import tables as stored
from barbu.server.storage.appender import Appender
from barbu.server.storage.database import Database
from barbu.server.storage.presence import Report
from barbu.server.storage.tables import Data, Event, StoredTable, Version, Write
from barbu.server.tables import log
from barbu.server.tables.company import Company
from barbu.server.tables.seated_bots import SeatedBots
from barbu.server.tables.table import Services, Table

Events = tuple[Event, ...]

_IN_USE_SECONDS = 10  # longer than any request takes
_ATTEMPTS = 20  # at drawing a code that is free


class Lobby:
    def __init__(self, database: Database, options: Options) -> None:
        self.database = database
        self.options = options
        self.bots = SeatedBots(options.limits)
        self.tables: dict[str, Table] = {}
        self.unfinished = 0  # in the database, as last counted
        self._services = Services(database, Appender(database), self.bots, options.patience)
        self._loading: dict[str, asyncio.Task[Table]] = {}

    async def open(self, rules: Rules, company: Company, events: Events = ()) -> Table:
        """`events` are its log so far."""
        for _ in range(_ATTEMPTS):
            if table := await self.open_as(tokens.new_id(), rules, company, events):
                return table
        raise BusyError("limit.server_full")

    async def open_as(
        self,
        table_id: str,
        rules: Rules,
        company: Company,
        events: Events,
        also: Write | None = None,
    ) -> Table | None:
        """None if the id or the code is taken, or if `also` undoes the transaction."""
        self._require_room(company)
        new, summary = await asyncio.to_thread(_new_table, table_id, rules, company, events)
        version = await self.database.write(_create, new, summary, also)
        if version is None:
            return None
        self.unfinished += 1
        return await self._take_in(new, version)  # it is stored, so nothing may refuse it now

    async def rematch(self, table: Table, person: str) -> str:
        """The same people with the same tokens, whoever asks and however often."""

        def link(company: Company) -> Company:
            company.seat_of(person)
            if not table.latest.game.is_over:
                raise ConflictError("table.not_over")
            if not company.rematch:
                self._require_room(company)
            return replace(company, rematch=company.rematch or tokens.new_id())

        def sequel(company: Company) -> Write:
            assert company.rematch
            again = replace(company, occasion=None, challenge=None)
            again = replace(again, rev=0, proposal=None, chat=(), rematch=None)
            new, summary = _new_table(company.rematch, table.rules, again)
            return partial(stored.create, table=new, summary=summary)

        await table.amend(link, sequel)
        assert table.company.rematch
        return table.company.rematch

    async def find(self, table_id: str) -> Table:
        table = self.tables.get(table_id)
        if table is None or table.is_removed:  # a restore may have brought it back
            if table_id not in self._loading:  # after a restart, all of its players ask at once
                task = self._loading[table_id] = asyncio.create_task(self._load(table_id))
                task.add_done_callback(lambda _: self._loading.pop(table_id))
            table = await asyncio.shield(self._loading[table_id])
        table.used_at = time.monotonic()
        return table

    async def refresh_tables_of(self, person: str) -> None:
        for table in list(self.tables.values()):
            if table.company.find(person) is not None:
                with suppress(RequestError):  # the next round does it
                    await table.refresh()

    def release_idle(self, seconds: float) -> None:
        now = time.monotonic()
        for table in list(self.tables.values()):
            if len(table.changed) or (table.autoplay.is_busy and not table.is_removed):
                table.used_at = now
            elif now - table.used_at > seconds:
                self.tables.pop(table.id).autoplay.stop()

    def close(self) -> None:
        for table in self.tables.values():
            table.autoplay.stop()
        self.bots.close()

    def _require_room(self, company: Company) -> None:
        if self.unfinished >= self.options.limits.unfinished_tables:
            raise BusyError("limit.server_full")
        if any(seat.bot for seat in company.seats):
            self.bots.require_room()
        self._make_room()

    def _make_room(self) -> None:
        if self._is_full():
            self.release_idle(_IN_USE_SECONDS)
            if self._is_full():
                raise BusyError("limit.server_full")

    def _is_full(self) -> bool:
        limits, held = self.options.limits, sum(table.bytes_held for table in self.tables.values())
        return len(self.tables) >= limits.tables_in_memory or held >= limits.table_megabytes * 10**6

    async def _load(self, table_id: str) -> Table:
        self.tables.pop(table_id, None)
        is_possible = tokens.could_be_id(table_id)
        found = await self.database.read(stored.load, table_id) if is_possible else None
        if found is None:
            raise NotFoundError("table.unknown")
        self._make_room()
        table = await self._take_in(*found)
        if table.company.is_shared:  # from here on no notice is missed; this covers the gap
            await table.refresh()
            await self.hear_presence([table])
        return table

    async def _take_in(self, loaded: StoredTable, version: Version) -> Table:
        table = await asyncio.to_thread(Table, self._services, loaded, version)
        table = self.tables.setdefault(table.id, table)
        table.autoplay.review(table)
        return table

    async def hear_presence(self, tables: list[Table]) -> None:
        ids = [table.id for table in tables]
        found = await self.database.read(presence.elsewhere, self.database.process, ids)
        for table in tables:
            if table.presence.hear(found.get(table.id, Report())):
                table.announce()


def _create(
    db: Connection, table: StoredTable, summary: Data, also: Write | None
) -> Version | None:
    version = stored.create(db, table, summary)
    if version and also and not also(db):
        db.rollback()
        return None
    return version


def _new_table(
    table_id: str, rules: Rules, company: Company, events: Events = ()
) -> tuple[StoredTable, Data]:
    setup = set_up(rules, len(company.seats))
    waits = company.waits_for_host or any(seat.is_open for seat in company.seats)
    events = events or (log.OPENING if waits else log.start_event(setup, 0),)
    company = replace(company, code=tokens.new_code() if company.is_shared else None)
    last = deque(log.replay(rules, company, events), maxlen=1)
    summary = log.summary_of(rules, company, next(iter(last), None))
    return StoredTable(table_id, rules_to_data(rules), company, events), summary
