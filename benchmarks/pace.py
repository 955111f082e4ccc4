"""How long a deal takes in a browser, for a player who taps at once, against `strong`.

python benchmarks/pace.py [--rules hungarian] [--deals 5] [--speed normal] [--no-forced]

Each deal is the first of a game with only that contract. It is timed in the page, from the first
card in the hand to its result on screen. The contract is announced, but counts as explained.
The player lays the cards down when that is offered, as the bots do.
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, sync_playwright

import barbu
from load import running_server

sys.path.append(str(Path(__file__).parents[1] / "tools"))
from chromium import launch_options

PHONE: Any = {"width": 390, "height": 844}

# At each frame it takes the first move on offer, and notes whether a whole trick lies still or is
# gliding in; the time in which it is carried off does not count.
PLAY = """players => new Promise(done => {
    const looks = [];
    let began, whole, taps = 0, tappedAt, claimed = false;
    const find = css => document.querySelector(css);
    const isCollection = animation => animation.effect.getTiming().fill === "forwards";
    (function frame() {
        const now = performance.now();
        if (find("[data-hand] [data-card]")) began ??= now;
        const cards = [...document.querySelectorAll(".trick .played")];
        const isLeaving = cards[0]?.getAnimations().some(isCollection);
        if (cards.length === players && !isLeaving && !find(".king")) whole ??= now;
        else if (whole) looks.push(now - whole), whole = undefined;
        claimed ||= Boolean(find(".claim-banner"));
        const seconds = (now - began) / 1000, seq = find("[data-seq]")?.dataset.seq;
        if (find("dialog .summary")) return done({ seconds, taps, looks, claimed });
        const move = find("[data-action=claim]") ?? find("[data-ready=true] [data-move]");
        if (move && seq !== tappedAt) move.click(), taps++, tappedAt = seq;
        requestAnimationFrame(frame);
    })();
})"""


def play_deal(browser: Browser, url: str, rules: object, settings: object) -> dict[str, Any]:
    context = browser.new_context(viewport=PHONE, base_url=url)
    body = {"rules": rules, "seats": ["me", "strong", "strong", "strong"]}
    context.request.get("/api/player")  # gives the cookie
    table = context.request.post("/api/tables", data=body).json()["id"]
    # The table opens before any bot has moved, as when a game is started on the home page.
    seen = {table: {"results": [], "lesson": 0}}
    for key, value in {"settings": settings, "bookmarks": {table: 0}, "seen": seen}.items():
        context.add_init_script(f"localStorage['barbu.{key}'] ??= {json.dumps(json.dumps(value))}")
    page = context.new_page()
    page.goto(f"/table/{table}")
    page.locator(".cut").first.wait_for()
    timed: dict[str, Any] = page.evaluate(PLAY, len(body["seats"]))  # type: ignore[arg-type]
    context.close()
    return timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="hungarian", help="a preset for four players")
    parser.add_argument("--contracts", nargs="*", help="by default, all")
    parser.add_argument("--deals", type=int, default=5, help="of each contract")
    parser.add_argument("--speed", default="normal")
    parser.add_argument("--no-forced", action="store_true", help="tap an only card too")
    options = parser.parse_args()
    settings = {"speed": options.speed, "sound": False, "playsForcedCards": not options.no_forced}
    preset = barbu.load_rules(options.rules)
    contracts = options.contracts or dict.fromkeys(preset.play)
    unowed = {"doubling": {"owed": 0}} if preset.doubling.owed else {}
    with running_server(False) as (_, port), sync_playwright() as playwright:
        browser, url = playwright.chromium.launch(**launch_options()), f"http://127.0.0.1:{port}"
        for contract in contracts:
            rules = {"extends": options.rules, "play": [contract]} | unowed
            deals = [play_deal(browser, url, rules, settings) for _ in range(options.deals)]
            looks = [look for deal in deals for look in deal["looks"]]
            figures = {
                "contract": contract,
                "seconds": [round(deal["seconds"], 1) for deal in deals],
                "taps": [deal["taps"] for deal in deals],
                "tricks": [len(deal["looks"]) for deal in deals],
                "claimed": [deal["claimed"] for deal in deals],
                "whole_ms_least": round(min(looks, default=0)),
                "whole_ms_median": round(median(looks or [0])),
            }
            print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
