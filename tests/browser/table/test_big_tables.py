"""Two to ten players, under the keys that no preset has."""

import json

from playwright.sync_api import expect

from support.browser.pad_screen import enter, totals
from support.browser.player import SMALL_PHONE
from support.deals import BIG_TABLE
from support.pads import NAMES
from support.rigging import rig


def test_ten_keep_score_on_a_small_phone(sit):
    player = sit(viewport=SMALL_PHONE)
    page = player.page
    page.goto(player.url)
    pad_id = page.evaluate(
        """async (body) => {
            await fetch("/api/player"); // for the device's cookie
            const headers = { "Content-Type": "application/json" };
            return (await (await fetch("/api/pads", { method: "POST", headers, body })).json()).id;
        }""",
        json.dumps({"rules": BIG_TABLE, "players": NAMES}),
    )
    page.goto(f"{player.url}/pad/{pad_id}")

    def tap(question, *names):
        for name in names:
            page.get_by_role("group", name=question).get_by_role("button", name=name).click()

    tap("Who was dealt the seven of hearts?", "Jan")
    tap("Who doubled", "Béla")
    tap("Whom did Béla double?", "Anna")
    tap("the most cards of one suit", "Anna", "Cili", "Ida", "Cili")
    assert player.serious_violations() == []
    page.locator(".save").click()
    expect(page.locator(".roles")).to_have_text("Anna deals and starts.")
    enter(page, 1, {"counts": {"queens.Q": [0, 0, 4, *[0] * 7]}})
    expect(totals(page)).to_have_text(["−70", "20", "0", *["−10"] * 5, "−40", "−10"])
    expect(page.locator(".statistics")).to_be_visible()
    hidden = "all => all.map((frame) => frame.scrollWidth - frame.clientWidth)"
    assert page.locator(".board-frame > div").evaluate_all(hidden) == [0, 0]


def test_at_a_table_of_seven_a_late_double_is_doubled_back(sit, server):
    player = sit(viewport=SMALL_PHONE).hurry()
    hands, calls = [""] * 6 + ["7H"], "pass double:0" + " pass" * 5
    page = rig(player, server, BIG_TABLE, *hands, players=7, declarer=6, moves=calls)
    player.play_to("double")
    expect(page.locator(".prompt")).to_contain_text("You were doubled after your turn")
    page.locator(".choices-doubling label").click()
    player.act("double", page.get_by_role("button", name="Double back"))
    player.play_to("summary")
    expect(page.locator(".summary")).to_contain_text("Doubled both ways with Lancelot")
    expect(page.locator(".summary")).to_contain_text("The most of one suit")
    assert sum(player.api()["deals"][0]["raw"]) == -420
    page.locator("dialog [data-action=continue]").click()
    expect(page.locator(".bar-prices")).to_contain_text("Take all: 0, the others −10")
