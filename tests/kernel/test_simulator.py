"""The kernel and the engine, in lock step."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import barbu
from barbu.engine.deal import positions, tally_of
from barbu.kernel.encoding import encode_rules, encode_state
from barbu.kernel.jit import entry
from barbu.kernel.rollouts import random_playouts
from barbu.kernel.simulator import legal_moves, play
from barbu.kernel.structs import MOST_SEATS, OVER, SLOT_OF, mask_of
from barbu.rules.loading import PRESET_IDS
from support.deals import deal, finish, random_states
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
    games = random_states(barbu.Game.new(rules, players, seed), seed)
    over = next(game for game in games if game.is_over or len(game.finished_deals) == deals)
    for played in over.finished_deals:
        steps = zip(positions(played), played.history, strict=False)
        steps = [each for each in steps if each[0].phase.name in ("tricks", "layout")]
        state = with_hands(steps[0][0])
        for current, (_, move) in steps:
            # Taking a position up midway gives what playing up to it does.
            fresh = with_hands(current)
            if not state[0]["trick"]:
                fresh["winner"] = state["winner"]
            assert fresh[0] == state[0]
            legal = step(encode_rules(current.terms), state, SLOT_OF[move])
            assert legal == mask_of(current.legal_moves)
        assert state[0]["turn"] == OVER
        assert tuple(state[0]["points"][:players]) == tally_of(played).raw


@pytest.mark.parametrize("rules", PRESET_IDS)
def test_kernel_and_engine_agree_under_the_presets(rules):
    for players in barbu.load_rules(rules).players:
        check_in_lock_step(rules, players, players, deals=16)


@given(rule_sets(), st.integers(0, 99))
def test_kernel_and_engine_agree_under_random_rules(rules, seed):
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
    taken = sum(finish(start, seed).scores[1] for seed in range(3000)) / 3000
    state = with_hands(start)
    totals = random_playouts(encode_rules(start.terms), state, state["hands"].copy(), 20_000, 1)
    assert totals[1] / 20_000 == pytest.approx(taken, abs=2.5)
