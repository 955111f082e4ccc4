"""The layout: lay what leads to our own far cards, and keep back what only frees other people's."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from barbu.engine.layout import Layout
from barbu.engine.moves import PASS
from barbu.engine.view import View
from barbu.rules.cards import CARDS, SUITS, Card
from barbu.rules.model import LayoutContract
from barbu.rules.setup import Rows


def choose_card(view: View) -> str:
    contract, layout = view.terms.contract, view.phase
    assert isinstance(contract, LayoutContract)
    assert isinstance(layout, Layout)
    rows = view.terms.setup.rows[contract.id]
    cards = [CARDS[move] for move in view.legal_moves if move != PASS]
    places = view.terms.setup.places(contract)[len(layout.out) :]
    is_race = view.rules.sign * (places[0] - places[-1]) >= 0

    def worth(card: Card) -> float:
        row = rows[SUITS.index(card.suit)]
        freed = sum(_worth_of_side(side, view.hand) for side in beyond(card, row, layout.laid))
        if card.rank == "A" and contract.after_ace != "nothing" and not layout.after_ace:
            # The extra turn is wasted while there is nothing else to lay.
            freed += 3 * (len(cards) - 2)
        return freed

    if not is_race:
        return PASS if PASS in view.legal_moves else min(cards, key=worth)
    return max(cards, key=worth)


def waiting(hand: Collection[Card], rows: Rows, start_rank: str) -> int:
    """How many of other people's cards must be laid before all of this hand can be."""
    needed = 0
    for row in rows:
        start = next(place for place, card in enumerate(row) if card.rank == start_rank)
        own = [place for place, card in enumerate(row) if card in hand]
        if own:
            needed += max(*own, start) - min(*own, start) + 1 - len(own)
    return needed


def beyond(card: Card, row: Sequence[Card], laid: Collection[Card]) -> list[Sequence[Card]]:
    """The stretches of the row that this card unblocks, nearest card first."""
    place = row.index(card)
    sides = (row[:place][::-1], row[place + 1 :])
    return [side for side in sides if side and side[0] not in laid]


def _worth_of_side(side: Sequence[Card], hand: Collection[Card]) -> float:
    own = [distance for distance, card in enumerate(side, 1) if card in hand]
    if not own:
        return -2 * len(side)
    gaps = own[-1] - len(own)
    return 2 + 4 * gaps + len(own) - (len(side) - own[-1]) / 2
