"""Deletes abandoned games. Each is read first: one that is finished or damaged stays."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from barbu.features.pads.live.open_pads import find_pad
from barbu.features.tables.live.storing import summary_from_log
from barbu.features.tables.sql import tables
from barbu.features.tables.store import Version
from barbu.refusals import DamagedError, NotFoundError
from barbu.server.upkeep import retention
from barbu.service.app import App, Caller
from barbu.service.sql.database import Database

_PRACTICE_DAYS = 1  # no list shows a practice table, so nobody comes back to one


async def remove_tables(database: Database, days: float) -> None:
    last = ""
    while idle := await database.read(retention.idle_tables, days, last):
        judged = {}
        for last in idle:
            with suppress(DamagedError):
                if version := await _if_abandoned(database, last):
                    judged[last] = version
        if judged:
            await database.write(retention.remove_tables, judged, min(days, _PRACTICE_DAYS))


async def _if_abandoned(database: Database, table_id: str) -> Version | None:
    stored = await database.read(tables.load, table_id, None)
    if stored is None:
        return None
    summary = await asyncio.to_thread(summary_from_log, table_id, stored)
    if not summary["winners"]:
        return stored.version
    await database.write(tables.mend_summary, table_id, stored.version, summary)
    return None


async def remove_pads(database: Database, app: App, days: float) -> None:
    last = ""
    while idle := await database.read(retention.idle_pads, days, last):
        for last in idle:
            with suppress(DamagedError, NotFoundError):
                if not (await find_pad(Caller(app), last)).sheet.is_over:
                    await database.write(retention.remove_pad, last, days)
