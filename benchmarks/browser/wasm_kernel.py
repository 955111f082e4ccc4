"""The WebAssembly kernel beside the native one, and whole decisions in Pyodide.

python benchmarks/browser/wasm_kernel.py [--node] [--rollouts] [--json]

It runs in Chromium, or with --node in Node. --rollouts leaves the decisions out.
The two sides take turns, and are compared in processor time, which other work disturbs least.
"""

from __future__ import annotations

import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

import barbu
from barbu.bots.search.worlds import Worlds
from barbu.coach.analysis import hint
from barbu.engine.deal import begin_deal
from barbu.engine.view import View
from barbu.rules.caching import DERIVED
from barbu.rules.loading import PRESET_IDS

Call = Callable[..., Any]

BATCHES, ROLLOUTS = 5, 2000  # for each contract
ONE_CHOICE_IN = {"strong": 1, "expert": 3, "hint": 13}
NAMES = ("A", "B", "C", "D", "E", "F")


@cache
def opening(rules: str, contract: str) -> View:
    first = barbu.Game.new(rules, seed=1).deal
    deal = begin_deal(first.terms.with_contract(first.rules.contract(contract)), first.dealt)
    casual = barbu.bots.make("casual")
    while deal.phase.name not in ("tricks", "layout"):
        deal = deal.play(casual.choose(deal.view(deal.turn)))
    return deal.view(deal.turn)


def roll_out(rules: str, contract: str, batches: int) -> None:
    """As the bots do: one seat plays by the network, and the others in any style."""
    worlds = Worlds(opening(rules, contract), 1)
    sample = worlds.sample(ROLLOUTS)
    for _ in range(batches):
        worlds.under(sample, worlds.view.terms)


@cache
def choices(rules: str) -> list[View]:
    """Seat 0's, in a whole game among `casual` bots. Forced moves do not count."""
    game, casual, views = barbu.Game.new(rules, seed=0), barbu.bots.make("casual", 1), []
    while not game.is_over:
        views.append(game.view(game.turn))
        game = game.play(casual.choose(views[-1]))
    return [view for view in views if view.seat == 0 and len(view.legal_moves) > 1]


def decision_seconds(rules: str, kind: str) -> list[float]:
    DERIVED.clear()  # so that each kind pays for the first look at a rule set
    decide = partial(hint, names=NAMES) if kind == "hint" else barbu.bots.make(kind, 1).choose
    times = []
    for view in choices(rules)[:: ONE_CHOICE_IN[kind]]:
        start = time.perf_counter()
        decide(view)
        times.append(time.perf_counter() - start)
    return times


def prepare(rules: str) -> None:
    choices(rules)


def processor_seconds_apart() -> float:
    """Of the browser or Node, all told: Pyodide itself can only tell the time."""
    import psutil

    return sum(sum(each.cpu_times()[:4]) for each in psutil.Process().children(recursive=True))


def on_both(call: Call, function: Callable[..., Any], *values: object) -> tuple[float, float, Any]:
    """The processor's seconds natively and in Pyodide, and the result there."""
    start = time.process_time()
    function(*values)
    native, start = time.process_time() - start, processor_seconds_apart()
    result = call(f"wasm_kernel:{function.__name__}", *values)
    return native, processor_seconds_apart() - start, result


def compare_rollouts(call: Call) -> dict[str, Any]:
    cases = [(r, c) for r in PRESET_IDS for c in dict.fromkeys(barbu.load_rules(r).play)]
    for case in cases:
        on_both(call, roll_out, *case, 1)  # browsers optimise a function after it has run
    seconds = np.array([on_both(call, roll_out, *case, BATCHES)[:2] for case in cases])
    native, webassembly = seconds.mean(axis=0)
    ratios = seconds[:, 1] / seconds[:, 0]
    return {
        "native_per_second": round(BATCHES * ROLLOUTS / native),
        "webassembly_per_second": round(BATCHES * ROLLOUTS / webassembly),
        "times_native": round(webassembly / native, 2),
        "times_native_at_worst": round(ratios.max(), 2),
        "by_contract": {" ".join(c): round(r, 2) for c, r in zip(cases, ratios, strict=True)},
    }


def compare_decisions(call: Call, kind: str) -> dict[str, float]:
    for rules in PRESET_IDS:
        on_both(call, prepare, rules)
    runs = [on_both(call, decision_seconds, rules, kind) for rules in PRESET_IDS]
    times = [seconds for *_, each in runs for seconds in each]
    return {
        "count": len(times),
        "native_processor_mean_ms": round(1000 * sum(run[0] for run in runs) / len(times), 1),
        "processor_mean_ms": round(1000 * sum(run[1] for run in runs) / len(times), 1),
        "mean_ms": round(1000 * statistics.fmean(times), 1),
        "longest_ms": round(1000 * max(times)),
    }


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[2] / "tools"))
    from in_pyodide import in_chromium, in_node

    with (in_node if "--node" in sys.argv else in_chromium)(Path(__file__)) as call:
        figures = {"rollouts": compare_rollouts(call)}
        if "--rollouts" not in sys.argv:
            figures |= {kind: compare_decisions(call, kind) for kind in ONE_CHOICE_IN}
    print(json.dumps(figures, indent=None if "--json" in sys.argv else 2))


if __name__ == "__main__":
    main()
