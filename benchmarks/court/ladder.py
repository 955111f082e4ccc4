"""The share of games that simulated newcomers win against the opponents that Barbu chooses.

python benchmarks/court/ladder.py [PLAYER ...] [--rules R] [--careers N] [--games N] [--seed S]

Each career is a new player, and every game is really played. With four players, 25% is even.
"""

from __future__ import annotations

import argparse
import math
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, stdev

import barbu
from barbu.bots.court.members import COURT
from barbu.bots.match import play_out, seat_bots
from barbu.features.progress.model.ladder import nearest_first
from barbu.features.progress.model.results import Rival, rivals_of

YARDSTICK = f"{Path(__file__).parents[1] / 'yardstick.py'}:Yardstick"
SPAN = 5  # games that are reported together


def career(player: str, rules: str, seeds: range) -> Iterator[tuple[float, float]]:
    """Gives, for each game, the player's share of the win and the opponents' mean strength."""
    results: list[list[Rival]] = []
    for seed in seeds:
        bots = sorted(nearest_first(results)[:3], key=list(COURT).index)
        game = play_out(barbu.Game.new(rules, 4, seed), seat_bots([player, *bots], seed))
        results.append(rivals_of(game, 0, [None, *bots]))
        yield (0 in game.winners) / len(game.winners), fmean(map(list(COURT).index, bots)) + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=["gentle", YARDSTICK, "strong"])
    parser.add_argument("--rules", default="dujardin")
    parser.add_argument("--careers", type=int, default=40)
    parser.add_argument("--games", type=int, default=15)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    games, first = options.games, options.seed * 1_000_000
    for player in options.players:
        starts = range(first, first + options.careers * games, games)
        careers = [list(career(player, options.rules, range(n, n + games))) for n in starts]
        print(player.rpartition(":")[2])
        for start, end in [(0, 1), *((n, n + SPAN) for n in range(0, games, SPAN))]:
            wins = [fmean(win for win, _ in each[start:end]) for each in careers]
            met = fmean(step for each in careers for _, step in each[start:end])
            error = stdev(wins) / math.sqrt(len(wins))
            said = f"wins {fmean(wins):.0%} ± {100 * error:.0f}, against strength {met:.1f}"
            print(f"  games {start + 1} to {end}: {said}", flush=True)


if __name__ == "__main__":
    main()
