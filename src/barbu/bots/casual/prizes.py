"""What a trick costs through points that are given only at the deal's end. Less is better."""

from __future__ import annotations

from collections import Counter

from barbu.engine.scoring import prize_takers
from barbu.engine.view import View
from barbu.rules.cards import SUITS


def most_of_a_suit_costs(view: View) -> dict[str, float]:
    """What taking a trick in each suit costs, by bringing the most of that suit nearer."""
    prize = -view.rules.sign * view.most_of_a_suit_points
    if not prize:
        return {}
    taken = Counter((trick.winner, card.suit) for trick in view.tricks for card in trick.cards)
    to_beat = max((count for (seat, _), count in taken.items() if seat != view.seat), default=0)
    left = Counter(card.suit for card in view.deck)
    left.subtract(card.suit for trick in view.tricks for card in trick.cards)

    def share(suit: str) -> float:
        own = taken[view.seat or 0, suit]
        reach = own + left[suit]
        if not left[suit] or reach < to_beat:
            return 0.0
        return ((own + min(view.player_count, left[suit])) ** 2 - own**2) / reach**2

    return {suit: prize * share(suit) for suit in SUITS}


def sweep_cost(view: View) -> int:
    """What taking this trick adds, if it has the last points and a sweep depends on it."""
    if not (sweep := view.sweep_points):
        return 0
    assert view.contract
    values, done = view.terms.setup.values[view.contract], view.tricks
    gone = {*view.trick, *(card for trick in done for card in trick.cards)}
    is_last = len(done) + 1 == view.terms.setup.hand_size
    takers = prize_takers(values, done)
    more_to_come = values.last_scoring_trick > len(done) + 1 or values.cards.keys() - gone
    if is_last or more_to_come or len(takers) > 1:
        return 0
    own, others = sweep
    change = 0
    if takers <= {view.seat}:
        change += own - values.total
    if view.seat not in takers:
        change -= others
    return -view.rules.sign * change
