"""A table's summary, for lists. It is only a copy of what the log says, so it can be rebuilt."""

from __future__ import annotations

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection

from barbu.server.errors import DamagedError, StorageError
from barbu.server.storage import tables as stored
from barbu.server.storage.damage import decoding, require
from barbu.server.storage.database import Database
from barbu.server.storage.tables import Data, StoredTable
from barbu.server.tables import log


class _Shape(BaseModel):
    """The first release's summaries lack what has a default."""

    model_config = ConfigDict(strict=True)

    rules_name: dict[str, str]
    players: list[str] = Field(min_length=1)
    deals_done: int
    deal_count: int
    totals: list[int]
    winners: list[int]
    people: list[int] = []
    occasion: str | None = None
    is_waiting: bool = False


def is_sound(table_id: str, summary: Any, seat: int = 0) -> bool:
    with suppress(DamagedError), decoding("the summary of table", table_id):
        read = _Shape.model_validate(summary)
        require(len(read.totals) == len(read.players))
        require(all(0 <= each < len(read.players) for each in (seat, *read.winners, *read.people)))
        return True
    return False


def from_log(table: StoredTable) -> Data:
    with decoding("table", table.id):
        rules = log.rules_of(table)
        last = deque(log.replay(rules, table.company, table.events), maxlen=1)
        return log.summary_of(rules, table.company, next(iter(last), None))


async def rebuilt(database: Database, table_id: str) -> Data | None:
    """In place of one that is not sound. None if the table itself is damaged, or gone."""
    with suppress(DamagedError):
        if found := await database.read(stored.load, table_id):
            summary = await asyncio.to_thread(from_log, found[0])
            with suppress(StorageError):  # the reader has it all the same
                await database.write(stored.mend_summary, table_id, found[1], summary)
            return summary
    return None


def repair_finished(db: Connection) -> None:
    """Before revision 0006, a change of seats could store an older summary over the last one."""
    for table_id, summary, deals_begun in stored.unfinished(db):
        if is_sound(table_id, summary) and deals_begun < summary["deal_count"]:
            continue
        with suppress(DamagedError):
            found = stored.load(db, table_id)
            if found and (rebuilt := from_log(found[0]))["winners"]:
                stored.mend_summary(db, table_id, found[1], rebuilt)
