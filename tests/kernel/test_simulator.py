"""The kernel and the engine, in lock step."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import barbu
from barbu.engine.deal import tally_of
from barbu.kernel.encoding import encode_rules, encode_state
from barbu.kernel.jit import entry
from barbu.kernel.rollouts import random_playouts
from barbu.kernel.simulator import legal_moves, play
from barbu.kernel.structs import MOST_SEATS, OVER, SLOT_OF, STATE, mask_of
from barbu.rules.loading import PRESET_IDS
from support.deals import deal
from support.strategies import rule_sets


@entry
def step(rules, state, move):
    """Returns the moves that were legal."""
    legal = legal_moves(rules[0], state[0])
    play(rules[0], state[0], move)
    return legal


def with_hands(current):
    state = encode_state(current.terms, current.phase)
    state[0]["hands"][: len(current.hands)] = list(map(mask_of, current.hands))
    return state


def check_in_lock_step(rules, players, seed, deals):
    rng, game = random.Random(seed), barbu.Game.new(rules, players, seed)
    while not game.is_over and len(game.finished_deals) < deals:
        while game.deal.phase.name not in ("tricks", "layout"):
            game = game.play(rng.choice(game.legal_moves))
        current, state = game.deal, with_hands(game.deal)
        while not current.is_over:
            # Taking a position up midway gives what playing up to it does.
            fresh = with_hands(current)
            for name in set(STATE.names) - ({"winner"} if not state[0]["trick"] else set()):
                assert np.array_equal(state[name], fresh[name]), name
            move = rng.choice(current.legal_moves)
            assert step(encode_rules(current.terms), state, SLOT_OF[move]) == mask_of(
                current.legal_moves
            )
            current, game = current.play(move), game.play(move)
        assert state[0]["turn"] == OVER
        assert tuple(state[0]["points"][:players]) == tally_of(current).raw


@pytest.mark.parametrize("rules", PRESET_IDS)
def test_presets(rules):
    for players in barbu.load_rules(rules).players:
        check_in_lock_step(rules, players, players, deals=16)


@given(rule_sets(), st.integers(0, 99))
def test_random_rules(rules, seed):
    check_in_lock_step(rules, rules.default_players, seed, deals=4)


def test_random_playouts_hand_out_every_point_and_favour_no_card():
    start = deal("hungarian", "salad")
    state = with_hands(start)
    hands = state["hands"].reshape(1, MOST_SEATS).copy()
    means = random_playouts(encode_rules(start.terms), state, hands, 20_000, 1) / 20_000
    assert means.sum() == pytest.approx(345)

    start = deal(
        "dujardin", "no_king_of_hearts", "KH 7S 9S 7D 9D 7C 9C 8H", "AH 8S TS 8D TD 8C TC 7H"
    )
    rng, taken = random.Random(0), 0
    for _ in range(3000):
        current = start
        while not current.is_over:
            current = current.play(rng.choice(current.legal_moves))
        taken += current.scores[1] / 3000
    state = with_hands(start)
    totals = random_playouts(encode_rules(start.terms), state, state["hands"].copy(), 20_000, 1)
    assert totals[1] / 20_000 == pytest.approx(taken, abs=2.5)
