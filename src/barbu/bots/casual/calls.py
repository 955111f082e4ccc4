"""Calls before play, from a rough guess at how much better than average a hand will do."""

from __future__ import annotations

from statistics import fmean, pstdev

from barbu.bots.casual.layout import waiting
from barbu.engine.moves import doubled_seats, value_of
from barbu.engine.view import View
from barbu.rules.cards import RANKS, SUITS, Card
from barbu.rules.model import HELD, Contract, LayoutContract, TrickContract

# How good a hand must look, in units of a score's usual spread, to double somebody.
_DOUBLE_OTHERS = 0.15
_DOUBLE_DECLARER = 0.6  # who picked the contract, so probably likes it
_DOUBLE_BACK = 0.7  # against a player who has shown confidence


def choose_contract(view: View) -> str:
    def gain(move: str) -> float:
        contract = view.rules.contract(value_of(move))
        return _promise(view, contract) * _spread(view, contract)

    return max(view.legal_moves, key=gain)


def choose_rank(view: View) -> str:
    contract = view.terms.contract
    assert isinstance(contract, LayoutContract)
    return max(view.legal_moves, key=lambda move: _layout_promise(view, contract, value_of(move)))


def choose_trumps(view: View) -> str:
    contract = view.terms.contract
    assert isinstance(contract, TrickContract)
    return max(view.legal_moves, key=lambda move: _trick_promise(view, contract, value_of(move)))


def choose_doubles(view: View) -> str:
    terms = view.terms
    assert terms.contract
    assert view.seat is not None
    promise = _promise(view, terms.contract)
    # A double that is owed anyway is best spent on a fair hand, before it falls on a bad one.
    urgency = terms.standing.owed[view.seat][terms.declarer] / terms.standing.deals_left

    def margin(seat: int) -> float:
        if (seat, view.seat) in terms.doubles:
            return promise - _DOUBLE_BACK
        if seat == terms.declarer:
            return promise - _DOUBLE_DECLARER + urgency
        return promise - _DOUBLE_OTHERS - 0.3 * any(by == seat for by, _ in terms.doubles)

    return max(view.legal_moves, key=lambda move: sum(map(margin, doubled_seats(move))))


def _spread(view: View, contract: Contract) -> float:
    """Roughly how far one player's score strays from an even share."""
    setup = view.terms.setup
    if isinstance(contract, LayoutContract):
        return pstdev(setup.places(contract))
    values = setup.values[contract.id]
    stakes = (*values.cards.values(), *values.tricks, values.most_of_a_suit)
    return sum(map(abs, stakes)) / view.player_count


def _promise(view: View, contract: Contract) -> float:
    """Rates the hand for a contract, with the best call that is open. An average hand gets 0."""
    terms = view.terms
    if isinstance(contract, TrickContract):
        called = terms.trumps or contract.trumps
        suits = SUITS if called and called not in SUITS else (called,)
        return max(_trick_promise(view, contract, suit) for suit in suits)
    start = terms.start_rank or contract.start
    ranks = [start] if start in RANKS else list(terms.setup.start_ranks)
    if start == HELD:
        ranks = [rank for rank in ranks if any(card.rank == rank for card in view.hand)] or ranks
    return max(_layout_promise(view, contract, rank) for rank in ranks)


def _layout_promise(view: View, contract: LayoutContract, rank: str) -> float:
    setup = view.terms.setup
    others = len(setup.deck) - setup.hand_size
    # Cards that we never wait for are cards that somebody else is left holding.
    spare = 1 - waiting(view.hand, setup.rows[contract.id], rank) / others
    usual = min(6 / (setup.hand_size + 6), 0.6)
    places = setup.places(contract)
    is_race = view.rules.sign * (places[0] - places[-1]) >= 0
    return 4 * (spare - usual) * (1 if is_race else -1)


def _trick_promise(view: View, contract: TrickContract, trumps: str | None) -> float:
    setup = view.terms.setup
    values, sign = setup.values[contract.id], view.rules.sign
    wants_tricks = sign * values.total > 0
    power = {card: _power(view, card, trumps, wants_tricks=wants_tricks) for card in view.hand}
    usual = _usual_power(trumps, wants_tricks=wants_tricks)
    extra_share = (fmean(power.values()) / usual - 1) / view.player_count
    gain = sign * values.total * extra_share
    for card, points in values.cards.items():
        if card in power:
            gain += sign * points * (power[card] - usual) / 2
        else:
            catchers = [
                power[own] for own in power if own.suit == card.suit and own.height > card.height
            ]
            usual_catchers = (len(RANKS) - 1 - card.height) / view.player_count
            gain += sign * points * (sum(catchers) - usual * usual_catchers) / 4
    return gain / (_spread(view, contract) or 1)


def _power(view: View, card: Card, trumps: str | None, *, wants_tricks: bool) -> float:
    """How likely the card is to win a trick, from 0 to about 1."""
    suit = [other for other in view.terms.setup.deck if other.suit == card.suit]
    height = suit.index(card) / max(len(suit) - 1, 1)
    if card.suit == trumps:
        return 0.4 + 0.6 * height**2
    if wants_tricks:
        return height**4
    guards = sum(own.suit == card.suit and own.height < card.height for own in view.hand)
    return height / (1 + guards / 4)


def _usual_power(trumps: str | None, *, wants_tricks: bool) -> float:
    """The mean of `_power` over random hands."""
    plain = 0.23 if wants_tricks else 0.39
    return 0.75 * plain + 0.25 * 0.6 if trumps else plain
