"""The sampler against every deal that the engine would have allowed."""

import math
import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import barbu
from barbu.engine.deal import begin_deal
from barbu.engine.shuffle import holder_of_first_card
from barbu.kernel.knowledge import knowledge_of
from barbu.kernel.sampler import sample_hands
from barbu.kernel.structs import mask_of
from barbu.rules.cards import sort_cards
from support.deals import deal, play, random_states
from support.strategies import examples, rule_sets

MOST_HIDDEN = 6


def splits(cards, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(cards, sizes[0]):
        for rest in splits([card for card in cards if card not in hand], sizes[1:]):
            yield (hand, *rest)


def consistent_deals(opening, current, seat):
    """Every way to share the hidden cards out under which the same moves replay."""
    hidden = [card for other, hand in enumerate(current.hands) if other != seat for card in hand]
    sizes = [0 if other == seat else len(hand) for other, hand in enumerate(current.hands)]
    played = [
        set(dealt) - set(hand) for dealt, hand in zip(current.dealt, current.hands, strict=True)
    ]
    found = set()
    for split in splits(hidden, sizes):
        hands = [current.hands[seat] if other == seat else hand for other, hand in enumerate(split)]
        twin = begin_deal(
            opening.terms, tuple(sort_cards({*a, *b}) for a, b in zip(hands, played, strict=True))
        )
        if holder_of_first_card(opening.terms.setup, twin.dealt) not in (None, opening.declarer):
            continue
        try:
            play(twin, " ".join(move for _, move in current.history))
        except barbu.IllegalMove:
            continue
        found.add(tuple(map(mask_of, hands)))
    return found


def check_uniform(opening, current, seat):
    expected = consistent_deals(opening, current, seat)
    each = 200
    samples = sample_hands(*knowledge_of(current.view(seat)), each * len(expected), 1)
    counts = Counter(map(tuple, samples[:, : len(current.hands)].tolist()))
    assert set(counts) == expected
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_squared < len(expected) + 6 * math.sqrt(2 * len(expected)) + 10
    return len(expected)


def ending(opening, seed):
    """The first position with few enough hidden cards to list every deal, and who is looking."""
    seat = seed % len(opening.hands)
    for current in random_states(opening, seed):
        if sum(map(len, current.hands)) - len(current.hands[seat]) <= MOST_HIDDEN:
            return current, seat
    return None


@examples(80)
@given(rule_sets(), st.integers(0, 999))
def test_it_draws_just_the_possible_endings_under_random_rules(rules, seed):
    opening = barbu.Game.new(rules, seed=seed).deal
    found = ending(opening, seed)
    assume(found)
    check_uniform(opening, *found)


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"no_lead": "H"},
        {"no_lead": "H", "no_lead_until": "discarded"},
        {"must_shed": ["K", "H"]},
        {"trumps": "S", "must_trump": True, "must_overtrump": True},
        {"trumps": "S", "must_trump": True, "must_shed": ["K", "Q"]},
        {"trumps": "S", "must_overtrump": True, "must_shed": ["7", "8", "9"]},
        {"places": [3, 2, 1], "start": "held", "after_ace": "run"},
    ],
    ids=str,
)
def test_it_heeds_what_each_obligation_reveals(keys):
    own = keys if "places" in keys else keys | {"points": {"trick": -1}}
    rules = barbu.load_rules({"deck": 32, "play": ["own"], "contracts": {"own": own}})
    sizes = []
    for seed in range(16):
        opening = barbu.Game.new(rules, seed=seed).deal
        found = ending(opening, seed)
        sizes += [check_uniform(opening, *found)] if found else []
    assert min(sizes) < max(sizes), "the moves ruled nothing out"


def test_a_low_trump_in_place_of_a_card_to_shed_means_a_high_trump_too():
    own = {"points": {"trick": -1}, "trumps": "S", "must_trump": True, "must_shed": ["KH"]}
    rules = {"deck": 32, "play": ["own"], "contracts": {"own": own}}
    hands = ("AD 7D 8D 9D 8S 9S TS JS", "QS 7C 8C 9C TC JC QC KC", "7S AS KH 7H 8H 9H TH JH")
    view = play(deal(rules, "own", *hands), "AD QS 7S").view(0)
    samples = sample_hands(*knowledge_of(view), 3000, 1)[:, 2]
    has_king, has_high_trump = samples & mask_of(["KH"]) > 0, samples & mask_of(["KS", "AS"]) > 0
    assert has_king.any()
    assert not (has_king & ~has_high_trump).any()
    assert not has_high_trump.all()


def test_a_declarer_holds_the_rank_that_they_named():
    rules = {"extends": "dujardin", "doubling": {"who": "anyone"}}
    view = deal(rules, "domino", "9S").play("rank:9").view(1)
    nines = mask_of(["9S", "9H", "9D", "9C"])
    assert (sample_hands(*knowledge_of(view), 500, 1)[:, 0] & nines).all()


def test_at_the_start_every_hidden_card_is_as_likely_in_each_hand():
    game = barbu.Game.new("dujardin", 5, 1)
    card = mask_of([random.Random(0).choice(game.view(1).hand)])
    samples = sample_hands(*knowledge_of(game.view(0)), 8000, 1)
    assert [(samples[:, seat] & card > 0).mean() for seat in range(5)] == pytest.approx(
        [0, *[0.25] * 4], abs=0.02
    )
