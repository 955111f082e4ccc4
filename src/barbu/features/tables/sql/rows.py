"""Turns a table's values into columns and back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import fields
from itertools import groupby
from typing import Any

from barbu.features.tables.model.events import EVENT_OF_KIND, KIND_OF_EVENT, Logged, Moved
from barbu.features.tables.model.room import Room
from barbu.features.tables.protocol import TableSummary
from barbu.features.tables.store import checked
from barbu.refusals import DamagedError
from barbu.service.damage import decoding, require
from barbu.service.sql.rows import adapter, typed

MOVES_IN_A_RUN = 256  # at most
_RUN = "moves"  # the kind of a row with a run of moves, each as a list of its fields
_MOVE_FIELDS = [field.name for field in fields(Moved)]


def events_from(kind: str, data: Any) -> list[Logged]:
    if kind != _RUN:
        return [typed(EVENT_OF_KIND[kind], data)]
    require(isinstance(data, list) and all(isinstance(move, list) for move in data))
    return [typed(Moved, dict(zip(_MOVE_FIELDS, move, strict=False))) for move in data]


def log_columns(log: Sequence[Logged]) -> Iterator[dict[str, object]]:
    """Yields the rows of a log that is stored all at once, with its moves in runs.

    A row for each move would take four times the space, and lock the database for seconds.
    """
    for is_move, group in groupby(enumerate(log), lambda each: isinstance(each[1], Moved)):
        numbered = list(group)
        if not is_move:
            yield from ({"seq": seq, **event_columns(event)} for seq, event in numbered)
            continue
        for first in range(0, len(numbered), MOVES_IN_A_RUN):
            run = numbered[first : first + MOVES_IN_A_RUN]
            yield {"seq": run[-1][0], "kind": _RUN, "data": [_listed(move) for _, move in run]}


def appended_columns(log: Sequence[Logged]) -> dict[str, object]:
    """Gives the one row that a change adds to a log. The moves of a claim make a run."""
    if len(log) == 1:
        return event_columns(log[0])
    return {"kind": _RUN, "data": [_listed(move) for move in log]}


def _listed(move: Any) -> tuple[object, ...]:
    usual = move.move, move.seat, move.by
    return (*usual, move.hands, move.salt) if move.hands else usual


def event_columns(event: Logged) -> dict[str, object]:
    values = ((field.name, getattr(event, field.name)) for field in fields(event))
    return {"kind": KIND_OF_EVENT[type(event)], "data": {k: v for k, v in values if v is not None}}


def room_from(data: Any, **columns: object) -> Room:
    return checked(typed(Room, data | columns | {"mode": data.get("occasion")}))


def room_columns(room: Room) -> dict[str, object]:
    """Gives the columns for all of a room but its seats, sittings and code, which have rows."""
    data = adapter(Room).dump_python(room, exclude={"seats", "sittings", "code"})
    data["occasion"] = data.pop("mode")
    return {"company": data}


def summary_from(table_id: str, data: Any, seat: int = 0) -> TableSummary | None:
    """Reads a summary, or gives None if it is damaged or has no such seat."""
    with suppress(DamagedError), decoding("the summary of table", table_id):
        summary = typed(TableSummary, data, strict=True)
        seats = range(len(summary["players"]))
        require(len(summary["totals"]) == len(seats))
        require(all(each in seats for each in (seat, *summary["winners"], *summary["people"])))
        return summary
    return None
