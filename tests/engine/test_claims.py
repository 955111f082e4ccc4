"""A claim is checked against every way in which the cards can lie, and can be played."""

import random
from dataclasses import replace
from itertools import combinations
from math import factorial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import barbu
from barbu.engine.claims import claim_of, is_certain_by, laid_down
from barbu.engine.deal import Deal
from barbu.rules.cards import sort_cards
from support.deals import deal as deal_with
from support.strategies import rule_sets, scaled

MOST_LAYOUTS = 12  # with more ways for the unseen cards to lie, so many are drawn
MOST_POSITIONS = 150  # with more ways to play on, some are drawn


def layouts(deal, chance):
    """The deal with the unseen cards shared out anew, even against what the play has shown."""
    claimer = deal.turn
    sizes = [0 if seat == claimer else len(hand) for seat, hand in enumerate(deal.hands)]
    unseen = [card for seat, hand in enumerate(deal.hands) if seat != claimer for card in hand]

    def shares(cards, sizes):
        for first in combinations(cards, sizes[0]) if sizes else ():
            rest = [card for card in cards if card not in first]
            yield from ((first, *others) for others in shares(rest, sizes[1:]))
        if not sizes:
            yield ()

    def drawn(number):
        cards = chance.sample(unseen, len(unseen))
        if number % 2:  # long suits are what defeats a claim
            suits = chance.sample("SHDC", 4)
            cards.sort(key=lambda card: suits.index(card.suit))
        return next(shares(cards, sizes))

    count = factorial(len(unseen))
    for size in sizes:
        count //= factorial(size)
    for hands in (
        shares(unseen, sizes) if count <= MOST_LAYOUTS else map(drawn, range(MOST_LAYOUTS))
    ):
        held = [sort_cards(hand) for hand in hands]
        held[claimer] = deal.hands[claimer]
        yield replace(deal, hands=tuple(held))


def endings(deal, chance, moves_of, budget=MOST_POSITIONS):
    """The scores at the end of every line of play, or of as many as the budget allows."""
    if deal.is_over:
        return {deal.scores}
    moves = moves_of(deal)
    moves = chance.sample(moves, min(len(moves), max(budget // 20, 1)))
    return set().union(
        *(endings(deal.play(m), chance, moves_of, budget // len(moves)) for m in moves)
    )


def check_claim(deal, chance):
    claimer, claim, sign = deal.turn, claim_of(deal.view(deal.turn)), deal.rules.sign
    line, end = list(laid_down(deal)), deal
    for _, move in line:
        end = end.play(move)
    assert end.is_over
    leads = [move for seat, move in line if seat == claimer]
    leads += sorted(set(deal.hands[claimer]) - set(leads), key=lambda card: -card.height)

    def by_the_line(now):
        is_bound = now.turn == claimer
        return [next(m for m in leads if m in now.legal_moves)] if is_bound else now.legal_moves

    for other in layouts(deal, chance):
        assert claim_of(other.view(claimer)) == claim
        free = endings(other, chance, lambda now: now.legal_moves)
        if claim == "must":
            assert free == {end.scores}
        else:
            assert endings(other, chance, by_the_line) == {end.scores}
            assert all(scores[claimer] * sign <= end.scores[claimer] * sign for scores in free)


def check_first_claims(rules, seed):
    """Plays a round of random deals, and gives the kinds of claim that it has checked."""
    chance, game, kinds = random.Random(seed), barbu.Game.new(rules, seed=seed), set()
    checked = set()
    while not game.is_over and len(game.finished_deals) < 8:
        key = len(game.finished_deals), claim_of(game.view(game.turn))
        if key[1] and key not in checked:
            checked.add(key)
            kinds.add((game.deal.phase.name, key[1]))
            check_claim(game.deal, chance)
        game = game.play(chance.choice(game.legal_moves))
    return kinds


@settings(max_examples=scaled(60), derandomize=True)
@given(rule_sets(), st.integers(0, 2**32))
def test_a_claim_is_exact_under_random_rules(rules, seed):
    check_first_claims(rules, seed)


def test_every_kind_of_claim_is_exact_in_a_game_with_trumps_and_doubles():
    rules = {"extends": "classic", "play": ["trumps", "domino"], "doubling": {"owed": 0}}
    kinds = set().union(*(check_first_claims(rules, seed) for seed in range(2)))
    assert kinds == {("tricks", "must"), ("tricks", "can"), ("layout", "must")}


TOPS, DRAWS = "AS KS QS AH KH AD KD AC", "AS KS QS JS 7S AH AD AC"


@pytest.mark.parametrize(
    ("contract", "hand", "claim"),
    [
        ({"points": {"trick": -10}}, TOPS, "must"),
        ({"points": {"trick": -10}}, TOPS.replace("KD", "QD"), None),
        ({"points": {"trick": -10}}, DRAWS, None),  # the seven may be the way out
        ({"points": {"trick": 10}}, DRAWS, "can"),
        ({"points": {"trick": 10, "QH": -50}}, DRAWS, None),
        ({"points": {"trick": -10}, "sweep_reverses": True}, DRAWS, "can"),
        ({"points": {"trick": 10}, "sweep_reverses": True}, DRAWS, None),
        ({"points": {"trick": 10}, "trumps": "S"}, TOPS, None),
        ({"points": {"trick": 10}, "trumps": "S"}, DRAWS, "can"),
        ({"points": {"trick": 10}, "trumps": "S", "no_lead": "S"}, DRAWS, None),
        ({"points": {"trick": 10}, "trumps": "S", "no_lead": "H"}, DRAWS, "can"),
    ],
)
def test_a_claim_is_offered_only_where_nothing_better_could_come(contract, hand, claim):
    rules = barbu.load_rules(
        {"extends": "dujardin", "play": ["own"], "contracts": {"own": contract}}
    )
    deal = Deal.new(rules, deal_with(rules, None, hand).dealt, contract="own")
    assert [claim_of(deal.view(seat)) for seat in (0, 1, None)] == [claim, None, None]
    assert is_certain_by(deal, 0) == bool(claim)
    if claim:
        check_claim(deal, random.Random(0))
    else:
        with pytest.raises(barbu.IllegalMove, match="only when the rest of the deal is certain"):
            next(laid_down(deal))
