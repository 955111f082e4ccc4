"""What a pad's reader is sent (docs/http.md)."""

from __future__ import annotations

from typing import Any

from barbu.pad.entries import FreeRow, Played, entry_to_data
from barbu.pad.fixes import prices
from barbu.pad.form import form_for
from barbu.pad.sheet import Row, Sheet, compulsory_doublers
from barbu.server.pads.pad import Pad
from barbu.server.results import tally_data

Data = dict[str, Any]


def pad_state(pad: Pad) -> Data:
    sheet = pad.sheet
    setup, rules = sheet.setup, sheet.setup.rules
    to_come = () if sheet.is_ended else range(len(sheet.deals), sheet.deal_count)
    missing = [*to_come[:1], *(index for index, deal in enumerate(sheet.deals) if deal is None)]
    return {
        "id": pad.stored.id,
        "rev": pad.stored.rev,
        "created_at": pad.stored.created_at,
        "rules": rules.id,
        "players": sheet.players,
        "player_ids": pad.player_ids,
        "first_declarer": sheet.first_declarer,
        "points": [price._asdict() for price in prices(setup)],
        "fixes": pad.stored.fixes,
        "winner": rules.winner,
        "order": rules.order,
        "direction": rules.direction,
        "deck": len(setup.deck),
        "removed": setup.removed,
        "play": rules.play,
        "deal_count": sheet.deal_count,
        "forms": {name: form_for(setup, name) for name in dict.fromkeys(rules.play)},
        "deals": [_row(sheet, place, row) for place, row in enumerate(sheet.rows)],
        "to_come": [_turn(sheet, index) for index in to_come],
        "unused": sheet.terms_of(missing[0]).standing.unused if missing else None,
        "totals": sheet.totals,
        "is_over": sheet.is_over,
        "is_ended": sheet.is_ended,
        "winners": sheet.winners,
    }


def _row(sheet: Sheet, place: int, row: Row) -> Data:
    if isinstance(row, FreeRow):
        return {"kind": "free", **entry_to_data(row), "scores": row.points}
    index = sheet.index_at(place)
    if isinstance(row, Played):
        turn = _turn(sheet, index, row)
        return {"kind": "deal", **turn, **entry_to_data(row), **tally_data(sheet.tallies[place])}
    return {"kind": "gap", **_turn(sheet, index), "scores": [0] * len(sheet.players)}


def _turn(sheet: Sheet, index: int, entered: Played | None = None) -> Data:
    terms = sheet.terms_of(index, entered.declarer if entered else None)
    open_slots = [terms.contract.id] if terms.contract else terms.standing.unused[terms.declarer]
    return {
        "index": index,
        "dealer": (terms.declarer - 1) % len(sheet.players),
        "declarer": terms.declarer,
        "is_declarer_free": sheet.deals_done == bool(entered),
        "choices": open_slots,
        "compulsory": compulsory_doublers(terms),
    }
