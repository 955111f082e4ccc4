"""The `Store` port. Each query is one transaction, off the event loop."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from barbu.app.stored import TableChange
from barbu.protocol.home import DraftCopy
from barbu.refusals import StorageError
from barbu.server.sql import contests, documents, drafts, pads, presence, tables
from barbu.server.sql.appender import Appender
from barbu.server.sql.database import Database

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], T]
Method = Callable[Concatenate["SqlStore", P], Coroutine[Any, Any, T]]


def _reads(query: Query[P, T]) -> Method[P, T]:
    return lambda store, /, *args, **named: store.database.read(query, *args, **named)


def _writes(query: Query[P, T]) -> Method[P, T]:
    return lambda store, /, *args, **named: store.database.write(query, *args, **named)


class SqlStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._appender = Appender(database)

    async def change_table(self, change: TableChange, /) -> bool:
        if change.room is None:
            return await self._appender.append(change)
        return await self.database.write(tables.change, change)

    async def drafts_of(self, device_hash: str, /) -> list[DraftCopy]:
        copies = await self.database.read(drafts.of_device, device_hash)
        if copies:
            with suppress(StorageError):  # a full disk must not hide them
                await self.database.write(drafts.mark_seen, device_hash)
        return copies

    create_table = _writes(tables.create)
    load_table = _reads(tables.load)
    load_events = _reads(tables.events_between)
    table_versions = _reads(tables.versions)
    table_with_code = _reads(tables.with_code)
    tables_of = _reads(tables.of_device)
    unlist_table = _writes(tables.unlist)
    mend_summary = _writes(tables.mend_summary)
    presence_elsewhere = _reads(presence.elsewhere)

    create_pad = _writes(pads.create)
    save_pad = _writes(pads.save)
    add_writer = _writes(pads.add_writer)
    load_pad = _reads(pads.load)
    pad_revisions = _reads(pads.revisions)
    pads_of = _reads(pads.of_device)
    finished_pads = _reads(pads.finished_on)
    unlist_pad = _writes(pads.unlist)

    keep_record = _writes(documents.keep_record)
    find_record = _reads(documents.find_record)
    keep_review = _writes(documents.keep_review)
    find_reviews = _reads(documents.find_reviews)
    keep_experts_result = _writes(documents.keep_experts_result)
    find_experts_result = _reads(documents.find_experts_result)
    keep_contest = _writes(contests.keep)
    find_contest = _reads(contests.find)
    keep_entry = _writes(contests.enter)
    entered_table = _reads(contests.entered_table)
    entry_of = _reads(contests.entry_of)
    finished_entries = _reads(contests.finished_entries)
    keep_draft = _writes(drafts.keep)
