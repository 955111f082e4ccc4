"""How long the bots think, over whole games against `casual`, once the kernel is loaded.

python benchmarks/thinking.py [--json]
"""

from __future__ import annotations

import json
import statistics
import sys
import time

import barbu
from barbu.bots.search.prospects import declarers_gains, outcomes
from barbu.rules.loading import PRESET_IDS

GAMES = 2  # of each preset


def thinking_times(level: str) -> dict[str, float]:
    for table in (outcomes, declarers_gains):
        table.cache_clear()  # so that each level pays for the first look at a rule set
    bot, casual = barbu.bots.make(level, seed=1), barbu.bots.make("casual")
    every, choices = [], []
    for rules in PRESET_IDS:
        for seed in range(GAMES):
            game = barbu.Game.new(rules, seed=seed)
            while not game.is_over:
                view, start = game.view(game.turn), time.perf_counter()
                move = (bot if view.seat == 0 else casual).choose(view)
                if view.seat == 0:
                    every.append(1000 * (time.perf_counter() - start))
                    choices += every[-1:] if len(view.legal_moves) > 1 else []
                game = game.play(move)
    return {
        "mean_ms": round(statistics.fmean(every), 2),
        "mean_ms_with_a_choice": round(statistics.fmean(choices), 2),
        "longest_ms": round(max(every)),
    }


if __name__ == "__main__":
    figures = {level: thinking_times(level) for level in ("strong", "expert")}
    print(json.dumps(figures, indent=None if "--json" in sys.argv else 2))
