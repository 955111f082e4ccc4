"""The `Store` port in dictionaries. Nothing in it awaits, so each call is a transaction."""

from dataclasses import dataclass, replace

from barbu.app.stored import (
    DevicePad,
    DeviceTable,
    Entry,
    NewEntry,
    SeatMove,
    StoredTable,
    TableToCreate,
)
from barbu.refusals import ConflictError


@dataclass
class Kept:
    table: StoredTable
    summary: dict
    played_at: float

    def reseat(self, change):
        """Behind the back of any copy in memory, so it counts as a revision."""
        version, room = self.table.version, self.table.room
        room = replace(room, seats=tuple(map(change, room.seats)))
        self.table = self.table._replace(room=room, version=version._replace(rev=version.rev + 1))


class MemoryStore:
    def __init__(self):
        self.tables, self.pads, self.writers = {}, {}, {}
        self.records, self.results, self.contests, self.entries, self.drafts = {}, {}, {}, {}, {}

    async def create_table(self, new, entry):
        code = new.table.room.code
        if new.id in self.tables or (code and await self.table_with_code(code)):
            return False
        if entry and not await self.keep_entry(entry, new.id):
            return False
        self.tables[new.id] = Kept(new.table, new.summary, new.table.version.event_at)
        return True

    async def change_table(self, change):
        kept, extra = self.tables.get(change.table_id), change.extra
        if not kept or kept.table.version != change.before:
            return False
        if isinstance(extra, TableToCreate) and not await self.create_table(extra, None):
            return False
        if isinstance(extra, NewEntry):
            await self.keep_entry(extra, change.table_id)
        if isinstance(extra, SeatMove):
            self._move_seats(kept, *extra)
        _, rules, room, events = kept.table
        events = [*events, change.event] if change.event else events
        kept.table = StoredTable(change.after, rules, change.room or room, events)
        if change.summary:
            kept.summary = change.summary
            kept.played_at = max(change.after.room_at, change.after.event_at)
        return True

    def _move_seats(self, moved, person, successor):
        seats = {id_: kept.table.room.find(person) for id_, kept in self.tables.items()}
        others = [
            (self.tables[id_], seat)
            for id_, seat in seats.items()
            if seat is not None and self.tables[id_] is not moved
        ]
        if any(k.table.room.find_device(successor.device_hash) not in (None, n) for k, n in others):
            raise ConflictError("table.device_seated")
        keys = {name: getattr(successor, name) for name in ("token_hash", "device_hash", "ticket")}
        for kept, _ in others:
            kept.reseat(lambda seat: seat._replace(**keys) if seat.token_hash == person else seat)

    async def load_table(self, table_id, known):
        table = table_id in self.tables and self.tables[table_id].table
        if table and known:
            return table._replace(rules=None, events=table.events[known.seq + 1 :])
        return table or None

    async def load_events(self, table_id, after, last):
        return self.tables[table_id].table.events[after + 1 : last + 1]

    async def table_versions(self, ids):
        return {id_: self.tables[id_].table.version for id_ in ids if id_ in self.tables}

    async def table_with_code(self, code):
        return next((id_ for id_, k in self.tables.items() if k.table.room.code == code), None)

    async def tables_of(self, device_hash):
        rows = [
            DeviceTable(id_, n, seat.ticket, kept.summary, kept.played_at)
            for id_, kept in self.tables.items()
            for n, seat in enumerate(kept.table.room.seats)
            if seat.device_hash == device_hash
        ]
        return sorted(rows, key=lambda row: -row.played_at)

    async def unlist_table(self, table_id, device_hash):
        self.tables[table_id].reseat(lambda seat: _unlisted(seat, device_hash))

    async def mend_summary(self, table_id, known, summary):
        if self.tables[table_id].table.version == known:
            self.tables[table_id].summary = summary

    async def presence_elsewhere(self, ids):
        return {}

    async def create_pad(self, pad, keeper):
        self.pads[pad.id], self.writers[pad.id] = pad, [keeper]

    async def save_pad(self, pad, only_writer):
        if self.pads[pad.id].rev != pad.rev - 1:
            return False
        self.pads[pad.id] = pad
        self.writers[pad.id] = [only_writer] if only_writer else self.writers[pad.id]
        return True

    async def add_writer(self, pad, writer):
        is_current = self.pads[pad.id].rev == pad.rev
        self.writers[pad.id] = self.writers[pad.id] + [writer] * is_current
        return is_current

    async def load_pad(self, pad_id):
        return (self.pads[pad_id], self.writers[pad_id]) if pad_id in self.pads else None

    async def pad_revisions(self, ids):
        return {id_: self.pads[id_].rev for id_ in ids if id_ in self.pads}

    async def pads_of(self, device_hash):
        rows = [
            DevicePad(pad.id, writer.ticket, pad.summary, pad.changed_at)
            for pad in self.pads.values()
            for writer in self.writers[pad.id]
            if writer.device_hash == device_hash
        ]
        return sorted(rows, key=lambda row: -row.played_at)

    async def finished_pads(self, device_hash, most):
        own = await self.pads_of(device_hash)
        return [self.pads[row.id] for row in own if row.summary["winners"]][:most]

    async def unlist_pad(self, pad_id, device_hash):
        self.writers[pad_id] = [_unlisted(w, device_hash) for w in self.writers.get(pad_id, ())]

    async def keep_record(self, record_id, record):
        self.records.setdefault(record_id, record)

    async def find_record(self, record_id):
        return self.records.get(record_id)

    async def keep_review(self, key, result):
        return self.results.setdefault(key, result)

    keep_experts_result = keep_review

    async def find_reviews(self, keys):
        return {key: self.results[key] for key in keys if key in self.results}

    async def find_experts_result(self, key):
        return self.results.get(key)

    async def keep_contest(self, contest):
        self.contests.setdefault(contest.id, contest)

    async def find_contest(self, contest_id):
        return self.contests.get(contest_id)

    async def keep_entry(self, entry, table_id):
        await self.keep_contest(entry.contest)
        return self.entries.setdefault((entry.contest.id, entry.device_hash), table_id) == table_id

    async def entered_table(self, contest_id, device_hash):
        return self.entries.get((contest_id, device_hash))

    async def entry_of(self, contest_id, device_hash):
        table_id = await self.entered_table(contest_id, device_hash)
        kept = self.tables.get(table_id)
        return kept and Entry(table_id, kept.summary, bool(kept.summary["winners"]), kept.played_at)

    async def finished_entries(self, contest_id):
        found = [await self.entry_of(*key) for key in self.entries if key[0] == contest_id]
        return sorted((e for e in found if e and e.is_over), key=lambda entry: entry.played_at)

    async def keep_draft(self, device_hash, copy, most_deleted):
        own = self.drafts.setdefault(device_hash, {})
        if copy["key"] not in own or own[copy["key"]]["changed_at"] < copy["changed_at"]:
            own[copy["key"]] = copy
        for old in [c for c in await self.drafts_of(device_hash) if not c["draft"]][most_deleted:]:
            del own[old["key"]]

    async def drafts_of(self, device_hash):
        return sorted(self.drafts.get(device_hash, {}).values(), key=lambda c: -c["changed_at"])


def _unlisted(holder, device_hash):
    return holder._replace(device_hash=None) if holder.device_hash == device_hash else holder
