"""The level `gentle`: a beginner, who sees what is on the table but seldom thinks of later tricks.

Now and then it plays as `casual` would. Otherwise it follows a first impulse, and either way it
keeps to the moves that are not plainly bad.
"""

from __future__ import annotations

import random
from collections.abc import Sequence

from barbu.bots.casual import CasualBot
from barbu.bots.position import Position
from barbu.bots.random_bot import any_of, options
from barbu.engine.moves import PASS, doubled_seats, value_of
from barbu.engine.view import View
from barbu.rules.cards import Card

# These shares of its moves set its strength.
_CARE = 0.27  # thought about
_LOOSE_LEADS = 0.4  # with any card of the suit, rather than the lowest
_EARLY_SHEDS = 0.8  # of a high card, while nothing at all can be taken
_HIGH_RANKS = "JQKA"


class GentleBot:
    def __init__(self, seed: int | None = None, care: float = _CARE) -> None:
        self._random, self._care = random.Random(seed), care

    def choose(self, view: View) -> str:
        moves = options(view)
        if len(moves) == 1:
            return moves[0]
        is_careful = self._random.random() < self._care
        if view.phase.name == "tricks":
            at = Position(view)
            cards = sensible_cards(at)
            if is_careful and (move := CasualBot().choose(view)) in cards:
                return move
            return self._card_on_impulse(at, cards)
        # It knows a bad hand for a contract when it sees one.
        if is_careful or view.phase.name == "contract":
            return CasualBot().choose(view)
        return any_of(_plain_moves(view), self._random)

    def _card_on_impulse(self, at: Position, cards: Sequence[Card]) -> Card:
        """Plays low to lose a trick and high to win it, in whichever suit catches its eye."""
        suit = any_of(cards, self._random).suit
        cards = sorted((card for card in cards if card.suit == suit), key=lambda card: card.height)
        if at.view.rules.sign * at.values.total > 0:
            return cards[-1] if at.heads(cards[-1]) else cards[0]
        is_free = not (at.values.cards or at.for_the_most or at.on_table)
        if is_free and self._random.random() < _EARLY_SHEDS:
            return cards[-1]
        if not at.trick:
            return any_of(cards, self._random) if self._random.random() < _LOOSE_LEADS else cards[0]
        is_discard = suit != at.trick[0].suit and not at.heads(cards[-1])
        return cards[-1] if is_discard else cards[0]


def sensible_cards(at: Position) -> list[Card]:
    """The legal cards that are not plainly bad. There is always one."""
    return _sensible_follows(at) if at.trick else _sensible_leads(at)


def _plain_moves(view: View) -> list[str]:
    """Outside tricks, it lays any card, doubles only if it must, and names what it has most of."""

    def appeal(move: str) -> int:
        if view.phase.name == "layout":
            return move != PASS
        if view.phase.name == "doubling":
            return -len(doubled_seats(move))
        return sum(value_of(move) in (card.rank, card.suit) for card in view.hand)

    most = max(map(appeal, view.legal_moves))
    return [move for move in view.legal_moves if appeal(move) == most]


def _sensible_leads(at: Position) -> list[Card]:
    """Leaves out a high card that is a penalty or would catch one, if there is another to lead."""
    calm = [
        card
        for card in at.legal
        if card.rank not in _HIGH_RANKS or not (at.penalty(card) > 0 or _may_catch(at, card))
    ]
    least = min(map(at.penalty, at.legal))
    return calm or [card for card in at.legal if at.penalty(card) == least]


def _sensible_follows(at: Position) -> list[Card]:
    """The cards that do best if the trick stays with whoever heads it after them."""

    def outcome(card: Card) -> tuple[int, int, bool]:
        """What the card takes, then what the hand keeps, then whether more may fall on it."""
        if at.heads(card):
            return at.on_table + at.penalty(card), 0, bool(at.to_play) and _may_catch(at, card)
        return 0, -at.penalty(card), False

    best = min(map(outcome, at.legal))
    return [card for card in at.legal if outcome(card) == best]


def _may_catch(at: Position, card: Card) -> bool:
    """Whether a rival still holds a lower penalty card of the suit."""
    return any(at.penalty(other) > 0 for other in at.below(card))
