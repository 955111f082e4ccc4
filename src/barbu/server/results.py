"""Who scored what and why, as tables and pads both send it."""

from __future__ import annotations

from typing import Any

from barbu.engine.deal import Deal, tally_of
from barbu.engine.layout import Layout
from barbu.engine.scoring import Taken, Tally
from barbu.rules.points import key_kind


def deal_result(deal: Deal) -> dict[str, Any]:
    return tally_data(tally_of(deal)) | {
        "declarer": deal.declarer,
        "contract": deal.contract,
        "out": deal.phase.out if isinstance(deal.phase, Layout) else None,
    }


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
