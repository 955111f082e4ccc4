"""Steps a second in `barbu.rl`, beside PettingZoo's Texas hold'em in the same run, on one core.

python benchmarks/rl.py [--json]    (needs the benchmarks extra)
"""

from __future__ import annotations

import json
import random
import statistics
import sys
import time
from importlib.metadata import version
from typing import Any

from pettingzoo import AECEnv

import barbu
from barbu.rules.loading import PRESET_IDS

ROUNDS = 15
ROUND_SECONDS = 0.1
PEER = "texas_holdem"
BARE_PEER = "texas_holdem, without its wrappers"

Env = AECEnv[Any, Any, Any]


def environments() -> dict[str, Env]:
    try:
        from pettingzoo.classic.rlcard_envs import texas_holdem
    except ImportError as error:
        sys.exit(f'{error}; install the peers with: pip install ".[benchmarks]"')
    peers: Any = texas_holdem  # it has no annotations
    return {
        PEER: peers.env(),
        BARE_PEER: peers.raw_env(),
        **{name: barbu.rl.env(name) for name in PRESET_IDS},
        "classic, no_hearts only": barbu.rl.env("classic", contract="no_hearts"),
        "classic, domino only": barbu.rl.env("classic", contract="domino"),
    }


def rate(env: Env, rng: random.Random) -> float:
    """Whole episodes of random legal actions, with their resets and an observation at each step.

    Hold'em's episodes are short, so the steps that retire an agent count, which favours it.
    """
    steps, start = 0, time.process_time()
    while time.process_time() - start < ROUND_SECONDS:
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            assert observation is not None
            is_done = terminated or truncated
            env.step(None if is_done else rng.choice(observation["action_mask"].nonzero()[0]))
            steps += 1
    return steps / (time.process_time() - start)


def main() -> None:
    envs, rng = environments(), random.Random(0)
    rates: dict[str, list[float]] = {name: [] for name in envs}
    for env in envs.values():
        env.reset(seed=0)
    # In turn, so that a noisy moment hits them alike.
    for _ in range(ROUNDS):
        for name, env in envs.items():
            rates[name].append(rate(env, rng))
    speeds = {name: statistics.median(samples) for name, samples in rates.items()}

    def over(peer: str) -> dict[str, float]:
        own = [name for name in speeds if name not in (PEER, BARE_PEER)]
        return {name: round(speeds[name] / speeds[peer], 2) for name in own}

    report = {
        "versions": {name: version(name) for name in ("pettingzoo", "rlcard")},
        "steps_per_second": {name: round(speed) for name, speed in speeds.items()},
        "over_texas_holdem": over(PEER),
        "over_texas_holdem_without_wrappers": over(BARE_PEER),
    }
    print(json.dumps(report, indent=None if "--json" in sys.argv else 2))


if __name__ == "__main__":
    main()
