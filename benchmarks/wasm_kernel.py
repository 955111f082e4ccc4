"""The WebAssembly kernel beside the native one, and whole decisions in Pyodide.

python benchmarks/wasm_kernel.py [--node] [--rollouts] [--json]

It runs in Chromium, or with --node in Node. --rollouts leaves the decisions out.
"""

from __future__ import annotations

import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import barbu
from barbu.bots.search.prospects import declarers_gains, outcomes
from barbu.bots.search.worlds import Worlds
from barbu.coach.analysis import hint
from barbu.engine.deal import begin_deal
from barbu.engine.view import View
from barbu.rules.loading import PRESET_IDS

ROUNDS = 25  # each side's quickest counts: other work on the machine only ever adds time
ROLLOUTS = 200  # few, so that some rounds are not interrupted
CHOICES_TO_A_HINT = 8
NAMES = ("A", "B", "C", "D", "E", "F")


@cache
def opening(rules: str, contract: str) -> View:
    first = barbu.Game.new(rules, seed=1).deal
    deal = begin_deal(first.terms.with_contract(first.rules.contract(contract)), first.dealt)
    casual = barbu.bots.make("casual")
    while deal.phase.name not in ("tricks", "layout"):
        deal = deal.play(casual.choose(deal.view(deal.turn)))
    return deal.view(deal.turn)


def rollout_seconds(rules: str, contract: str) -> float:
    """As the bots play them: one seat by the network, and the others in any style."""
    worlds = Worlds(opening(rules, contract), 1)
    sample = worlds.sample(ROLLOUTS)
    start = time.perf_counter()
    worlds.under(sample, worlds.view.terms)
    return time.perf_counter() - start


def choices(rules: str, choose: Callable[[View], str]) -> Iterator[tuple[View, float]]:
    """Seat 0's in a whole game against `casual`, with the seconds that each took."""
    game, casual = barbu.Game.new(rules, seed=0), barbu.bots.make("casual")
    while not game.is_over:
        view, start = game.view(game.turn), time.perf_counter()
        move = (choose if view.seat == 0 else casual.choose)(view)
        if view.seat == 0 and len(view.legal_moves) > 1:
            yield view, time.perf_counter() - start
        game = game.play(move)


def decision_seconds(rules: str, kind: str) -> list[float]:
    """Forced moves do not count, and each kind pays for its first look at the rule set."""
    for table in (outcomes, declarers_gains):
        table.cache_clear()
    if kind != "hint":
        return [seconds for _, seconds in choices(rules, barbu.bots.make(kind, 1).choose)]
    times = []
    for view, _ in list(choices(rules, barbu.bots.make("casual").choose))[::CHOICES_TO_A_HINT]:
        start = time.perf_counter()
        hint(view, NAMES)
        times.append(time.perf_counter() - start)
    return times


def compare_rollouts(call: Callable[..., Any]) -> dict[str, Any]:
    cases = [(r, c) for r in PRESET_IDS for c in dict.fromkeys(barbu.load_rules(r).play)]
    rounds = [
        [(rollout_seconds(*case), call("wasm_kernel:rollout_seconds", *case)) for case in cases]
        for _ in range(ROUNDS)
    ]
    quickest = np.min(rounds, axis=0)
    ratios = quickest[:, 1] / quickest[:, 0]
    return {
        "native_per_second": round(ROLLOUTS / quickest[:, 0].mean()),
        "webassembly_per_second": round(ROLLOUTS / quickest[:, 1].mean()),
        "times_native": round(quickest[:, 1].sum() / quickest[:, 0].sum(), 2),
        "times_native_at_worst": round(ratios.max(), 2),
        "by_contract": {" ".join(c): round(r, 2) for c, r in zip(cases, ratios, strict=True)},
    }


def compare_decisions(call: Callable[..., Any], kind: str) -> dict[str, float]:
    native, pyodide = [], []
    for rules in PRESET_IDS:
        native += decision_seconds(rules, kind)
        pyodide += call("wasm_kernel:decision_seconds", rules, kind)
    return {
        "count": len(pyodide),
        "native_mean_ms": round(1000 * statistics.fmean(native), 1),
        "mean_ms": round(1000 * statistics.fmean(pyodide), 1),
        "longest_ms": round(1000 * max(pyodide)),
    }


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))
    from in_pyodide import in_chromium, in_node

    with (in_node if "--node" in sys.argv else in_chromium)(Path(__file__)) as call:
        figures = {"rollouts": compare_rollouts(call)}
        if "--rollouts" not in sys.argv:
            figures |= {
                kind: compare_decisions(call, kind) for kind in ("strong", "expert", "hint")
            }
    print(json.dumps(figures, indent=None if "--json" in sys.argv else 2))


if __name__ == "__main__":
    main()
