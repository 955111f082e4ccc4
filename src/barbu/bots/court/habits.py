"""The court's habits in tricks that are to be avoided.

A habit is given the card that its player had in mind, and those that are not plainly bad. It gives
the card to play instead, or None if it has nothing to say.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from barbu.bots.position import Position
from barbu.rules.cards import Card

Habit = Callable[[Position, Card, Sequence[Card]], Card | None]

_LOW = 0.25  # the most of the others' cards in its suit that a low card beats


def play_the_smallest(at: Position, meant: Card, cards: Sequence[Card]) -> Card | None:
    """Even a child throws high cards away while nothing at all can be taken."""
    return min(cards, key=_height) if at.values.cards or at.on_table else None


def lead_the_same_suit(at: Position, meant: Card, cards: Sequence[Card]) -> Card | None:
    last = at.play.done[-1].cards[0].suit if at.play.done else None
    return _lead_of(at, meant, [card for card in cards if card.suit == last])


def open_with_the_highest(at: Position, meant: Card, cards: Sequence[Card]) -> Card | None:
    """Makes the highest card the first that it leads in a deal."""
    has_led = any(trick.leader == at.seat for trick in at.play.done)
    return None if at.trick or has_led else max(cards, key=_height)


def lead_the_longest_suit(at: Position, meant: Card, cards: Sequence[Card]) -> Card | None:
    most = max(map(len, at.held.values()))
    return _lead_of(at, meant, [card for card in cards if len(at.held[card.suit]) == most])


def hoard_low_cards(at: Position, meant: Card, cards: Sequence[Card]) -> Card | None:
    """Keeps the lowest card of a suit back, if the next one up will do."""
    lowest, *others = at.held[meant.suit]
    return others[0] if meant == lowest and others and others[0] in cards else None


def make_a_void(at: Position, meant: Card, cards: Sequence[Card]) -> Card | None:
    """Leads and discards from the shortest suit."""
    fewest = min(len(held) for held in at.held.values() if held)
    short = [card for card in cards if len(at.held[card.suit]) == fewest]
    if at.trick and not at.is_following and meant not in short:
        return max(short, key=_height, default=None)
    return _lead_of(at, meant, short)


def hunt_penalties(at: Position, meant: Card, cards: Sequence[Card]) -> Card | None:
    """Leads low under the costliest card that is still out, to force it from its owner."""
    worst = max(map(at.penalty, at.unseen), default=0)
    quarry = {card for card in at.unseen if at.penalty(card) == worst > 0}
    low = (card for card in cards if at.strength(card) <= _LOW)
    return _lead_of(at, meant, [card for card in low if quarry.intersection(at.above(card))])


def show_the_top_of_a_run(at: Position, meant: Card, cards: Sequence[Card]) -> Card | None:
    """Plays the highest of cards that are worth the same. It costs nothing, but it can be read."""
    stops = at.higher(meant, (*at.unseen, *at.trick))
    run = [card for card in at.higher(meant, at.legal) if not at.lower(card, stops)]
    is_even = all(at.penalty(card) == at.penalty(meant) for card in run)
    return max(run, key=_height) if run and is_even else None


def _lead_of(at: Position, meant: Card, liked: Sequence[Card]) -> Card | None:
    """Leads the safest of the cards that are liked, but no suit that the others have run out of."""
    if at.trick or meant in liked:
        return None
    return min((card for card in liked if at.out[card.suit]), key=at.strength, default=None)


def _height(card: Card) -> int:
    return card.height
