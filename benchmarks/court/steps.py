"""How far apart the members of the court are, with four players.

python benchmarks/court/steps.py [MEMBER ...] [--deals N] [--games N] [--rules R] [--seed S]

`--deals` gives each one's mean edge over the yardstick in the eleven trick contracts, and `--games`
its edge in whole games against three of the member below.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import barbu
from barbu.bots.arena import WHOLE_GAMES, Estimate, Match, mean_edge, run_match
from barbu.bots.court.members import COURT
from barbu.rules.setup import set_up

YARDSTICK = f"{Path(__file__).parents[1] / 'yardstick.py'}:Yardstick"


def over_the_yardstick(member: str, deals: int, seed: int) -> Estimate:
    results = []
    for name in ("hungarian", "dujardin"):
        setup = set_up(barbu.load_rules(name), 4)
        results += run_match(Match(setup, member, YARDSTICK, seed), list(setup.values), deals, 1)
    return mean_edge(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("members", nargs="*", default=list(COURT))
    parser.add_argument("--deals", type=int, default=0)
    parser.add_argument("--games", type=int, default=0)
    parser.add_argument("--rules", default="hungarian")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    setup = set_up(barbu.load_rules(options.rules), 4)
    below = dict(zip(list(COURT)[1:], COURT, strict=False))
    for member in options.members:
        line = f"{member:8}"
        if options.deals:
            mean, error = over_the_yardstick(member, options.deals, options.seed)
            line += f" over the yardstick {mean:5.1f} ± {error or 0:.1f}"
        if options.games and member in below:
            match = Match(setup, member, below[member], options.seed)
            (result,) = run_match(match, [WHOLE_GAMES], options.games, 1)
            (mean, error), wins = result.edge, result.win_rate
            assert wins
            line += f" over {below[member]} {mean:5.1f} ± {error or 0:.1f}, wins {wins.mean:.0f}%"
        print(line, flush=True)


if __name__ == "__main__":
    main()
