"""Who scored what and why, as tables and pads both send it."""

from __future__ import annotations

from typing import Any

from barbu.engine.scoring import Taken, Tally
from barbu.rules.points import key_kind


def tally_data(counted: Tally) -> dict[str, Any]:
    return {
        "taken": [[taken_data(entry) for entry in entries] for entries in counted.taken],
        "sweeper": counted.sweeper,
        "raw": counted.raw,
        "settlements": [settlement._asdict() for settlement in counted.settlements],
        "scores": counted.scores,
    }


def taken_data(entry: Taken) -> dict[str, Any]:
    return {
        "item": entry.item.name,
        "kind": key_kind(entry.item.key),
        "count": entry.number,
        "points": entry.points,
    }
