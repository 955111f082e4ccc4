"""The WebAssembly kernel, in real Pyodide, against the native one.

They differ in one way: most processors fuse a multiplication with an addition and round once,
which WebAssembly cannot. With weights that are powers of two no product is rounded at all, so there
the two must agree to the last bit.
"""

import subprocess
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import barbu
from barbu.bots.search.goal import spread
from barbu.device import known_answer
from barbu.errors import BotError
from barbu.kernel import cache, wasm
from barbu.kernel.choices import options_of_rivals
from barbu.kernel.encoding import encode_opening, encode_rules, encode_state
from barbu.kernel.knowledge import card_play, cards_played, knowledge_of, slots_played
from barbu.kernel.likelihood import likelihoods
from barbu.kernel.policy.network import shipped_policy
from barbu.kernel.policy.styles import STYLE_COUNT, usual_models, usual_styles
from barbu.kernel.ratings import rate_moves
from barbu.kernel.rollouts import NO_MOVE, random_playouts, roll_out
from barbu.kernel.sampler import sample_hands
from barbu.kernel.structs import SLOT_OF
from barbu.kernel.swaps import swap_cards
from barbu.kernel.wasm import object_file
from in_pyodide import in_node
from support import thoughts
from support.deals import deal, random_states
from support.strategies import examples, rule_sets


@pytest.fixture(scope="module")
def both():
    """Gives a function's result here, and its result in Pyodide."""
    with in_node(Path(thoughts.__file__)) as call:
        call("barbu.kernel.loading:load")

        def results(function, *arguments):
            name = f"{function.__module__.removeprefix('support.')}:{function.__name__}"
            return function(*arguments), call(name, *arguments)

        yield results


def moves_of(game):
    return [move for each in (*game.finished_deals, game.deal) for _, move in each.history]


@pytest.mark.slow
def test_both_kernels_give_the_answer_that_a_browser_is_checked_against(both):
    """If both give another, the kernel's features have changed: make that one `EXPECTED`."""
    assert both(known_answer.checksum) == (known_answer.EXPECTED, known_answer.EXPECTED)


@pytest.mark.slow
@examples(60)
@given(rule_sets(), st.integers(0, 2**56))
def test_every_entry_agrees_exactly_under_random_rules(both, rules, seed):
    def same(function, *arguments):
        native, webassembly = both(function, *arguments)
        np.testing.assert_equal(webassembly, native)
        return native

    policy, styles, models = map(
        known_answer.in_powers_of_two, (shipped_policy(), usual_styles(), usual_models())
    )
    games = islice(random_states(barbu.Game.new(rules, seed=seed), seed), seed % 23, 120, 23)
    for view in (game.view(game.turn) for game in games if not game.is_over):
        hands = same(sample_hands, *knowledge_of(view), 12, seed)
        if view.phase.name not in ("tricks", "layout"):
            continue
        encoded, state = encode_rules(view.terms), encode_state(view.terms, view.phase)
        opening, made, played = encode_opening(view.terms), slots_played(view), cards_played(view)
        same(rate_moves, policy, encoded, opening, made, hands[0] | played)
        seated = np.random.default_rng(seed).integers(STYLE_COUNT, size=hands.shape)
        moves = np.array([NO_MOVE, SLOT_OF[view.legal_moves[-1]]])
        same(roll_out, policy, styles, encoded, state, hands, seated, moves, view.seat, seed)
        if view.phase.name == "tricks":
            same(random_playouts, encoded, state, hands, 3, seed)
        same(likelihoods, policy, models, encoded, opening, hands | played, made, view.seat)
        same(options_of_rivals, policy, encoded, opening, hands[0] | played, made, 0, view.seat)
        guesses = knowledge_of(view), played, hands, seated, np.full(seated.shape, 0.5)
        same(swap_cards, policy, styles, encoded, opening, made, *guesses, 2, 5, seed)


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "contract"), [("hungarian", "salad"), ("dujardin", "domino")])
def test_the_shipped_weights_differ_only_by_rounding(both, rules, contract):
    start = next(
        each for each in random_states(deal(rules, contract), 1) if card_play(each.view(0))
    )
    view = start.view(start.turn)
    position = encode_rules(view.terms), encode_state(view.terms, view.phase)
    hands = sample_hands(*knowledge_of(view), 2000, 1)
    so_far = position[0], encode_opening(view.terms), slots_played(view)
    dealt = hands[0] | cards_played(view)
    (_, native), (_, webassembly) = both(rate_moves, shipped_policy(), *so_far, dealt)
    assert webassembly == pytest.approx(native, abs=1e-4)
    seated = np.random.default_rng(1).integers(STYLE_COUNT, size=hands.shape)
    rest = hands, seated, np.array([NO_MOVE]), 0, 1
    (native, _), (webassembly, _) = both(
        roll_out, shipped_policy(), usual_styles(), *position, *rest
    )
    assert (native != webassembly).any(axis=-1).sum() <= 2


def assert_alike(webassembly, native, tolerance):
    assert webassembly["best"] == native["best"]
    assert webassembly["reason"]["code"] == native["reason"]["code"]
    for figure in ("points", "cost"):
        theirs, ours = ({o["move"]: o[figure] for o in a["options"]} for a in (webassembly, native))
        assert theirs == pytest.approx(ours, abs=tolerance)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "dujardin"])
def test_bots_and_coach_think_the_same(both, rules):
    """A rounding can turn a rare rollout, so figures may differ by a hundredth of the spread."""
    games = list(random_states(barbu.Game.new(rules, seed=3), 3))
    choosing = [game for game in games[:-1] if len(game.legal_moves) > 1]
    last_of_each_kind = {game.deal.phase.name: game for game in choosing}
    for game in (*choosing[:40:10], *last_of_each_kind.values()):
        native, webassembly = both(thoughts.choices, rules, 3, moves_of(game))
        assert webassembly == native
    setup = games[0].deal.terms.setup
    tolerance = min(spread(setup, name) for name in setup.rules.play) / 100
    for game in (choosing[1], choosing[20]):
        native, webassembly = both(thoughts.hint, rules, 3, moves_of(game))
        assert_alike(webassembly, native, tolerance)
    over = next(game for game in games if game.finished_deals)
    (par, native), (their_par, webassembly) = both(thoughts.review_of, rules, 3, moves_of(over))
    assert their_par == pytest.approx(par, abs=tolerance)
    assert webassembly["is_mistake"] == native["is_mistake"]
    assert_alike(webassembly, native, tolerance)


@pytest.mark.slow
def test_an_array_of_the_wrong_kind_is_refused(both):
    view = deal("hungarian", "salad").view(0)
    position = encode_rules(view.terms), encode_state(view.terms, view.phase)
    hands = sample_hands(*knowledge_of(view), 1, 1)
    with pytest.raises(RuntimeError, match="hands must be a contiguous array of int64"):
        both(random_playouts, *position, hands.astype(np.uint64), 1, 1)


@pytest.fixture
def compiler(monkeypatch, tmp_path):
    """Each run takes the next of these outcomes."""
    outcomes = []
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(
        wasm, "run_apart", lambda module: subprocess.CompletedProcess(module, *outcomes.pop(0))
    )
    return outcomes


def test_only_a_whole_module_is_kept_and_it_is_compiled_once(compiler):
    compiler += [(1, b"half", b"Traceback\nMemoryError\n"), (0, b"whole", b"")]
    with pytest.raises(BotError, match="MemoryError"):
        wasm.webassembly()
    assert wasm.webassembly() == wasm.webassembly() == b"whole"


def test_the_module_is_made_where_nothing_can_be_cached(compiler, tmp_path):
    (tmp_path / "cache").touch()
    compiler.append((0, b"whole", b""))
    assert wasm.webassembly() == b"whole"


def test_without_numba_there_is_no_module(monkeypatch):
    monkeypatch.setattr(wasm, "find_spec", lambda name: None)
    with pytest.raises(BotError, match="need Numba"):
        wasm.webassembly()


def test_a_module_that_needs_a_c_library_is_refused():
    imports = b"\x01\x03env\x03exp\x00\x00"
    with pytest.raises(RuntimeError, match="imports exp"):
        object_file.finished(b"\0asm\1\0\0\0\x02" + bytes([len(imports)]) + imports)
