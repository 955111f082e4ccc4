"""The points of a layout: which card fits, and which to lay first."""

from __future__ import annotations

import random
from collections.abc import Iterator

from barbu.bots.random_bot import any_of
from barbu.engine.deal import Deal
from barbu.engine.layout import Layout
from barbu.learn.positions import after_calls, deal_out, new_deal, usual_move
from barbu.learn.puzzles import SHORT_HAND, Outcome, Point, Puzzle, find, seat_and_hand, try_and_see
from barbu.locales import message
from barbu.rules.cards import CARDS, SUITS, Card
from barbu.rules.model import LayoutContract
from barbu.rules.setup import Setup

_DEALS = 60
_SHORT_LINE = 10  # moves to watch


def find_layout_puzzles(
    setup: Setup, contract: LayoutContract, rng: random.Random
) -> list[tuple[Point, Deal]]:
    found = find([_fit, _open_way], _positions(setup, contract, rng, _DEALS))
    if _open_way not in found:
        found |= find([try_and_see], _positions(setup, contract, rng, 4))
    return list(found.items())


def _positions(
    setup: Setup, contract: LayoutContract, rng: random.Random, deals: int
) -> Iterator[Deal]:
    """Gives positions near the end of random deals, before anybody is out."""
    for _ in range(deals):
        deal = new_deal(setup, contract, deal_out(setup, rng))
        middle = f"rank:{setup.start_ranks[len(setup.start_ranks) // 2]}"
        deal = after_calls(deal.play(middle) if middle in deal.legal_moves else deal)
        while not _layout(deal).out and not deal.is_over:
            if len(seat_and_hand(deal)[1]) <= SHORT_HAND and set(deal.legal_moves) <= CARDS.keys():
                yield deal
            deal = deal.play(any_of(deal.legal_moves, rng))


def _layout(deal: Deal) -> Layout:
    assert isinstance(deal.phase, Layout)
    return deal.phase


def _neighbours(deal: Deal, card: Card) -> list[Card]:
    assert deal.contract
    row = deal.terms.setup.rows[deal.contract][SUITS.index(card.suit)]
    place = row.index(card)
    return [each for each in row[max(place - 1, 0) : place + 2] if each != card]


def _fit(deal: Deal) -> Puzzle | None:
    card, hand = CARDS[deal.legal_moves[0]], seat_and_hand(deal)[1]
    beside = [each for each in _neighbours(deal, card) if each in _layout(deal).laid]
    if len(deal.legal_moves) > 1 or len(hand) == 1 or not beside:
        return None
    laid = Outcome(deal.play(card), message("learn.fits", card=card, beside=beside[0]), [card])
    flaws = SHORT_HAND - len(hand) + (card.rank == "A")
    notice = message("learn.rows"), ()
    return Puzzle(message("learn.fit"), [], [card], {card: laid}, notice, flaws)


def _open_way(deal: Deal) -> Puzzle | None:
    seat, hand = seat_and_hand(deal)
    ways = [
        (CARDS[move], beyond)
        for move in deal.legal_moves
        for beyond in _neighbours(deal, CARDS[move])
        if beyond in hand and beyond not in deal.legal_moves
    ]
    if len(deal.legal_moves) != 2 or len(ways) != 1:
        return None
    card, beyond = ways[0]
    outcomes = {}
    for move in deal.legal_moves:
        after = deal.play(move)
        while not _layout(after).out and not after.is_over:
            after = after.play(usual_move(after))
        first = _layout(after).out[:1]
        if not first or (first == (seat,)) != (move == card):
            return None
        code = "learn.out_first" if move == card else "learn.out_later"
        outcomes[move] = Outcome(after, message(code, seat=first[0], points=after.scores[first[0]]))
    longest = max(len(each.deal.history) for each in outcomes.values()) - len(deal.history)
    ask = message("learn.open_way", card=beyond)
    return Puzzle(ask, [beyond], [card], outcomes, flaws=max(longest - _SHORT_LINE, 0))
