"""The `TableStore` of a device."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from barbu.device.codec import to_json
from barbu.device.rows import (
    Changes,
    Rows,
    Shelf,
    TableRow,
    event_text,
    log_key,
    read,
    read_event,
    table_rows,
)
from barbu.features.tables import store as stored
from barbu.features.tables.model.events import Logged
from barbu.service.damage import decoding, require
from barbu.service.people import PlayerId


class DeviceTables:
    def __init__(self, rows: Rows) -> None:
        self._rows, self._tables = rows, Shelf(rows, "table/", TableRow)
        # The table that was changed last, so that its next move need not read it again.
        self._latest: tuple[str, str, TableRow] | None = None

    async def create_table(self, new: stored.TableToCreate, extra: None, /) -> bool:
        return await self._rows.write(_new_table(new), {f"table/{new.id}": None})

    async def change_table(self, change: stored.TableChange, /) -> bool:
        key = f"table/{change.table_id}"
        text, row = await self._table_to_change(change)
        if row is None or row.version != change.before:
            return False
        row = row._replace(version=change.after, room=change.room or row.room)
        if change.summary:
            played_at = max(change.after.room_at, change.after.event_at)
            row = row._replace(summary=change.summary, played_at=played_at)
        changes: Changes = {key: (written := to_json(row))}
        for seq, event in enumerate(change.events, change.before.seq + 1):
            changes[log_key(change.table_id, seq)] = event_text(event)
        if isinstance(new := change.extra, stored.TableToCreate):
            changes |= _new_table(new)
        is_written = await self._rows.write(changes, {key: text})
        self._latest = (change.table_id, written, row) if is_written else None
        return is_written

    async def load_table(
        self, table_id: str, known: stored.Version | None, /
    ) -> stored.StoredTable | None:
        if (text := await self._rows.get(f"table/{table_id}")) is None:
            return None
        version, room, *_ = read(TableRow, table_id, text)
        if known and known.seq <= version.seq:  # a log here only ever grows
            events = await self.load_events(table_id, known.seq, version.seq)
            return stored.StoredTable(version, None, room, events)
        rules = read(dict[str, Any], table_id, await self._rows.get(f"rules/{table_id}") or "")
        events = await self.load_events(table_id, -1, version.seq)
        return stored.StoredTable(version, rules, room, events)

    async def load_events(self, table_id: str, after: int, last: int, /) -> Sequence[Logged]:
        if after >= last:
            return []
        found = await self._rows.between(log_key(table_id, after + 1), log_key(table_id, last))
        with decoding("table", table_id):
            require(len(found) == last - after)
            return [read_event(json.loads(text)) for text in found.values()]

    async def table_versions(self, ids: Collection[str], /) -> Mapping[str, stored.Version]:
        return {each: row.version for each in ids if (row := await self._tables.find(each))}

    async def tables_of(self, player: PlayerId, /) -> Sequence[str]:
        tables = (await self._tables.all()).items()
        return [each for each, row in tables if row.room.find_player(player) is not None]

    async def _table_to_change(
        self, change: stored.TableChange
    ) -> tuple[str | None, TableRow | None]:
        match self._latest:
            case (change.table_id, text, row) if row.version == change.before:
                return text, row
        found = await self._rows.get(f"table/{change.table_id}")
        return found, None if found is None else read(TableRow, change.table_id, found)


def _new_table(new: stored.TableToCreate) -> Changes:
    version, rules, room, events = new.table
    return table_rows(new.id, TableRow(version, room, new.summary, version.event_at), rules, events)
