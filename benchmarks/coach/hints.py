"""How many hints give a cause, and which.

python benchmarks/coach/hints.py [--hints 400] [--seed 0] [--show LANGUAGE] [--json]

Decisions with a choice are drawn evenly from games of every preset, among `casual` and `strong`.
"""

from __future__ import annotations

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import Any

import barbu
from barbu.bots.match import play_out, seat_bots
from barbu.coach.analysis import hint
from barbu.engine.deal import positions
from barbu.locales import Message, Translator
from barbu.rules.loading import PRESET_IDS

NAMES = ["Anna", "Béla", "Cili", "Dani"]
# These say which move is ahead, or that none is, but not why.
NO_CAUSE = {"idea.no_cause", "idea.level"}


def views_of(game: barbu.Game) -> Iterator[barbu.View]:
    for number, deal in enumerate(game.finished_deals):
        for each in islice(positions(deal), len(deal.history)):
            earlier = tuple(past.view(each.turn) for past in game.finished_deals[:number])
            yield replace(each.view(each.turn), earlier_deals=earlier)


def decisions(count: int, seed: int) -> list[barbu.View]:
    lots, views = random.Random(seed), []
    for rules in PRESET_IDS:
        share = count // len(PRESET_IDS)
        found: list[barbu.View] = []
        while len(found) < 4 * share:
            bots = seat_bots(["strong", *["casual"] * 3], lots.getrandbits(32))
            game = play_out(barbu.Game.new(rules, 4, lots.getrandbits(32)), bots)
            found += [view for view in views_of(game) if len(view.legal_moves) > 1]
        views += lots.sample(found, share)
    return views


def measure(count: int, seed: int, language: str | None) -> dict[str, Any]:
    codes, principles, seconds = Counter[str](), Counter[str](), []
    for view in decisions(count, seed):
        began = time.process_time()
        advice = hint(view, NAMES)
        seconds.append(time.process_time() - began)
        codes[advice["idea"]["code"]] += 1
        principles[advice["principle"] or "none"] += 1
        if language:
            say = Translator(language).say
            options = " ".join(f"{each['move']}:{each['cost']:g}" for each in advice["options"])
            print(view.contract, *view.hand, "|", *view.trick, "|", options)
            print("   ", say(Message(**advice["idea"])), "/", say(Message(**advice["reason"])))
    return {
        "hints": codes.total(),
        "share_without_a_cause": sum(codes[code] for code in NO_CAUSE) / codes.total(),
        "cpu_ms": 1000 * fmean(seconds),
        "longest_cpu_ms": 1000 * max(seconds),
        **dict(codes.most_common()),
        **{f"principle.{name}": times for name, times in principles.most_common()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hints", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", help="print each hint in this language")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = measure(options.hints, options.seed, options.show)
    lines = (f"{name:40} {round(value, 3)}" for name, value in figures.items())
    print(json.dumps(figures, indent=2) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
