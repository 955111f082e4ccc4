"""Before revision 0006, a change of seats could store an older summary over a game's last one."""

from __future__ import annotations

from contextlib import suppress

from sqlalchemy import Connection, Text, cast, func, select

from barbu.app.live_tables.storing import summary_from_log
from barbu.refusals import DamagedError
from barbu.server.sql import tables as stored
from barbu.server.sql.rows import summary_from
from barbu.server.sql.schema import events, tables


def repair_finished(db: Connection) -> None:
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
