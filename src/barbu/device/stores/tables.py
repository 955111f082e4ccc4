"""The device's `Store`. Each tab is like a server's process: of two that write, the first wins."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.drills.schedule import Schedule, surplus
from barbu.coach.verdicts import DealReview
from barbu.device.codec import to_json
from barbu.device.rows import (
    Changes,
    MistakeRow,
    PadRow,
    Rows,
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
from barbu.features.drills.store import MistakeStore
from barbu.features.pads.store import DevicePad, PadStore, StoredPad, Writer
from barbu.features.progress.store import GameQuality, ProgressStore, Qualities
from barbu.features.reviews.store import ReviewStore
from barbu.features.tables import store as stored
from barbu.features.tables.model.events import Logged
from barbu.features.tables.model.room import Seat
from barbu.features.tables.protocol import TableSummary
from barbu.features.tables.store import TableStore
from barbu.refusals import ConflictError
from barbu.service.damage import decoding, require

T = TypeVar("T")


class DeviceStore:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        # The table that was changed last, so that its next move need not read it again.
        self._latest: tuple[str, str, TableRow] | None = None

    def as_parts(self) -> dict[type, object]:
        return dict.fromkeys((TableStore, PadStore, ReviewStore, MistakeStore, ProgressStore), self)

    async def create_table(self, new: stored.TableToCreate, extra: None, /) -> bool:
        changes = await self._new_table(new)
        return changes is not None and await self.rows.write(changes, {f"table/{new.id}": None})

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
        is_written = await self.rows.write(changes, expected)
        self._latest = (change.table_id, written, row) if is_written else None
        return is_written

    async def load_table(
        self, table_id: str, known: stored.Version | None, /
    ) -> stored.StoredTable | None:
        if (text := await self.rows.get(f"table/{table_id}")) is None:
            return None
        version, room, *_ = read_table(table_id, text)
        if known and known.seq <= version.seq:  # a log here only ever grows
            events = await self.load_events(table_id, known.seq, version.seq)
            return stored.StoredTable(version, None, room, events)
        rules = read(dict[str, Any], table_id, await self.rows.get(f"rules/{table_id}") or "")
        events = await self.load_events(table_id, -1, version.seq)
        return stored.StoredTable(version, rules, room, events)

    async def load_events(self, table_id: str, after: int, last: int, /) -> Sequence[Logged]:
        if after >= last:
            return []
        found = await self.rows.between(log_key(table_id, after + 1), log_key(table_id, last))
        with decoding("table", table_id):
            require(len(found) == last - after)
            return list(map(read_event, found.values()))

    async def table_versions(self, ids: Collection[str], /) -> Mapping[str, stored.Version]:
        rows = {each: await self._find(TableRow, f"table/{each}") for each in ids}
        return {table_id: row.version for table_id, row in rows.items() if row}

    async def table_with_code(self, code: str, /) -> str | None:
        tables = await self._all(TableRow, "table/")
        return next((table_id for table_id, row in tables if row.room.code == code), None)

    async def tables_of(self, device_hash: str, /) -> Sequence[stored.DeviceTable]:
        listed = [
            stored.DeviceTable(table_id, number, seat.ticket or "", row.summary, row.played_at)
            for table_id, row in await self._all(TableRow, "table/")
            for number, seat in enumerate(row.room.seats)
            if seat.device_hash == device_hash
        ]
        return sorted(listed, key=lambda each: -each.played_at)

    async def unlist_table(self, table_id: str, device_hash: str, /) -> None:
        def unlisted(seat: Seat) -> Seat:
            return seat._replace(device_hash=None) if seat.device_hash == device_hash else seat

        await self._update(TableRow, f"table/{table_id}", lambda row: _reseated(row, unlisted))

    async def erase_table(self, table_id: str) -> Mapping[str, str]:
        """Gives the rows that were erased. Reviews are keyed by their deals, and stay."""
        key, log = f"table/{table_id}", f"log/{table_id}/"
        while True:
            text = await self.rows.get(key)
            row = if_sound(TableRow, key, text)
            players = {seat.device_hash for seat in row.room.seats} if row else set()
            others = f"rules/{table_id}", *(f"quality/{each}/{table_id}" for each in players)
            found = {key: text} | {each: await self.rows.get(each) for each in others}
            found |= {log + seq: event for seq, event in (await under(self.rows, log)).items()}
            if await self.rows.write(_absent(found), {key: text}):
                return {each: kept for each, kept in found.items() if kept is not None}

    async def mend_summary(
        self, table_id: str, known: stored.Version, summary: TableSummary, /
    ) -> None:
        def mended(row: TableRow) -> TableRow:
            return row._replace(summary=summary) if row.version == known else row

        await self._update(TableRow, f"table/{table_id}", mended)

    async def presence_elsewhere(
        self, ids: Collection[str], /
    ) -> Mapping[str, stored.PresenceReport]:
        return {}

    async def create_pad(self, pad: StoredPad, keeper: Writer, /) -> None:
        await self._keep(f"pad/{pad.id}", PadRow(pad, [keeper], [pad.changed_at]))

    async def save_pad(self, pad: StoredPad, only_writer: Writer | None, /) -> bool:
        def saved(row: PadRow) -> PadRow | None:
            writers = [only_writer] if only_writer else row.writers
            is_next = row.pad.rev == pad.rev - 1
            return PadRow(pad, writers, [*row.written_at, pad.changed_at]) if is_next else None

        return await self._update(PadRow, f"pad/{pad.id}", saved)

    async def add_writer(self, pad: StoredPad, writer: Writer, /) -> bool:
        def added(row: PadRow) -> PadRow | None:
            return row._replace(writers=[*row.writers, writer]) if row.pad.rev == pad.rev else None

        return await self._update(PadRow, f"pad/{pad.id}", added)

    async def load_pad(self, pad_id: str, /) -> tuple[StoredPad, Sequence[Writer]] | None:
        text = await self.rows.get(f"pad/{pad_id}")
        return None if text is None else read(PadRow, pad_id, text)[:2]

    async def pad_revisions(self, ids: Collection[str], /) -> Mapping[str, int]:
        rows = [await self._find(PadRow, f"pad/{each}") for each in ids]
        return {row.pad.id: row.pad.rev for row in rows if row}

    async def pads_of(self, device_hash: str, /) -> Sequence[DevicePad]:
        return [
            DevicePad(pad.id, writer.ticket, pad.summary, pad.changed_at)
            for pad, writer in await self._pads_of(device_hash)
        ]

    async def finished_pads(self, device_hash: str, most: int, /) -> Sequence[StoredPad]:
        return [pad for pad, _ in await self._pads_of(device_hash) if pad.summary["winners"]][:most]

    async def unlist_pad(self, pad_id: str, device_hash: str, /) -> None:
        def unlisted(row: PadRow) -> PadRow:
            writers = [
                each._replace(device_hash=None) if each.device_hash == device_hash else each
                for each in row.writers
            ]
            return row._replace(writers=writers)

        await self._update(PadRow, f"pad/{pad_id}", unlisted)

    async def erase_pad(self, pad_id: str) -> Mapping[str, str]:
        """Gives the row that was erased."""
        key = f"pad/{pad_id}"
        while (text := await self.rows.get(key)) is not None:
            if await self.rows.write({key: None}, {key: text}):
                return {key: text}
        return {}

    async def restore(self, erased: Mapping[str, str]) -> None:
        """Writes back what erasing a game gave, unless an import has brought that game back."""
        game = dict.fromkeys(key for key in erased if key.startswith(("table/", "pad/")))
        await self.rows.write(dict(erased), game)

    async def keep_record(self, record_id: str, record: Mapping[str, object], /) -> None:
        await self._keep(f"record/{record_id}", record)

    async def find_record(self, record_id: str, /) -> object:
        return await self._find(object, f"record/{record_id}")

    async def keep_review(self, key: str, review: DealReview, /) -> DealReview:
        return await self._first(DealReview, f"review/{key}", review)

    async def find_reviews(self, keys: Collection[str], /) -> Mapping[str, DealReview]:
        found = {key: await self._find(DealReview, f"review/{key}") for key in keys}
        return {key: review for key, review in found.items() if review}

    async def finished_contests(self, device_hash: str, /) -> Mapping[str, float]:
        return {}

    async def unrated_game(self, device_hash: str, /) -> tuple[str, int] | None:
        _, unrated = await self._rated_and_not(device_hash)
        for table_id, text in unrated:
            row = if_sound(TableRow, table_id, text)
            if row and (seat := row.room.find_device(device_hash)) is not None:
                return table_id, seat
        return None

    async def keep_quality(
        self, device_hash: str, table_id: str, seat: int, row: GameQuality | None, /
    ) -> None:
        key, table = f"quality/{device_hash}/{table_id}", f"table/{table_id}"
        if text := await self.rows.get(table):
            await self.rows.write({key: to_json(row)}, {key: None, table: text})

    async def qualities_of(self, device_hash: str, most: int | None, /) -> Qualities:
        rated, unrated = await self._rated_and_not(device_hash)
        rows = (
            (table_id, if_sound(GameQuality, table_id, text))
            for table_id, text in rated
            if text != "null"
        )
        return Qualities(
            dict(islice(((table_id, row) for table_id, row in rows if row), most)), len(unrated)
        )

    async def keep_mistakes(
        self, device_hash: str, puzzles: Mapping[str, Puzzle], schedule: Schedule, most: int, /
    ) -> None:
        for key, puzzle in puzzles.items():
            await self._keep(f"mistake/{device_hash}/{key}", MistakeRow(schedule, puzzle))
        dropped = surplus(await self.mistakes_of(device_hash), most)
        await self.rows.write({f"mistake/{device_hash}/{key}": None for key in dropped}, {})

    async def mistakes_of(self, device_hash: str, /) -> Mapping[str, Schedule]:
        rows = await self._all(MistakeRow, f"mistake/{device_hash}/")
        return {key: row.schedule for key, row in rows}

    async def find_mistake(self, device_hash: str, key: str, /) -> object:
        row = await self._find(MistakeRow, f"mistake/{device_hash}/{key}")
        return row and row.puzzle

    async def reschedule_mistake(self, device_hash: str, key: str, schedule: Schedule, /) -> None:
        where = f"mistake/{device_hash}/{key}"
        await self._update(MistakeRow, where, lambda row: row._replace(schedule=schedule))

    async def _rated_and_not(
        self, device_hash: str
    ) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        """The player's finished tables, the latest first: with their quality's row, or else with
        their own. None is checked, which for thousands would take seconds."""
        qualities, tables = await under(self.rows, f"quality/{device_hash}/"), []
        for table_id, text in (await under(self.rows, "table/")).items():
            with suppress(ValueError, LookupError, TypeError):
                row = json.loads(text)
                counts = row["summary"]["winners"] and row["summary"]["occasion"] != "practice"
                if counts and device_hash in text:
                    tables.append((float(row["played_at"]), table_id, text))
        tables.sort(reverse=True)
        rated = [(each, qualities[each]) for _, each, _ in tables if each in qualities]
        return rated, [(each, text) for _, each, text in tables if each not in qualities]

    async def _find(self, shape: type[T], key: str) -> T | None:
        return if_sound(shape, key, await self.rows.get(key))

    async def _all(self, shape: type[T], prefix: str) -> list[tuple[str, T]]:
        found = (await under(self.rows, prefix)).items()
        return [(key, row) for key, text in found if (row := if_sound(shape, key, text))]

    async def _keep(self, key: str, value: object) -> bool:
        return await self.rows.write({key: to_json(value)}, {key: None})

    async def _first(self, shape: type[T], key: str, value: T) -> T:
        """A damaged one gives way."""
        text = await self.rows.get(key)
        if (kept := if_sound(shape, key, text)) is None:
            await self.rows.write({key: to_json(value)}, {key: text})
        return kept or value

    async def _update(self, shape: type[T], key: str, change: Callable[[T], T | None]) -> bool:
        """False if there is no such row, or `change` declines."""
        while (text := await self.rows.get(key)) and (row := change(read(shape, key, text))):
            if await self.rows.write({key: to_json(row)}, {key: text}):
                return True
        return False

    async def _table_to_change(
        self, change: stored.TableChange
    ) -> tuple[str | None, TableRow | None]:
        match self._latest:
            case (change.table_id, text, row) if row.version == change.before:
                return text, row
        found = await self.rows.get(f"table/{change.table_id}")
        return found, None if found is None else read_table(change.table_id, found)

    async def _new_table(self, new: stored.TableToCreate) -> Changes | None:
        version, rules, room, events = new.table
        if room.code and await self.table_with_code(room.code):
            return None
        row = TableRow(version, room, new.summary, version.event_at)
        return table_rows(new.id, row, rules, events)

    async def _moved_seats(self, but: str, move: stored.SeatMove) -> list[tuple[str, str, str]]:
        """Each table's key, with its row before and after."""
        person, successor = move

        def moved(seat: Seat) -> Seat:
            is_theirs = seat.token_hash == person
            return successor._replace(name=seat.name, is_held=seat.is_held) if is_theirs else seat

        found = []
        for table_id, text in (await under(self.rows, "table/")).items():
            row = if_sound(TableRow, table_id, text)
            if row and table_id != but and (seat := row.room.find(person)) is not None:
                if row.room.find_device(successor.device_hash) not in (None, seat):
                    raise ConflictError("table.device_seated")
                found.append((f"table/{table_id}", text, to_json(_reseated(row, moved))))
        return found

    async def _pads_of(self, device_hash: str) -> list[tuple[StoredPad, Writer]]:
        own = [
            (row.pad, writer)
            for _, row in await self._all(PadRow, "pad/")
            for writer in row.writers
            if writer.device_hash == device_hash
        ]
        return sorted(own, key=lambda each: -each[0].changed_at)


def _absent(rows: Changes) -> Changes:
    return dict.fromkeys(rows)


def _reseated(row: TableRow, change: Callable[[Seat], Seat]) -> TableRow:
    """Behind the back of any copy in memory, so it counts as a revision."""
    room = replace(row.room, seats=tuple(map(change, row.room.seats)))
    return row._replace(room=room, version=row.version._replace(rev=row.version.rev + 1))
