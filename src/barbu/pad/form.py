"""What to ask the table after a deal, worked out from the rule data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from barbu.engine.terms import Standing, Terms
from barbu.pad.scoring import places_needed, possible_doubles
from barbu.rules.model import LayoutContract
from barbu.rules.points import Item, key_kind
from barbu.rules.setup import Setup


def form_for(setup: Setup, contract_id: str) -> dict[str, Any]:
    """Seats in `doubles` are counted on from the declarer."""
    contract = setup.rules.contract(contract_id)
    items = () if isinstance(contract, LayoutContract) else setup.values[contract_id].items
    terms = Terms(setup, Standing.alone(setup), 0).with_contract(contract)
    apart = _counted_apart(items)
    return {
        # Numbers first, then the single cards and tricks: the way a pile is gone through.
        "counts": [
            {
                "item": item.name,
                "kind": key_kind(item.key),
                "all": item.available,
                "apart": apart.get((item.contract, item.key), []),
            }
            for item in sorted(items, key=lambda item: item.available == 1)
        ],
        "places": places_needed(setup, contract) if isinstance(contract, LayoutContract) else 0,
        "doubles": [
            {"by": by, "of": of, "only_back": only_back}
            for by, of, only_back in possible_doubles(terms)
        ],
    }


def _counted_apart(items: Sequence[Item]) -> dict[tuple[str, str], list[str]]:
    """By contract and rank or suit, the cards that count under a more specific key instead."""
    apart = defaultdict(list)
    for item in items:
        for card in item.cards:
            for key in (card.rank, card.suit):
                if key != item.key:
                    apart[item.contract, key].append(str(card))
    return apart
