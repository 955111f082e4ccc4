"""Whether the figure for a game's quality puts the bot levels in order.

python benchmarks/coach/quality.py [--marks 20] [--games 10] [--short] [--keep FILE] [--json]

Each level plays games by the presets in turn, against `casual` and `strong` in turn. The first
`--marks` games give the marks, and `--games` others test them. `--keep` saves the reviews.
"""

from __future__ import annotations

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import barbu
from barbu.bots.match import play_out, seat_bots
from barbu.coach.quality import MARKS, game_quality
from barbu.coach.review import review_game
from barbu.rules.length import short_game

PRESETS = ("hungarian", "classic", "dujardin")
RIVALS = ("casual", "strong")
SEAT = 0
RESAMPLES = 2000


def reviewed(level: str, seed: int, short: bool) -> dict[str, Any]:
    preset, rivals = PRESETS[seed % len(PRESETS)], RIVALS[seed % len(RIVALS)]
    setup = barbu.Game.new(preset, 4).deal.terms.setup
    rules = short_game(setup) if short else setup.rules
    game = play_out(barbu.Game.new(rules, 4, seed), seat_bots([level, *[rivals] * 3], seed))
    deals = game.finished_deals
    return {
        "level": level,
        "seed": seed,
        "short": short,
        "preset": preset,
        "contracts": [deal.contract for deal in deals],
        "reviews": list(review_game(deals, SEAT, game.players)),
    }


def games(count: int, short: bool, keep: Path | None) -> Iterator[dict[str, Any]]:
    lines = keep.read_text().splitlines() if keep and keep.exists() else []
    kept = {(g["level"], g["seed"]): g for g in map(json.loads, lines) if g["short"] == short}
    for seed in range(count):
        for level in MARKS:
            game = kept.get((level, seed)) or reviewed(level, seed, short)
            if keep and (level, seed) not in kept:
                with keep.open("a") as file:
                    print(json.dumps(game), file=file)
            yield game


def figure(game: dict[str, Any]) -> int:
    quality = game_quality([each for review in game["reviews"] for each in review["decisions"]])
    assert quality is not None
    return quality


def measure(marks: int, count: int, short: bool, keep: Path | None) -> dict[str, Any]:
    played, figures = list(games(marks + count, short, keep)), {}
    tests = {}
    for level in MARKS:
        own = [game for game in played if game["level"] == level]
        tests[level] = [figure(game) for game in own[marks:]]
        figures[level] = {
            "shipped_mark": MARKS[level],
            "mark": round(fmean(map(figure, own[:marks]))),
            "test": round(fmean(tests[level])),
            "deviation_of_a_game": round(stdev(tests[level])),
            **{
                preset: round(fmean(figure(game) for game in own if game["preset"] == preset))
                for preset in PRESETS
            },
        }
    lots = random.Random(0)
    drawn = [
        [fmean(lots.choices(each, k=count)) for each in tests.values()] for _ in range(RESAMPLES)
    ]
    means = [fmean(each) for each in tests.values()]
    return figures | {
        "order": {
            "is_right": means == sorted(means),
            "right_in_resamples": fmean(each == sorted(each) for each in drawn),
        }
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--marks", type=int, default=20)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--short", action="store_true", help="games of at most 8 deals")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = measure(options.marks, options.games, options.short, options.keep)
    lines = (f"{name:8} {values}" for name, values in figures.items())
    print(json.dumps(figures, indent=2) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
