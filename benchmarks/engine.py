"""Moves a second in the plain engine, on one core.

python benchmarks/engine.py [--json]
"""

from __future__ import annotations

import json
import random
import sys
import time
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import barbu
from barbu.rules.loading import PRESET_IDS

EXAMPLES = Path(__file__).parents[1] / "examples/rules"
ROUNDS = 15
ROUND_SECONDS = 0.1


def speeds(rule_sets: Iterable[barbu.Rules], *, with_views: bool) -> list[int]:
    """Whole random games, dealing and the choice of move included. The median of short rounds,
    which the rule sets take in turn so that a noisy moment hits them alike."""
    rng, seeds = random.Random(0), count()
    samples: dict[barbu.Rules, list[float]] = {rules: [] for rules in rule_sets}
    for _ in range(ROUNDS):
        for rules, rates in samples.items():
            moves, start = 0, time.process_time()
            while time.process_time() - start < ROUND_SECONDS:
                game = barbu.Game.new(rules, seed=next(seeds))
                while not game.is_over:
                    legal = game.view(game.turn).legal_moves if with_views else game.legal_moves
                    game = game.play(rng.choice(legal))
                    moves += 1
            rates.append(moves / (time.process_time() - start))
    return [round(sorted(rates)[ROUNDS // 2]) for rates in samples.values()]


def late_over_early() -> float:
    """The cost of a move in the last five deals of forty, over that in the first five."""
    rng = random.Random(0)
    seconds, moves = [0.0] * 8, [0] * 8
    for seed in range(200):
        game = barbu.Game.new("dujardin-choice", 5, seed)
        while not game.is_over:
            eighth, move = len(game.finished_deals) // 5, rng.choice(game.legal_moves)
            start = time.perf_counter()
            game = game.play(move)
            seconds[eighth] += time.perf_counter() - start
            moves[eighth] += 1
    return round((seconds[-1] / moves[-1]) / (seconds[0] / moves[0]), 2)


def main() -> None:
    rule_sets = {name: barbu.load_rules(name) for name in PRESET_IDS}
    rule_sets |= {path.name: barbu.load_rules(path) for path in sorted(EXAMPLES.glob("*.toml"))}
    figures = {
        name: dict(zip(rule_sets, speeds(rule_sets.values(), with_views=with_views), strict=True))
        for name, with_views in (("moves_per_second", False), ("with_a_view_each_move", True))
    }
    report = figures | {"late_move_over_early_move": late_over_early()}
    print(json.dumps(report, indent=None if "--json" in sys.argv else 2))


if __name__ == "__main__":
    main()
