"""How often somebody may lay their cards down, and how many moves that spares.

python benchmarks/claims.py [--games 10] [--bot casual]
"""

from __future__ import annotations

import argparse
import json
from collections import Counter

import barbu
from barbu.engine.claims import claim_of
from barbu.engine.deal import positions
from barbu.rules.loading import PRESET_IDS


def count(rules: str, level: str, games: int) -> dict[str, Counter[str]]:
    """Plays each deal to its end, and notes the first position that had a claim."""
    by_kind: dict[str, Counter[str]] = {"tricks": Counter(), "layout": Counter()}
    for seed in range(games):
        game, bot = barbu.Game.new(rules, seed=seed), barbu.bots.make(level, seed)
        while not game.is_over:
            game = game.play(bot.choose(game.view(game.turn)))
        for deal in game.finished_deals:
            counts = by_kind[deal.phase.name]
            counts["deals"] += 1
            for position in positions(deal):
                if claim := claim_of(position.view(position.turn)):
                    counts[claim] += 1
                    counts["spared"] += len(deal.history) - len(position.history)
                    break
    return by_kind


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="of each preset")
    parser.add_argument("--bot", default="casual")
    options = parser.parse_args()
    for rules in PRESET_IDS:
        for kind, counts in count(rules, options.bot, options.games).items():
            claims = counts["must"] + counts["can"]
            figures = {
                "rules": rules,
                "kind": kind,
                "deals": counts["deals"],
                "percent": round(100 * claims / counts["deals"]),
                "percent_by_choice": round(100 * counts["can"] / counts["deals"]),
                "moves_spared": round(counts["spared"] / max(claims, 1), 1),
            }
            print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
