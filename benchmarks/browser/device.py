"""The static site in Chromium: what it downloads, how soon it starts and answers, and its memory.

python benchmarks/browser/device.py [--json]

It takes about seven minutes. Each start is in a new browser process, with a profile on disk, and is
timed from the navigation. The table is at its fastest speed, since the cut for the first deal is
shown before the first hand. wasm_kernel.py compares the kernel with the native one.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median
from typing import Any

import psutil
from playwright.sync_api import BrowserType, Page, sync_playwright

from barbu.rules.loading import PRESET_IDS
from pages_host import PagesHost

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1] / "tools"))
from chromium import launch_options  # noqa: E402

FIRST_STARTS, LATER_STARTS = 3, 5
BROWSER_START_MS = 2000  # for which a new browser keeps both cores busy by itself
TAPS = 12  # with the kernel idle, and as many with it busy
DEALS = {"strong": 2, "expert": 1}  # of each preset
HINT_EVERY = 5  # of the player's choices against `strong`
LONG_GAME, LONG_GAME_DEALS = "hungarian", 24

SETTINGS = {"speed": "fastest", "sound": False, "playsForcedCards": False, "bots": "strong"}
HAND, PAD_FORM, KEPT = "[data-hand] [data-card]", "[data-deal]", "[data-offline=ready]"
GOALS = {"hand": HAND, "pad_form": PAD_FORM}

TARGETS = {
    "home_page_kb": 250,
    "everything_mb": 11,
    "first_start_hand_s": 6,
    "first_start_pad_form_s": 6,
    "later_start_hand_s": 1.5,
    "later_start_pad_form_s": 1.5,
    "later_start_long_game_s": 1.5,
    "tap_median_ms": 50,
    "tap_worst_ms": 50,
    "tap_while_thinking_median_ms": 50,
    "tap_while_thinking_worst_ms": 50,
    "strong_mean_ms": 20,
    "expert_mean_ms": 250,
    "hint_mean_ms": 1500,
    "renderer_pss_mb": 300,
}

THOUGHTS = "thoughts.filter(({ ms }) => ms !== null)"

Figures = dict[str, float]
Thought = dict[str, Any]


class Phone:
    def __init__(self, chromium: BrowserType, host: PagesHost, folder: Path) -> None:
        self.chromium, self.host, self.folder = chromium, host, folder

    def new_profile(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    @contextmanager
    def tab(self, profile: Path, script: str = "", **settings: str) -> Iterator[Page]:
        """In a browser of its own. An incognito one would keep its caches in memory."""
        with self.chromium.launch_persistent_context(
            profile, viewport={"width": 390, "height": 844}, has_touch=True, **launch_options()
        ) as context:
            context.set_default_timeout(90_000)
            saved = json.dumps(json.dumps(SETTINGS | settings))
            paths = (HERE.parents[1] / "tools/watch_kernel.js", HERE / "device.js")
            scripts = [
                f"localStorage['barbu.settings'] = {saved};",
                *(path.read_text(encoding="utf-8") for path in paths),
                script,
            ]
            context.add_init_script("\n".join(scripts))
            yield context.pages[0]

    @contextmanager
    def started(
        self, profile: Path, goal: str = HAND, address: str = "", **settings: str
    ) -> Iterator[tuple[Page, float]]:
        """With the seconds until `goal` showed. Without an `address`, Play is tapped at once."""
        with self.tab(profile, f"bench.start({goal!r})", **settings) as page:
            page.wait_for_timeout(BROWSER_START_MS)
            page.goto(address or self.host.url, wait_until="commit")
            yield page, page.evaluate("bench.goal") / 1000


def home_page(phone: Phone) -> Figures:
    """Not a byte of Python is sent, so the page is usable without it. Its pictures are counted."""
    host = phone.host
    host.sent, host.holds_back_python = [], True
    with phone.tab(phone.new_profile()) as page:
        page.goto(host.url, wait_until="commit")
        page.wait_for_selector("[data-action=play]:enabled")
        page.wait_for_load_state()
        page.wait_for_timeout(4000)
        workers = len(page.workers)
    host.holds_back_python = False
    return {
        "home_page_kb": sum(each.size for each in host.sent) / 1000,
        "home_page_python_workers": workers,
    }


def first_starts(phone: Phone, profile: Path) -> Figures:
    """The first of them goes on until everything is kept in `profile`."""
    phone.host.sent = []
    with phone.started(profile) as (page, seconds):
        page.wait_for_selector(KEPT, state="attached")
        page.evaluate("bench.playUntil('[data-hand] [data-move]')")
    figures = {
        "everything_mb": sum(each.size for each in phone.host.sent) / 1e6,
        "everything_uncompressed_mb": sum(each.uncompressed_size for each in phone.host.sent) / 1e6,
    }
    for name, goal in GOALS.items():
        times = [seconds] if goal == HAND else []
        while len(times) < FIRST_STARTS:
            with phone.started(phone.new_profile(), goal) as (_, taken):
                times.append(taken)
        figures[f"first_start_{name}_s"] = median(times)
    return figures


def later_starts(phone: Phone, profile: Path, long_game: str) -> Figures:
    with phone.started(profile, address=long_game) as (page, _):
        page.wait_for_selector(KEPT, state="attached")  # the profile was copied while in use
    starts = {name: (goal, "") for name, goal in GOALS.items()}
    figures = {}
    for name, (goal, address) in (starts | {"long_game": (HAND, long_game)}).items():
        times = []
        for _ in range(LATER_STARTS):
            with phone.started(profile, goal, address) as (_, seconds):
                times.append(seconds)
        figures[f"later_start_{name}_s"] = median(times)
    return figures


def taps(phone: Phone, profile: Path) -> Figures:
    """From the finger's lifting to the end of the first frame that has the card in the trick."""
    times: dict[str, list[float]] = {"tap": [], "tap_while_thinking": []}
    choice = ".table:has(.trick):has(.hint-button:enabled) [data-hand] [data-move]"
    with phone.started(profile, rules=LONG_GAME) as (page, _):
        for number in range(2 * TAPS):
            after_hint = number % 2 == 1
            page.evaluate("css => bench.playUntil(css)", choice)
            page.wait_for_timeout(450)  # the table drops the second of two quick taps
            card = page.locator(choice).last
            box, name = card.bounding_box(), card.get_attribute("data-card")
            assert box
            page.evaluate("given => bench.awaitTap(...given)", [name, after_hint])
            page.touchscreen.tap(box["x"] + 14, box["y"] + 20)  # cards overlap
            ms, was_thinking = page.evaluate("bench.tap")
            if was_thinking == after_hint:  # late in a deal, a hint can be too quick
                times["tap_while_thinking" if after_hint else "tap"].append(ms)
    figures: Figures = {}
    for kind, each in times.items():
        figures |= {f"{kind}_median_ms": median(each), f"{kind}_worst_ms": max(each)}
        figures[f"{kind}_count"] = len(each)
    return figures


def hurry(page: Page) -> None:
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("bench.skipPauses()")


def thinking(phone: Phone, profile: Path, thoughts: list[Thought]) -> Figures:
    """From the page's question to the kernel's answer, so only of moves with a choice.

    `thoughts` are those of the whole game. Each start pays for its first look at the rules.
    """
    for rules in PRESET_IDS:
        for level, deals in DEALS.items():
            with phone.started(profile, rules=rules, bots=level) as (page, _):
                hurry(page)
                hints = HINT_EVERY if level == "strong" else float("inf")
                page.evaluate("given => bench.playDeals(...given)", [deals, hints])
                thoughts += page.evaluate(THOUGHTS)
    figures: Figures = {}
    for kind in (*DEALS, "hint"):
        times = [each["ms"] for each in thoughts if each["kind"] == kind]
        figures |= {f"{kind}_mean_ms": fmean(times), f"{kind}_count": len(times)}
    return figures


def whole_game(phone: Phone, profile: Path, copy: Path) -> tuple[Figures, str, list[Thought]]:
    """The memory after it and its review, its address, and the kernel's answers.

    `copy` gets the profile as it is in the last deal.
    """
    with phone.started(profile, rules=LONG_GAME) as (page, _):
        hurry(page)
        page.evaluate("count => bench.playDeals(count)", LONG_GAME_DEALS - 1)
        page.evaluate("bench.playUntil('[data-hand] [data-move]')")
        address = page.url
        shutil.copytree(profile, copy, ignore=shutil.ignore_patterns("Singleton*"))
        page.evaluate("bench.playUntil('[data-game-over]')")
        page.click("[data-game-over] a[href*='/review/']")
        page.wait_for_selector(".review-head [role=status]", timeout=300_000)
        thoughts = page.evaluate(THOUGHTS)
        family = psutil.Process().children(recursive=True)
        renderers = [each for each in family if "--type=renderer" in " ".join(each.cmdline())]
        # The others are spares. The workers are threads of the tab's own.
        memory = max((each.memory_full_info() for each in renderers), key=lambda each: each.uss)
    sizes = {"private": memory.uss, "pss": getattr(memory, "pss", None), "rss": memory.rss}
    return (
        {f"renderer_{name}_mb": size / 1e6 for name, size in sizes.items() if size},
        address,
        thoughts,
    )


def measure(phone: Phone) -> Iterator[Figures]:
    profile, late_in_a_game = phone.new_profile(), phone.folder / "late"
    yield home_page(phone)
    yield first_starts(phone, profile)
    memory, address, thoughts = whole_game(phone, profile, late_in_a_game)
    yield later_starts(phone, late_in_a_game, address)
    yield taps(phone, profile)
    yield thinking(phone, profile, thoughts)
    yield memory


def row(name: str, value: float) -> str:
    target = TARGETS.get(name)
    verdict = f"under {target}{'' if value < target else ': MISSED'}" if target else ""
    return f"{name:<32}{value:>8g}  {verdict}".rstrip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    options, figures = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Path(folder, "site")
        command = [sys.executable, "-m", "barbu", "site", str(site)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        with PagesHost(site) as host:
            for some in measure(Phone(playwright.chromium, host, Path(folder))):
                for name, value in some.items():
                    figures[name] = round(value, 2 if value < 20 else None)
                    if not options.json:
                        print(row(name, figures[name]), flush=True)
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
