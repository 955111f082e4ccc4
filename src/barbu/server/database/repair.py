"""What an upgrade from before revision 0007 works out from the games' logs."""

from __future__ import annotations

from contextlib import suppress

from sqlalchemy import Connection, select

from barbu.features.tables.live.storing import summary_of, table_from_log, turn_to_store
from barbu.features.tables.sql import tables as queries
from barbu.features.tables.sql.schema import tables
from barbu.refusals import DamagedError


def repair_unfinished(db: Connection) -> None:
    """Stores whose turn it is, and the end of any game whose last summary was overwritten."""
    for table_id in db.scalars(select(tables.c.id).where(~tables.c.is_over)).all():
        with suppress(DamagedError):
            if stored := queries.load(db, table_id, None):
                table = table_from_log(table_id, stored)
                if table.is_over:
                    queries.mend_summary(db, table_id, stored.version, summary_of(table))
                elif turn := turn_to_store(table, stored.version):
                    queries.set_turns(db, {table_id: turn})
