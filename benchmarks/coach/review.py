"""How fast and how steady a review is.

python benchmarks/coach/review.py [--games 3] [--rules hungarian] [--json]

The reviewed seat is played by `casual`, which makes a person's share of mistakes, against `strong`.
"""

from __future__ import annotations

import argparse
import json
import resource
import time
from statistics import fmean
from typing import Any

import barbu
from barbu.bots.match import play_out, seat_bots
from barbu.coach.review import review_game

SEAT = 0


def mistakes_in(game: barbu.Game, seed: int) -> tuple[set[tuple[int, int]], int, float]:
    began, found, count = time.process_time(), set(), 0
    for number, review in enumerate(review_game(game.finished_deals, SEAT, game.players, seed)):
        decisions = review["decisions"]
        found |= {(number, each["index"]) for each in decisions if each["is_mistake"]}
        count += len(decisions)
    return found, count, time.process_time() - began


def measure(rules: str, games: int) -> dict[str, Any]:
    seconds, agreed, called, decisions = [], 0, 0, 0
    for seed in range(games):
        bots = seat_bots(["casual", *["strong"] * 3], seed)
        game = play_out(barbu.Game.new(rules, 4, seed), bots)
        (first, count, one), (second, _, other) = (mistakes_in(game, n) for n in (1, 2))
        seconds += [one, other]
        agreed, called = agreed + 2 * len(first & second), called + len(first) + len(second)
        decisions += count
    return {
        "deals": len(game.finished_deals),
        "decisions_a_game": decisions / games,
        "mistakes_a_game": called / 2 / games,
        "seconds_a_review": fmean(seconds),
        "longest_review": max(seconds),
        "mistakes_that_the_other_seed_confirms": agreed / called,
        "agreed_of_all_that_either_calls": agreed / 2 / (called - agreed / 2),
        "peak_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--rules", default="hungarian")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = measure(options.rules, options.games)
    lines = (f"{name:40} {round(value, 3)}" for name, value in figures.items())
    print(json.dumps(figures, indent=2) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
