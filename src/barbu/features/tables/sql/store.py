"""The `Store` port. Each query is one transaction, off the event loop."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from barbu.features.contests import sql as contests
from barbu.features.drills import sql as mistakes
from barbu.features.pads import sql as pads
from barbu.features.players.sql import drafts
from barbu.features.progress import sql as qualities
from barbu.features.rules.protocol import DraftCopy
from barbu.features.tables.sql import presence, tables
from barbu.features.tables.sql.appender import Appender
from barbu.features.tables.store import Qualities, TableChange
from barbu.refusals import StorageError
from barbu.service.sql import documents
from barbu.service.sql.database import Database

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], T]
Method = Callable[Concatenate["Queries", P], Coroutine[Any, Any, T]]


def reads(query: Query[P, T]) -> Method[P, T]:
    return lambda store, /, *args, **named: store.database.read(query, *args, **named)


def writes(query: Query[P, T]) -> Method[P, T]:
    return lambda store, /, *args, **named: store.database.write(query, *args, **named)


class Queries:
    """A store whose methods are made by `reads` and `writes`."""

    def __init__(self, database: Database) -> None:
        self.database = database


class SqlStore(Queries):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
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

    async def qualities_of(self, device_hash: str, most: int | None, /) -> Qualities:
        found = await self.database.read(qualities.of_player, device_hash, most)
        if found.waiting:
            with suppress(StorageError):
                await self.database.write(qualities.queue, device_hash)
        return found

    create_table = writes(tables.create)
    load_table = reads(tables.load)
    load_events = reads(tables.events_between)
    table_versions = reads(tables.versions)
    table_with_code = reads(tables.with_code)
    tables_of = reads(tables.of_device)
    unlist_table = writes(tables.unlist)
    mend_summary = writes(tables.mend_summary)
    presence_elsewhere = reads(presence.elsewhere)

    create_pad = writes(pads.create)
    save_pad = writes(pads.save)
    add_writer = writes(pads.add_writer)
    load_pad = reads(pads.load)
    pad_revisions = reads(pads.revisions)
    pads_of = reads(pads.of_device)
    finished_pads = reads(pads.finished_on)
    unlist_pad = writes(pads.unlist)

    keep_record = writes(documents.keep_record)
    find_record = reads(documents.find_record)
    keep_review = writes(documents.keep_review)
    find_reviews = reads(documents.find_reviews)
    keep_experts_result = writes(documents.keep_experts_result)
    find_experts_result = reads(documents.find_experts_result)
    keep_mistakes = writes(mistakes.keep)
    mistakes_of = reads(mistakes.of_device)
    find_mistake = reads(mistakes.find)
    reschedule_mistake = writes(mistakes.reschedule)
    keep_contest = writes(contests.keep)
    find_contest = reads(contests.find)
    keep_entry = writes(contests.enter)
    entered_table = reads(contests.entered_table)
    entry_of = reads(contests.entry_of)
    finished_entries = reads(contests.finished_entries)
    finished_contests = reads(contests.finished_by)
    unrated_game = reads(qualities.unrated_game)
    keep_quality = writes(qualities.keep)
    keep_draft = writes(drafts.keep)
