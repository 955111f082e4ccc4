"""Real positions of the engine: dealing them, playing them out, and seating the learner."""

from __future__ import annotations

import random
from collections.abc import Sequence

from barbu.bots.casual import CasualBot
from barbu.engine.deal import Deal, begin_deal
from barbu.engine.layout import Layout
from barbu.engine.moves import PASS
from barbu.engine.terms import Hands, Standing, Terms
from barbu.engine.tricks import TrickPlay
from barbu.learn.script import LEARNER
from barbu.rules.cards import Card, sort_cards
from barbu.rules.model import Contract
from barbu.rules.setup import Setup


def shuffled(cards: Sequence[Card], rng: random.Random) -> list[Card]:
    # Only `random()` is promised to be the same in every Python.
    return sorted(cards, key=lambda _: rng.random())


def deal_out(setup: Setup, rng: random.Random, own: Sequence[Card] = ()) -> Hands:
    """Deals at random, but gives the learner the cards of `own`."""
    cards = [*own, *shuffled([card for card in setup.deck if card not in own], rng)]
    size = setup.hand_size
    return tuple(sort_cards(cards[start : start + size]) for start in range(0, len(cards), size))


def new_deal(setup: Setup, contract: Contract, hands: Hands, declarer: int = LEARNER) -> Deal:
    return begin_deal(Terms(setup, Standing.alone(setup), declarer).with_contract(contract), hands)


def usual_move(deal: Deal) -> str:
    """The move that `casual` would make, except that nobody doubles unless they must."""
    if deal.phase.name == "doubling" and PASS in deal.legal_moves:
        return PASS
    return CasualBot().choose(deal.view(deal.turn))


def after_calls(deal: Deal) -> Deal:
    while not isinstance(deal.phase, TrickPlay | Layout):
        deal = deal.play(usual_move(deal))
    return deal


def played_out(deal: Deal) -> Deal:
    while not deal.is_over:
        deal = deal.play(usual_move(deal))
    return deal


def moves_between(earlier: Deal, later: Deal) -> list[str]:
    return [move for _, move in later.history[len(earlier.history) :]]


def merit(deal: Deal, seat: int = LEARNER) -> int:
    """A seat's score, such that more is better."""
    return deal.rules.sign * deal.scores[seat]


def for_learner(deal: Deal, moves_back: int = 0) -> Deal:
    """The same deal, turned round so that the seat in turn is the learner's."""
    assert deal.turn is not None
    assert deal.terms.contract
    setup, turn = deal.terms.setup, deal.turn
    hands = deal.dealt[turn:] + deal.dealt[:turn]
    turned = new_deal(setup, deal.terms.contract, hands, (deal.declarer - turn) % len(hands))
    for _, move in deal.history[: len(deal.history) - moves_back]:
        turned = turned.play(move)
    return turned
