"""The global state, and Gymnasium's registry."""

import importlib
import random
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from pettingzoo.utils import TerminateIllegalWrapper, turn_based_aec_to_parallel

import barbu.rl
from barbu.rules.cards import CARDS

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    state_test = importlib.import_module("pettingzoo.test.state_test").state_test


def test_it_passes_pettingzoos_state_test():
    """That test ignores the mask, so it needs the wrapper that PettingZoo's card games have."""
    env = TerminateIllegalWrapper(barbu.rl.env("classic"), illegal_reward=-1)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*Illegal move")
        state_test(env, turn_based_aec_to_parallel(barbu.rl.env("classic")))


@pytest.mark.parametrize(
    ("rules", "players", "contract"), [("dujardin", 5, None), ("classic", 4, "domino")]
)
def test_a_state_is_every_hand_and_what_is_public(rules, players, contract):
    env, lots = barbu.rl.env(rules, players, contract=contract), random.Random(0)
    env.reset(seed=1)
    for agent in env.agent_iter():
        state = env.state()
        assert env.state_space.contains(state)
        parts, seen = env.split_state(state), env.split(env.observe("player_0")["observation"])
        hands = [{list(CARDS)[n] for n in row.nonzero()[0]} for row in parts.pop("hands")]
        assert hands == [set(env.view(each).hand) for each in env.possible_agents]
        assert set(seen) - set(parts) == {"hand", "unseen"}
        assert all(np.array_equal(parts[name], seen[name]) for name in parts)
        moves = env.view(agent).legal_moves
        env.step(env.action_of(lots.choice(moves)) if moves else None)


def test_gymnasium_makes_it_by_its_id():
    options = {"rules": "hungarian", "contract": "no_hearts", "against": "random"}
    made, direct = gymnasium.make("Barbu-v0", **options), barbu.rl.gym_env(**options)
    first, second = (env.reset(seed=1)[0]["observation"] for env in (made, direct))
    assert np.array_equal(first, second)
    assert len(gymnasium.make_vec("Barbu-v0", 2).reset(seed=1)[0]["observation"]) == 2
    for script in (
        "import barbu.rl, gymnasium; gymnasium.spec",
        "import gymnasium; gymnasium.make",
    ):
        name = "Barbu-v0" if "barbu" in script else "barbu.rl:Barbu-v0"
        subprocess.run([sys.executable, "-c", f"{script}({name!r})"], check=True)
