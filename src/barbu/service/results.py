"""Who scored what and why, as tables and pads both send it."""

from __future__ import annotations

from barbu.engine import scoring
from barbu.rules.points import key_kind
from barbu.service.protocol import Taken, Tally


def tally_data(counted: scoring.Tally) -> Tally:
    return {
        "taken": [[taken_data(entry) for entry in entries] for entries in counted.taken],
        "sweeper": counted.sweeper,
        "raw": counted.raw,
        "settlements": [{"by": by, "of": of, "points": n} for by, of, n in counted.settlements],
        "scores": counted.scores,
    }


def taken_data(entry: scoring.Taken) -> Taken:
    item = entry.item
    return {
        "item": item.name,
        "kind": key_kind(item.key),
        "count": entry.number,
        "points": entry.points,
    }
