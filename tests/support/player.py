"""Plays the app in a browser as a person would, by what is on the screen."""

import json
import time
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 667, "height": 375}
DESKTOP = {"width": 1440, "height": 900}

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"

# What the player can do next, most pressing first.
ACTIONS = {
    "over": ".game-end",
    "summary": "dialog:has(.summary) footer button",
    "lesson": "dialog:has(.rules-text) footer button",
    "choice": ".choice",
    "double": ".doubling .button",
    "card": ".hand .playable",
    "end_run": ".prompt [data-move]",
}


class Player:
    def __init__(self, browser, url, viewport=PHONE, locale="en-GB", settings=None, **options):
        self.url = url
        options.setdefault("reduced_motion", "reduce")  # drawing each frame takes most of the time
        self.context = browser.new_context(viewport=viewport, locale=locale, **options)
        self.context.set_default_timeout(20_000)
        saved = json.dumps(
            json.dumps({"speed": "fastest", "sound": False, "bots": "casual"} | (settings or {}))
        )
        self.context.add_init_script(f"localStorage['barbu.settings'] ??= {saved}")
        self.errors = []
        self.page = self.new_tab()

    def hurry(self):
        """For long games: the table's short pauses pass ten times as fast, in the same order."""
        self.context.add_init_script(
            "const wait = setTimeout;"
            "setTimeout = (then, ms, ...rest) => wait(then, ms < 250 ? ms / 10 : ms, ...rest)"
        )
        return self

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_policy_breach)
        return page

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def start(self, rules=None, players=None):
        self.page.goto(self.url)
        if rules:
            self.page.locator(f".rule-option:has(a[href$='/{rules}']) input").check()
        if players:
            self.page.get_by_role("radio", name=str(players), exact=True).check()
        self.page.locator(".start").click()
        expect(self.page.locator(".table")).to_be_visible()

    def sit_down(self, name):
        self.page.locator("[autocomplete='nickname']").fill(name)
        self.page.locator(".sit").click()
        expect(self.page.locator(".sit")).to_be_hidden()

    def waiting_for(self):
        """The name of the next thing to do, once there is one."""
        while True:
            self.page.locator(", ".join(ACTIONS.values())).first.wait_for()
            if name := self.can_do():
                return name

    def can_do(self):
        return self.page.evaluate(
            "actions => actions.find(([, css]) => document.querySelector(css))?.[0]",
            list(ACTIONS.items()),
        )

    def act(self, name, target=None):
        target = (target or self.page.locator(ACTIONS[name]).first).element_handle()
        while True:
            # Cards overlap, so aim at the corner that shows.
            target.click(position={"x": 14, "y": 20})
            self.page.evaluate("new Promise(requestAnimationFrame)")
            if not target.evaluate(
                "(node, css) => node.isConnected && node.matches(css)", ACTIONS[name]
            ):
                return
            self.page.wait_for_timeout(250)  # that was taken for the second half of a double tap

    def play_until(self, is_there):
        while not is_there(name := self.waiting_for()):
            assert name != "over", "the game ended first"
            self.act(name)
        return name

    def play_to(self, wanted):
        self.play_until(lambda name: name == wanted)

    def hand(self):
        return self.page.locator(".hand button").evaluate_all("all => all.map(e => e.dataset.card)")

    def api(self, path=""):
        """What the server says of this table to this seat."""
        table_id = self.page.url.rpartition("/")[2]
        games = self.context.request.get(f"{self.url}/api/device/tables").json()
        token = next(game["token"] for game in games if game["id"] == table_id)
        address = f"{self.url}/api/tables/{table_id}{path}"
        return self.context.request.get(
            address, headers={"Authorization": f"Bearer {token}"}
        ).json()

    def settle(self):
        self.page.evaluate("Promise.allSettled(document.getAnimations().map(a => a.finished))")

    def serious_violations(self):
        self.settle()
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        return [
            (found["id"], [node["html"][:160] for node in found["nodes"][:3]])
            for found in self.page.evaluate("axe.run()")["violations"]
            if found["impact"] in ("serious", "critical")
        ]

    def overflow(self):
        """How far the page scrolls sideways and down."""
        return self.page.evaluate(
            "[document.documentElement.scrollWidth - innerWidth,"
            " document.documentElement.scrollHeight - innerHeight]"
        )


def play_together(players, is_there):
    """Whoever can act does, until `is_there(player, action)`; gives that player."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        for player in players:
            if (action := player.can_do()) and is_there(player, action):
                return player
            if action and action != "over":
                player.act(action)
    raise AssertionError("the table is stuck")
