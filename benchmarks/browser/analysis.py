"""How long the analysis table takes: in Python, as a command, and in a page.

python benchmarks/browser/analysis.py [--hands 5] [--seed 1]

A page is timed from the tap on a hand's last card until the contracts are ranked, with the other
cards tapped at a person's pace. Then the last deal is entered, and each of its taps is timed.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

import barbu
from barbu.bots.match import play_out, seat_bots
from pages_host import PagesHost

sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[2] / "tools")]
from chromium import launch_options
from load import running_server

RULES = ("classic", "hungarian")
TAP_MS = 500
# Gives the milliseconds from a tap until something shows.
TIMED_TAP = """async ([control, goal]) => {
    const began = performance.now();
    document.querySelector(control).click();
    while (!document.querySelector(goal)) await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""

Deals = list[tuple[str, barbu.Deal]]


def report(name: str, milliseconds: Iterable[float]) -> None:
    first, *_ = taken = list(milliseconds)
    print(f"{name:32} first {first:5.0f}, median {median(taken):5.0f}, worst {max(taken):5.0f} ms")


def timed(work: Callable[[str, barbu.Deal], object], deals: Deals) -> Iterable[float]:
    for rules, deal in deals:
        began = time.perf_counter()
        work(rules, deal)
        yield 1000 * (time.perf_counter() - began)


def in_python(rules: str, deal: barbu.Deal) -> None:
    barbu.advise(barbu.position(rules, deal.dealt[deal.declarer]))


def as_command(rules: str, deal: barbu.Deal) -> None:
    asked = ["advise", "--rules", rules, "--hand", " ".join(deal.dealt[deal.declarer])]
    subprocess.run([sys.executable, "-m", "barbu", *asked], check=True, capture_output=True)


def in_a_page(name: str, page: Page, address: str, deals: Deals) -> None:
    rankings, entries = [], []
    for rules, deal in deals:
        seat = deal.declarer
        page.goto(f"{address}#rules={rules}&seat={seat}&declarer={seat}")
        *others, last = deal.dealt[seat]
        for card in others:
            page.click(f".hand-entry [data-card='{card}']")
            page.wait_for_timeout(TAP_MS)
        rankings.append(page.evaluate(TIMED_TAP, [f"[data-card='{last}']", ".options"]))
    for number, (_, move) in enumerate(deal.history, 1):
        page.wait_for_timeout(TAP_MS)
        tap = [f"[data-move={json.dumps(move)}]", f".study[data-at='{number}']"]
        entries.append(page.evaluate(TIMED_TAP, tap))
    report(f"{name}, ranking", rankings)
    report(f"{name}, entering a move", entries)


def first_deal(rules: str, seed: int) -> barbu.Deal:
    game = play_out(barbu.Game.new(rules, 4, seed), seat_bots(["casual"] * 4, seed))
    return game.finished_deals[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=5, help="of each rule set")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.hands)
    deals = [(rules, first_deal(rules, seed)) for rules in RULES for seed in seeds]
    report("Python", timed(in_python, deals))
    report("barbu advise", timed(as_command, deals))
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as site:
        browser = playwright.chromium.launch(**launch_options())
        with running_server(postgres=False) as (_, port):
            in_a_page("A server", browser.new_page(), f"http://127.0.0.1:{port}/analysis", deals)
        subprocess.run(
            [sys.executable, "-m", "barbu", "site", site], check=True, capture_output=True
        )
        with PagesHost(Path(site)) as host:
            in_a_page("No server", browser.new_page(), f"{host.url}#/analysis", deals)


if __name__ == "__main__":
    main()
