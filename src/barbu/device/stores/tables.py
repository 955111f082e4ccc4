"""The `TableStore` of a device."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from barbu.device.codec import to_json
from barbu.device.rows import (
    Changes,
    Rows,
    Shelf,
    TableRow,
    event_text,
    if_sound,
    log_key,
    read,
    read_event,
    read_table,
    table_rows,
    under,
)
from barbu.features.tables import store as stored
from barbu.features.tables.model.events import Logged
from barbu.features.tables.model.room import Seat
from barbu.features.tables.protocol import TableSummary
from barbu.refusals import ConflictError
from barbu.service.damage import decoding, require


class DeviceTables:
    def __init__(self, rows: Rows) -> None:
        self._rows, self._tables = rows, Shelf(rows, "table/", TableRow)
        # The table that was changed last, so that its next move need not read it again.
        self._latest: tuple[str, str, TableRow] | None = None

    async def create_table(self, new: stored.TableToCreate, extra: None, /) -> bool:
        changes = await self._new_table(new)
        return changes is not None and await self._rows.write(changes, {f"table/{new.id}": None})

    async def change_table(self, change: stored.TableChange, /) -> bool:
        key, extra = f"table/{change.table_id}", change.extra
        text, row = await self._table_to_change(change)
        if row is None or row.version != change.before:
            return False
        row = row._replace(version=change.after, room=change.room or row.room)
        if change.summary:
            played_at = max(change.after.room_at, change.after.event_at)
            row = row._replace(summary=change.summary, played_at=played_at)
        changes: Changes = {key: (written := to_json(row))}
        expected: Changes = {key: text}
        if change.event:
            changes[log_key(change.table_id, change.after.seq)] = event_text(change.event)
        match extra:
            case stored.TableToCreate():
                if (created := await self._new_table(extra)) is None:
                    return False
                changes |= created
            case stored.SeatMove():
                for other, was, now in await self._moved_seats(change.table_id, extra):
                    changes[other], expected[other] = now, was
        is_written = await self._rows.write(changes, expected)
        self._latest = (change.table_id, written, row) if is_written else None
        return is_written

    async def load_table(
        self, table_id: str, known: stored.Version | None, /
    ) -> stored.StoredTable | None:
        if (text := await self._rows.get(f"table/{table_id}")) is None:
            return None
        version, room, *_ = read_table(table_id, text)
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
            return list(map(read_event, found.values()))

    async def table_versions(self, ids: Collection[str], /) -> Mapping[str, stored.Version]:
        return {each: row.version for each in ids if (row := await self._tables.find(each))}

    async def table_with_code(self, code: str, /) -> str | None:
        tables = (await self._tables.all()).items()
        return next((table_id for table_id, row in tables if row.room.code == code), None)

    async def tables_of(self, device_hash: str, /) -> Sequence[stored.DeviceTable]:
        listed = [
            stored.DeviceTable(table_id, number, seat.ticket or "", row.summary, row.played_at)
            for table_id, row in (await self._tables.all()).items()
            for number, seat in enumerate(row.room.seats)
            if seat.device_hash == device_hash
        ]
        return sorted(listed, key=lambda each: -each.played_at)

    async def unlist_table(self, table_id: str, device_hash: str, /) -> None:
        def unlisted(seat: Seat) -> Seat:
            return seat._replace(device_hash=None) if seat.device_hash == device_hash else seat

        await self._tables.update(table_id, lambda row: _reseated(row, unlisted))

    async def mend_summary(
        self, table_id: str, known: stored.Version, summary: TableSummary, /
    ) -> None:
        def mended(row: TableRow) -> TableRow:
            return row._replace(summary=summary) if row.version == known else row

        await self._tables.update(table_id, mended)

    async def presence_elsewhere(
        self, ids: Collection[str], /
    ) -> Mapping[str, stored.PresenceReport]:
        return {}

    async def _table_to_change(
        self, change: stored.TableChange
    ) -> tuple[str | None, TableRow | None]:
        match self._latest:
            case (change.table_id, text, row) if row.version == change.before:
                return text, row
        found = await self._rows.get(f"table/{change.table_id}")
        return found, None if found is None else read_table(change.table_id, found)

    async def _new_table(self, new: stored.TableToCreate) -> Changes | None:
        version, rules, room, events = new.table
        if room.code and await self.table_with_code(room.code):
            return None
        row = TableRow(version, room, new.summary, version.event_at)
        return table_rows(new.id, row, rules, events)

    async def _moved_seats(self, but: str, move: stored.SeatMove) -> list[tuple[str, str, str]]:
        """Gives each table's key, with its row before and after."""
        person, successor = move

        def moved(seat: Seat) -> Seat:
            is_theirs = seat.token_hash == person
            return successor._replace(name=seat.name, is_held=seat.is_held) if is_theirs else seat

        found = []
        for table_id, text in (await under(self._rows, "table/")).items():
            row = if_sound(TableRow, table_id, text)
            if row and table_id != but and (seat := row.room.find(person)) is not None:
                if row.room.find_device(successor.device_hash) not in (None, seat):
                    raise ConflictError("table.device_seated")
                found.append((f"table/{table_id}", text, to_json(_reseated(row, moved))))
        return found


def _reseated(row: TableRow, change: Callable[[Seat], Seat]) -> TableRow:
    """Changes the seats as a new revision, so that any copy in memory is reloaded."""
    room = replace(row.room, seats=tuple(map(change, row.room.seats)))
    return row._replace(room=room, version=row.version._replace(rev=row.version.rev + 1))
