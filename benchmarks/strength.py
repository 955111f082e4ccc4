"""A bot's edge in the eleven trick contracts of the Hungarian and French games, four players.

python benchmarks/strength.py BOT [--against BOT] [--deals N] [--seed S] [--json]
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import barbu
from barbu.bots.arena import Match, mean_edge, run_match
from barbu.rules.setup import set_up

YARDSTICK = f"{Path(__file__).with_name('yardstick.py')}:Yardstick"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot")
    parser.add_argument("--against", default=YARDSTICK)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    results = {}
    for name in ("hungarian", "dujardin"):
        setup = set_up(barbu.load_rules(name), 4)
        match = Match(setup, options.bot, options.against, options.seed)
        for result in run_match(match, list(setup.values), options.deals):
            results[f"{name} {result.contract}"] = result
    edges = {name: result.edge for name, result in results.items()}
    edges["mean"] = mean_edge(list(results.values()))
    if options.json:
        print(json.dumps({name: edge._asdict() for name, edge in edges.items()}))
    else:
        print(
            "\n".join(
                f"{name:28} {mean:5.1f} ± {error or 0:.1f}" for name, (mean, error) in edges.items()
            )
        )


if __name__ == "__main__":
    main()
