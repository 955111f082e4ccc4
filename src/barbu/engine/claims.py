"""Laying the cards down, where the rest of a deal is certain from what one player knows.

A claim is worked out from a `View`, so whether there is one says nothing of the hidden cards.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from barbu.engine.deal import Deal, positions
from barbu.engine.layout import Layout
from barbu.engine.scoring import prize_takers
from barbu.engine.tricks import TrickPlay
from barbu.engine.view import View
from barbu.errors import IllegalMove
from barbu.rules.cards import SUITS, Card
from barbu.rules.model import LayoutContract, TrickContract

CLAIM = "claim"  # what a table takes in place of a move

# "must": the scores are the same whatever anybody plays. "can": the player gets every trick by
# leading from the top, whatever the others play, and no other end would score better for them.
Claim = Literal["must", "can"]


def claim_of(view: View) -> Claim | None:
    """Says how the rest is certain for the player in turn, if it is. A last card is just played."""
    if not view.legal_moves or len(view.hand) < 2:
        return None
    if isinstance(view.phase, TrickPlay) and not view.phase.cards:
        return _claim_of_tricks(view, view.phase)
    if isinstance(view.phase, Layout) and _goes_out_next(view, view.phase):
        return "must"
    return None


def laid_down(deal: Deal) -> Iterator[tuple[int, str]]:
    """Yields the moves that play out a claim by the seat in turn, each after its seat."""
    claimer, trumps = deal.turn, deal.terms.trumps
    if not claim_of(deal.view(claimer)):
        raise IllegalMove("claim.not_certain")
    while (seat := deal.turn) is not None:
        move = deal.legal_moves[0]
        if seat == claimer and isinstance(deal.phase, TrickPlay):
            leads = [card for card in deal.hands[seat] if card in deal.legal_moves]
            move = max(leads, key=lambda card: (card.suit == trumps, card.height))
        yield seat, move
        deal = deal.play(move)


def is_certain_by(deal: Deal, index: int) -> bool:
    """Says whether anybody could have claimed before the move at this place in the history."""
    return any(claim_of(each.view(each.turn)) for each in islice(positions(deal), index + 1))


def _claim_of_tricks(view: View, play: TrickPlay) -> Claim | None:
    seen = {*view.hand, *(card for trick in play.done for card in trick.cards)}
    unseen = [card for card in view.deck if card not in seen]
    has_only_winners = True
    for suit in SUITS:
        own = [card for card in view.hand if card.suit == suit]
        theirs = [card.height for card in unseen if card.suit == suit]
        winners = sum(card.height > max(theirs) for card in own) if theirs else len(own)
        # At worst one player has all the others of the suit, and loses one to each winner.
        to_draw = min(len(own), len(theirs))
        can_be_trumped = suit == view.trumps and bool(theirs) and len(own) < len(view.hand)
        if can_be_trumped:
            to_draw = len(theirs)
        if winners < to_draw or (can_be_trumped and own[0] not in view.legal_moves):
            return None
        has_only_winners &= winners == len(own) and not can_be_trumped
    if has_only_winners:
        return "must"
    return "can" if _is_best_to_take_all(view, play, [*view.hand, *unseen]) else None


def _is_best_to_take_all(view: View, play: TrickPlay, cards_left: list[Card]) -> bool:
    contract, values, sign = view.terms.contract, view.terms.values, view.rules.sign
    assert isinstance(contract, TrickContract)
    if values.most_of_a_suit:
        return False
    takers = prize_takers(values, play.done)
    if contract.has_sweep and len(takers) < 2:
        are_penalties = all(each * sign <= 0 for each in (*values.cards.values(), *values.tricks))
        return not contract.sweep and are_penalties and takers <= {view.seat}
    left = *(values.cards.get(card, 0) for card in cards_left), *values.tricks[len(play.done) :]
    return all(each * sign >= 0 for each in left)


def _goes_out_next(view: View, layout: Layout) -> bool:
    """Says whether the player must take the last place that counts before anybody else can."""
    contract = view.terms.contract
    assert isinstance(contract, LayoutContract)
    if layout.after_ace or len(set(view.place_points[len(layout.out) + 1 :])) > 1:
        return False
    known = layout.laid.union(view.hand)
    aces = sum(card.rank == "A" and card not in known for card in view.deck)
    extra = {"nothing": 0, "one_more": aces, "run": aces * len(view.deck)}[contract.after_ace]
    others = [left for seat, left in enumerate(layout.cards_left) if left and seat != view.seat]
    return min(others) >= len(view.hand) + extra and _needs_nobody(view, layout)


def _needs_nobody(view: View, layout: Layout) -> bool:
    """Says whether each card of the hand fits, now or after others of the same hand."""
    assert view.contract
    for row in view.terms.setup.rows[view.contract]:
        ends = [place for place, card in enumerate(row) if card in layout.fitting]
        for place, card in enumerate(row):
            ways = (row[min(place, end) : max(place, end) + 1] for end in ends)
            if card in view.hand and not any(set(way) <= set(view.hand) for way in ways):
                return False
    return True
