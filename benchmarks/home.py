"""What the home page fetches for a player with a long history, in a real browser, over loopback.

python benchmarks/home.py [--games 2000] [--postgres]
"""

from __future__ import annotations

import argparse
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import APIRequestContext, APIResponse, Page, sync_playwright

import barbu
from barbu.bots.match import play_out, seat_bots
from load import running_server

sys.path.append(str(Path(__file__).parents[1] / "tools"))
from chromium import launch_options
from worst_cases import as_sent_by_a_device

NAMES = ["Zoé", "Judith", "Hector", "Rachel"]
SEATS = ["me", "casual", "casual", "casual"]


def checked(reply: APIResponse) -> APIResponse:
    assert reply.ok, reply.text()
    return reply


def fill(api: APIRequestContext, games: int) -> None:
    """One in twenty is still in play, as a table or a pad. The others are whole games."""
    game = play_out(barbu.Game.new("dujardin", NAMES, 0), seat_bots(["casual"] * 4, 0))
    checked(api.get("/api/player"))
    for number in range(games):
        if number % 40 == 1:
            checked(api.post("/api/pads", data={"rules": "dujardin", "players": NAMES}))
        elif number % 40 == 2:
            checked(api.post("/api/tables", data={"rules": "hungarian", "seats": SEATS}))
        else:
            path = f"/api/player/finished-tables/local{number:014}"
            checked(api.put(path, data=as_sent_by_a_device(game.to_record(), (), time.time())))


def replies(page: Page) -> dict[str, int]:
    """In bytes before compression, by route."""
    seen = []
    page.on("response", lambda reply: seen.append(reply))
    page.goto("/", wait_until="networkidle")
    page.locator(".carry-on").wait_for()
    sizes: dict[str, int] = {}
    for reply in seen:
        if (path := urlsplit(reply.url).path).startswith("/api/"):
            sizes[path] = sizes.get(path, 0) + len(reply.body())
    return sizes


def seconds(call: Callable[[], APIResponse]) -> float:
    began = time.perf_counter()
    checked(call())
    return round(time.perf_counter() - began, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with running_server(options.postgres) as (_, port), sync_playwright() as playwright:
        browser, url = playwright.chromium.launch(**launch_options()), f"http://127.0.0.1:{port}"
        first, second = (browser.new_context(base_url=url, locale="fr-FR") for _ in range(2))
        old, new, device = first.request, second.request, {"device": "Benchmark"}
        fill(old, options.games)
        sizes = replies(first.new_page())
        figures = {"replies": sizes, "home_page_bytes": sum(sizes.values())}
        timed = {"list": seconds(lambda: old.get("/api/player/games?finished=true"))}
        new.get("/api/player")
        code = new.post("/api/player/code", data=device).json()["code"]
        timed["merge"] = seconds(
            lambda: old.post("/api/player/devices", data=device | {"code": code})
        )
        other = new.get("/api/player/devices").json()["devices"][1]["id"]
        timed["cut_off"] = seconds(lambda: new.delete(f"/api/player/devices/{other}"))
        timed["export"] = seconds(lambda: new.get("/api/player/export", timeout=0))
        timed["delete"] = seconds(lambda: new.delete("/api/player", timeout=0))
        print(json.dumps(figures | {"seconds": timed}, indent=2))


if __name__ == "__main__":
    main()
