"""The server's `TableStore`."""

from __future__ import annotations

from barbu.features.tables.sql import tables
from barbu.features.tables.sql.appender import Appender
from barbu.features.tables.store import TableChange
from barbu.service.sql.database import Database, Queries, reads, writes


class SqlTables(Queries):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._appender = Appender(database)

    async def change_table(self, change: TableChange, /) -> bool:
        if change.room is None:
            return await self._appender.append(change)
        return await self.database.write(tables.change, change)

    create_table = writes(tables.create)
    load_table = reads(tables.load)
    load_events = reads(tables.events_between)
    table_versions = reads(tables.versions)
    tables_of = reads(tables.of_player)
