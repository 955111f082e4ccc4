"""Appends a batch of moves to SQLite in two statements, however many they are.

The driver gives up the interpreter's lock at each row that it writes or returns, and on a busy
server waits a millisecond to get it back. So these statements take all rows at once, and return
none.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Sequence
from typing import cast

from sqlalchemy import Connection

from barbu.features.tables.sql.rows import event_columns
from barbu.features.tables.store import TableChange

# SQLite names the columns of VALUES `column1` and so on.
_INSERT_EVENTS = """
    INSERT INTO events (table_id, seq, at, kind, data)
    SELECT column1, column2, column3, column4, column5 FROM (VALUES {}) AS moves
    CROSS JOIN tables ON tables.id = column1 AND rev = column6 AND company_at = column8
    CROSS JOIN events ON table_id = column1 AND seq = column7 AND at = column9
    WHERE true ON CONFLICT DO NOTHING"""
_SET_TURNS = """
    UPDATE tables SET turn = column2, turn_seq = column3, due_at = column4
    FROM (VALUES {}) AS turns WHERE id = column1"""


def append_all(db: Connection, moves: Sequence[TableChange]) -> bool:
    """Their events and turns; or nothing and False, if any of their tables has changed."""
    driver = cast("sqlite3.Connection", db.connection.driver_connection)
    added = _execute(driver, _INSERT_EVENTS, [_event_values(move) for move in moves])
    if added < len(moves):
        driver.execute("ROLLBACK")
        driver.execute("BEGIN IMMEDIATE")
        return False
    if turns := [(move.table_id, *move.turn) for move in moves if move.turn]:
        _execute(driver, _SET_TURNS, turns)
    return True


def _event_values(move: TableChange) -> tuple[object, ...]:
    assert move.event
    event, before, after = event_columns(move.event), move.before, move.after
    new = move.table_id, after.seq, after.event_at, event["kind"], json.dumps(event["data"])
    return *new, before.rev, before.seq, before.room_at, before.event_at


def _execute(driver: sqlite3.Connection, statement: str, values: Sequence[Sequence[object]]) -> int:
    marks = ",".join([f"({','.join('?' * len(values[0]))})"] * len(values))
    flat = [value for row in values for value in row]
    return driver.execute(statement.format(marks), flat).rowcount
