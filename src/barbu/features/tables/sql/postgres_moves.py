"""Appends a batch of moves to PostgreSQL in two round trips, however many they are."""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import compress

from sqlalchemy import Connection, text

from barbu.features.tables.sql.rows import event_columns
from barbu.features.tables.store import TableChange

# It locks the tables in the same order as `tables.lock`. As a join, the look at the last events
# may be planned as a scan of them all.
_INSERT_EVENTS = text("""
    INSERT INTO events (table_id, seq, at, kind, data)
    SELECT move.id, move.new_seq, move.new_at, move.kind, move.data
    FROM json_to_recordset(CAST(:all AS json)) AS move(
        id text, new_seq int, new_at float8, kind text, data json,
        rev int, seq int, room_at float8, event_at float8)
    JOIN tables ON (tables.id, tables.rev, tables.company_at) = (move.id, move.rev, move.room_at)
    WHERE move.event_at = (SELECT at FROM events WHERE table_id = move.id AND seq = move.seq)
    ORDER BY tables.id COLLATE "C" FOR NO KEY UPDATE OF tables
    ON CONFLICT DO NOTHING RETURNING table_id""")
_SET_TURNS = text("""
    UPDATE tables SET turn = new.seat, turn_seq = new.seq, due_at = new.due_at
    FROM json_to_recordset(CAST(:all AS json)) AS new(id text, seat int, seq int, due_at float8)
    WHERE tables.id = new.id""")


def append(db: Connection, moves: Sequence[TableChange]) -> list[bool]:
    """Each at a table of its own. Says of each whether it went in."""
    added = set(db.scalars(_INSERT_EVENTS, {"all": json.dumps([*map(_event_of, moves)])}))
    went_in = [move.table_id in added for move in moves]
    made = compress(moves, went_in)
    if turns := [{"id": move.table_id, **move.turn._asdict()} for move in made if move.turn]:
        db.execute(_SET_TURNS, {"all": json.dumps(turns)})
    return went_in


def _event_of(move: TableChange) -> dict[str, object]:
    assert move.event
    new = {"id": move.table_id, "new_seq": move.after.seq, "new_at": move.after.event_at}
    return new | event_columns(move.event) | move.before._asdict()
