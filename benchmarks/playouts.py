"""Random 52-card playouts a second in the kernel, beside OpenSpiel's C++ Hearts in the same run.

pip install -e ".[benchmarks]"; python benchmarks/playouts.py [--json]
"""

from __future__ import annotations

import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import barbu
from barbu.kernel.encoding import encode_rules, encode_state
from barbu.kernel.knowledge import knowledge_of
from barbu.kernel.rollouts import random_playouts
from barbu.kernel.sampler import sample_hands

ROUNDS = 9
ROLLOUTS = 1000  # from each deal, on both sides
KERNEL_DEALS = 400
OPEN_SPIEL_DEALS = 20

Batch = Callable[[], int]  # runs some playouts, and says how many


def kernel_batch() -> Batch:
    """Hungarian salad: every trick scores, so all 52 cards are played."""
    view = barbu.Game.new("hungarian", seed=1).play("contract:salad").view(None)
    position = encode_rules(view.terms), encode_state(view.terms, view.phase)
    hands = sample_hands(*knowledge_of(view), KERNEL_DEALS, 1)

    def run() -> int:
        points = random_playouts(*position, hands, ROLLOUTS, 1).sum()
        return int(points) // view.terms.setup.total("salad")

    return run


def open_spiel_batch() -> Batch | None:
    try:
        import pyspiel
    except ImportError:
        print("open_spiel is not installed, so there is nothing to compare with", file=sys.stderr)
        return None
    game, rng, states = pyspiel.load_game("hearts", {"pass_cards": False}), random.Random(1), []
    for _ in range(OPEN_SPIEL_DEALS):
        states.append(state := game.new_initial_state())
        while state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)  # one simulation

    def run() -> int:
        for state in states:
            bot.mcts_search(state)
        return len(states) * ROLLOUTS

    return run


def main() -> None:
    kernel = kernel_batch()
    with ThreadPoolExecutor(2) as pool:
        batches = {
            "playouts_per_second": kernel,
            "two_threads_per_second": lambda: sum(pool.map(lambda _: kernel(), range(2))),
            "open_spiel_per_second": open_spiel_batch(),
        }
        kernel()
        rates: dict[str, list[float]] = {}
        for _ in range(ROUNDS):
            for name, batch in batches.items():
                if batch:
                    start = time.perf_counter()
                    rates.setdefault(name, []).append(batch() / (time.perf_counter() - start))
    figures: dict[str, float] = {name: round(statistics.median(own)) for name, own in rates.items()}
    alone = figures["playouts_per_second"]
    figures["two_thread_speedup"] = round(figures["two_threads_per_second"] / alone, 2)
    if "open_spiel_per_second" in figures:
        figures["times_open_spiel"] = round(alone / figures["open_spiel_per_second"], 1)
    print(json.dumps(figures, indent=None if "--json" in sys.argv else 2))


if __name__ == "__main__":
    main()
