"""Who scored what and why, as tables and pads both send it."""

from __future__ import annotations

from barbu.engine import scoring
from barbu.engine.deal import Deal, tally_of
from barbu.engine.layout import Layout
from barbu.engine.phases import Phase
from barbu.engine.terms import Terms
from barbu.features.tables.protocol import DealResult, SuitCount
from barbu.rules.points import key_kind
from barbu.service.protocol import Taken, Tally


def deal_result(deal: Deal) -> DealResult:
    assert deal.contract
    return {
        **tally_data(tally_of(deal)),
        "declarer": deal.declarer,
        "contract": deal.contract,
        "out": deal.phase.out if isinstance(deal.phase, Layout) else None,
        "by_suit": by_suit(deal.terms, deal.phase),
    }


def by_suit(terms: Terms, phase: Phase) -> list[list[SuitCount]]:
    return [
        [{"suit": suit, "count": count} for suit, count in own]
        for own in scoring.suits_taken(terms, phase)
    ]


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
