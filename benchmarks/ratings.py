"""Whether a club's rating puts the bot levels in order, from whole games that they really play.

python benchmarks/ratings.py [--games 200] [--rules dujardin]
"""

from __future__ import annotations

import argparse
import json
import random
from collections.abc import Sequence

import barbu
from barbu.bots.levels import LEVELS
from barbu.bots.match import play_out, seat_bots
from barbu.features.clubs.model import standings
from barbu.features.clubs.model.results import Result, places_of

_SEASONS = 200


def play(rules: str, seed: int) -> Result:
    levels = random.Random(seed).sample(list(LEVELS), 4)
    game = play_out(barbu.Game.new(rules, 4, seed), seat_bots(levels, seed))
    places = places_of([game.rules.sign * total for total in game.totals])
    return {
        "at": seed,
        "members": levels,
        "totals": game.totals,
        "places": places,
        "contracts": {},
        "names": {},
    }


def ratings_after(results: Sequence[Result]) -> list[int]:
    records = standings.after(standings.NO_GAMES, results)["records"]
    return [records[level]["form"]["rating"] for level in LEVELS]


def share_in_order(results: Sequence[Result], games: int) -> float:
    """Of seasons of so many games, each drawn from those that were played."""
    lots = random.Random(games)
    seasons = (ratings_after(lots.sample(results, games)) for _ in range(_SEASONS))
    return sum(ratings == sorted(ratings) for ratings in seasons) / _SEASONS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rules", default="dujardin")
    options = parser.parse_args()
    results = [play(options.rules, seed) for seed in range(options.games)]
    lengths = [games for games in (10, 25, 50, 100, 200) if games <= options.games]
    report = {
        "ratings": dict(zip(LEVELS, ratings_after(results), strict=True)),
        "seasons_in_order": {games: share_in_order(results, games) for games in lengths},
    }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
