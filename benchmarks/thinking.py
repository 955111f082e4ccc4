"""How long the bots think, over whole games against `casual`, once the kernel is loaded.

python benchmarks/thinking.py [--json]
"""

from __future__ import annotations

import json
import sys
import time
from statistics import fmean

import barbu
from barbu.bots.levels import Bot
from barbu.rules.caching import DERIVED
from barbu.rules.loading import PRESET_IDS

GAMES = 2  # of each preset


def timed(bot: Bot, view: barbu.View, times: list[tuple[float, bool]]) -> str:
    start = time.perf_counter()
    move = bot.choose(view)
    times.append((1000 * (time.perf_counter() - start), len(view.legal_moves) > 1))
    return move


def figures_of(times: list[tuple[float, bool]]) -> dict[str, float]:
    return {
        "mean_ms": round(fmean(ms for ms, _ in times), 2),
        "mean_ms_with_a_choice": round(fmean(ms for ms, had_choice in times if had_choice), 2),
        "longest_ms": round(max(times)[0]),
    }


def thinking_times(level: str) -> dict[str, float]:
    bot, casual = barbu.bots.make(level, seed=1), barbu.bots.make("casual")
    DERIVED.clear()  # so that each level pays for the first look at a rule set
    own: list[tuple[float, bool]] = []
    for rules in PRESET_IDS:
        for seed in range(GAMES):
            game = barbu.Game.new(rules, seed=seed)
            while not game.is_over:
                view = game.view(game.turn)
                game = game.play(timed(bot, view, own) if view.seat == 0 else casual.choose(view))
    return figures_of(own)


if __name__ == "__main__":
    figures = {level: thinking_times(level) for level in ("strong", "expert")}
    print(json.dumps(figures, indent=None if "--json" in sys.argv else 2))
