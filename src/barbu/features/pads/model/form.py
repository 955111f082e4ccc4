"""What to ask the table after a deal, worked out from the rule data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from barbu.engine.terms import Standing, Terms
from barbu.features.pads.model.scoring import places_needed, possible_doubles
from barbu.rules.model import LayoutContract
from barbu.rules.points import Item, KeyKind, key_kind
from barbu.rules.setup import Setup


@dataclass  # not frozen, which would double the time that a huge salad's form takes
class Question:
    """Asks how many of an item each player took, out of `all`.

    `apart` are the cards of this rank or suit that are asked about on their own. For the most
    cards of one suit, `all` is 1, and each of those tied counts 1.
    """

    item: str
    kind: KeyKind
    all: int
    apart: list[str]


@dataclass(frozen=True, slots=True)
class PossibleDouble:
    """A double that the rules allow. Its seats are counted on from the declarer."""

    by: int
    of: int
    only_back: bool


@dataclass(frozen=True, slots=True)
class Form:
    counts: list[Question]
    places: int
    doubles: list[PossibleDouble]


def form_for(setup: Setup, contract_id: str) -> Form:
    contract = setup.rules.contract(contract_id)
    items = () if isinstance(contract, LayoutContract) else setup.values[contract_id].items
    terms = Terms(setup, Standing.alone(setup), 0).with_contract(contract)
    apart = _counted_apart(items)
    # Numbers first, then the single cards and tricks: the way a pile is gone through.
    counts = [
        Question(
            item.name, key_kind(item.key), item.available, apart.get((item.contract, item.key), [])
        )
        for item in sorted(items, key=lambda item: item.available == 1)
    ]
    places = places_needed(setup, contract) if isinstance(contract, LayoutContract) else 0
    return Form(counts, places, [PossibleDouble(*each) for each in possible_doubles(terms)])


def _counted_apart(items: Sequence[Item]) -> dict[tuple[str, str], list[str]]:
    """Gives, by contract and rank or suit, the cards that count under a more specific key."""
    apart = defaultdict(list)
    broad = {item.contract for item in items if key_kind(item.key) in ("rank", "suit")}
    for item in items:
        for card in item.cards if item.contract in broad else ():
            for key in (card.rank, card.suit):
                if key != item.key:
                    apart[item.contract, key].append(str(card))
    return apart
