"""Deletes abandoned games. Each is read first: one that is finished or damaged stays."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from barbu.server.errors import DamagedError, NotFoundError
from barbu.server.pads.desk import Desk
from barbu.server.storage import retention
from barbu.server.storage import tables as stored
from barbu.server.storage.damage import decoding
from barbu.server.storage.database import Database
from barbu.server.tables import summaries

_PRACTICE_DAYS = 1  # no list shows a practice table, so nobody comes back to one


async def remove_tables(database: Database, days: float) -> None:
    last = ""
    while idle := await database.read(retention.idle_tables, days, last):
        judged = {}
        for last, is_old in idle.items():
            with suppress(DamagedError):
                if version := await _if_abandoned(database, last, is_old):
                    judged[last] = version
        if judged:
            await database.write(retention.remove_tables, judged, min(days, _PRACTICE_DAYS))


async def _if_abandoned(database: Database, table_id: str, is_old: bool) -> stored.Version | None:
    found = await database.read(stored.load, table_id)
    if found is None:
        return None
    table, version = found
    if not is_old and not (table.company.occasion and table.company.occasion.kind == "practice"):
        return None
    summary = await asyncio.to_thread(summaries.from_log, table)
    if not summary["winners"]:
        return version
    await database.write(stored.mend_summary, table_id, version, summary)
    return None


async def remove_pads(database: Database, desk: Desk, days: float) -> None:
    last = ""
    while idle := await database.read(retention.idle_pads, days, last):
        for last in idle:
            if await _is_unfinished(desk, last):
                await database.write(retention.remove_pad, last, days)


async def _is_unfinished(desk: Desk, pad_id: str) -> bool:
    with suppress(DamagedError), decoding("pad", pad_id), suppress(NotFoundError):
        return not (await desk.find(pad_id)).sheet.is_over
    return False
