import copy
import pickle
import random
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

import barbu
from barbu.engine.moves import kind_of
from barbu.rules.loading import PRESET_IDS
from support.strategies import examples, rule_sets

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # of PettingZoo's own imports
    from pettingzoo.test import api_test, seed_test

EXAMPLE = Path(__file__).parents[2] / "examples/rules/chez-mamie.toml"


def started(*arguments, seed=0, **options):
    env = barbu.rl.env(*arguments, **options)
    env.reset(seed=seed)
    return env


def finish(env, seed=0):
    """Plays at random, and returns what each agent was paid."""
    lots, returns = random.Random(seed), dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        returns[agent] += reward
        env.step(None if terminated else lots.choice(observation["action_mask"].nonzero()[0]))
    return tuple(returns.values())


def check_with_pettingzoo(rules, cycles, **options):
    api_test(started(rules, **options), num_cycles=cycles)
    seed_test(lambda: barbu.rl.env(rules, **options), num_cycles=cycles // 4)


@pytest.mark.parametrize("name", PRESET_IDS)
def test_pettingzoo_accepts_each_preset(name):
    check_with_pettingzoo(name, cycles=120)


@pytest.mark.parametrize("contract", barbu.load_rules("classic").play)
def test_pettingzoo_accepts_one_contract(contract):
    check_with_pettingzoo("classic", cycles=40, contract=contract)


@examples(10)
@given(rule_sets())
def test_pettingzoo_accepts_random_rules(rules):
    check_with_pettingzoo(rules, cycles=60)


@pytest.mark.parametrize("rules", [EXAMPLE, str(EXAMPLE), barbu.load_rules(EXAMPLE)])
def test_rules_are_a_path_or_loaded(rules):
    env = started(rules=rules, players=5)
    assert env.agents == ["player_0", "player_1", "player_2", "player_3", "player_4"]
    assert env.position.rules.title() == "Chez Mamie"


def test_the_mask_is_the_legal_moves_of_every_kind():
    env, lots, kinds = started("classic"), random.Random(0), set()
    for _ in range(7 * 60):
        actions = env.last()[0]["action_mask"].nonzero()[0]
        moves = [env.move_of(action) for action in actions]
        assert sorted(moves) == sorted(env.position.legal_moves)
        assert [env.action_of(move) for move in moves] == list(actions)
        waiting = env.agents[env.position.turn - 1]
        assert not env.observe(waiting)["action_mask"].any()
        kinds |= set(map(kind_of, moves))
        env.step(lots.choice(actions))
    assert kinds == {"card", "pass", "contract", "rank", "trumps", "double"}


def test_actions_are_numbered_as_documented():
    env = barbu.rl.env("classic")
    moves = {0: "2S", 12: "AS", 13: "2H", 51: "AC", 52: "pass", 53: "rank:2", 65: "rank:A"}
    moves |= {66: "trumps:S", 69: "trumps:C", 70: "contract:no_tricks", 76: "contract:domino"}
    moves |= {77: "double:3", 78: "double:0", 79: "double:0,3", 83: "double:0,1,3"}
    assert {action: env.move_of(action, seat=2) for action in moves} == moves
    assert env.action_space("player_2").n == 84


@pytest.mark.parametrize(("name", "sign"), [("dujardin", 1), ("hungarian", -1)])
def test_rewards_add_up_to_the_totals_and_the_winner_has_most(name, sign):
    env = started(name)
    returns = finish(env)
    assert returns == tuple(sign * total for total in env.position.totals)
    assert returns.index(max(returns)) == env.position.winners[0]


def test_one_contract_is_one_deal_and_pays_its_doubles():
    env = started("classic", contract="no_queens")
    assert finish(env) == env.position.scores
    assert env.position.contract == "no_queens"
    assert env.position.terms.doubles


def test_taking_the_king_costs_where_the_lowest_total_wins():
    assert sorted(finish(started("hungarian", contract="no_king_of_hearts"))) == [-50, 0, 0, 0]


def test_a_seed_deals_as_in_a_game_and_fixes_the_episodes_after_it():
    def episodes(seed):
        env = started("hungarian", seed=seed)
        first = env.position
        env.reset()
        return first, env.position

    first, second = episodes(7)
    assert first == barbu.Game.new("hungarian", seed=7) != second
    assert episodes(np.int64(7)) == (first, second)
    assert episodes(8)[1] != second
    assert episodes(None)[0] != episodes(None)[0]


def test_every_seat_gets_to_declare_a_single_contract():
    env, declarers = started(contract="salad"), set()
    for _ in range(30):
        env.reset()
        declarers.add(env.position.declarer)
    assert declarers == {0, 1, 2, 3}


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env = started(contract="salad")
    for _ in range(6):
        env.step(env.last()[0]["action_mask"].argmax())
    twin = clone(env)
    assert np.array_equal(twin.last()[0]["observation"], env.last()[0]["observation"])
    assert finish(twin) == finish(env)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (52, "a card must be played now"),
        (0, "does not hold the two of spades"),
        (-1, "action: -1 is not between 0 and 76"),
        (77, "action: 77 is not between 0 and 76"),
        (None, "expected a whole number"),
        (1.0, "expected a whole number"),
        ("KH", "expected a whole number"),
    ],
)
def test_a_wrong_action_is_refused_and_changes_nothing(action, cause):
    env = started()
    before = env.position, env.agent_selection
    with pytest.raises(barbu.IllegalMove, match=cause):
        env.step(action)
    assert (env.position, env.agent_selection) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "clasic"}, "did you mean “classic”"),
        ({"rules": "classic", "players": 5}, "5"),
        ({"contract": "salat"}, "did you mean “salad”"),
        ({"rules": EXAMPLE, "contract": "no_hearts"}, "do not play a contract"),
        ({"render_mode": "rgb_array"}, "use ansi or human"),
    ],
)
def test_wrong_options_are_refused_at_once(options, cause):
    with pytest.raises(barbu.BarbuError, match=cause):
        barbu.rl.env(**options)


def test_a_move_without_a_number_is_refused():
    with pytest.raises(barbu.IllegalMove, match="double:1"):
        started().action_of("double:1")


def test_steps_outside_an_episode_are_refused():
    env = barbu.rl.env(contract="salad")
    for too_soon in (env.last, lambda: env.step(0), lambda: env.observe("player_0")):
        with pytest.raises(AttributeError, match=r"before reset\(\)"):
            too_soon()
    env.reset(seed=0)
    finish(env)
    with pytest.raises(barbu.IllegalMove, match="over"):
        env.step(None)


def test_the_table_is_rendered_as_text(capsys):
    env = started(render_mode="ansi")
    assert env.render() == str(env.position)
    assert capsys.readouterr().out == ""
    shown = started(render_mode="human")
    assert capsys.readouterr().out.strip() == str(shown.position)
    with pytest.warns(UserWarning, match="render_mode"):
        assert started().render() is None


def test_without_the_extra_the_error_names_it():
    script = "import sys; sys.modules['gymnasium'] = None; from barbu import *; rl.env()"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr.splitlines()[-1].startswith(
        "ModuleNotFoundError: barbu.rl needs the rl extra"
    )
