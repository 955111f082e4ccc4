"""What an upgrade works out from the games' logs."""

from __future__ import annotations

from contextlib import suppress

from sqlalchemy import Connection, Text, cast, func, select

from barbu.features.tables.live.storing import blank_table, summary_from_log
from barbu.features.tables.model.timers import turn_of
from barbu.features.tables.sql import tables as stored
from barbu.features.tables.sql.rows import summary_from
from barbu.features.tables.sql.schema import events, tables
from barbu.refusals import DamagedError
from barbu.service.damage import decoding
from barbu.service.settings import Timeouts


def repair_finished(db: Connection) -> None:
    """Before revision 0006, a change of seats could store an older summary over the last one."""
    deals = events.c.table_id == tables.c.id, cast(events.c.data, Text).like('%"hands"%')
    begun = select(func.count()).select_from(events).where(*deals).scalar_subquery()
    unfinished = select(tables.c.id, tables.c.summary, begun).where(~tables.c.is_over)
    for table_id, data, deals_begun in db.execute(unfinished).all():
        summary = summary_from(table_id, data)
        if summary and deals_begun < summary["deal_count"]:
            continue
        with suppress(DamagedError):
            table = stored.load(db, table_id, None)
            if table and (rebuilt := summary_from_log(table_id, table))["winners"]:
                stored.mend_summary(db, table_id, table.version, rebuilt)


def fill_in_turns(db: Connection) -> None:
    """They were not stored before revision 0007."""
    unfinished = select(tables.c.id, tables.c.company).where(~tables.c.is_over)
    for table_id, room in db.execute(unfinished).all():
        with suppress(DamagedError), decoding("table", table_id):
            if room.get("is_shared") and (found := stored.load(db, table_id, None)):
                table = blank_table(found, b"", Timeouts()).after(found.events)
                stored.set_turns(db, {table_id: turn_of(table, found.version.event_at)})
