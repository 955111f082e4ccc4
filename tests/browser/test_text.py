"""Accents and names stay whole."""

from contextlib import closing

from playwright.sync_api import expect

import barbu
from chromium import launch_options
from support.browser.accents import lost_accents
from support.browser.player import DESKTOP, PHONE, SIDEWAYS, Player
from support.deals import BIG_TABLE
from support.rigging import rig

NAMES = ["Hector-Émile", "Örsi", "Ürmös Zsuzsanna", "Ágnes", "Maximilienne", "Bob", "Christophe"]

# Gives the names that are cut short, or have a word on two lines.
BROKEN_NAMES = """(names) => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, element = node.parentElement;
        if (!names.includes(node.data.trim()) || element.closest(".unseen")) continue;
        const room = element.closest("th, td, li, label, button").getBoundingClientRect();
        for (const { 0: word, index } of node.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            const [box, ...more] = range.getClientRects();
            if (more.length || box.left < room.left - 1 || box.right > room.right + 1)
                broken.push(`${word} in ${element.className}`);
        }
    }
    return broken;
}"""


def pad_with_rows(player, rules, names):
    request = player.context.request
    request.get(f"{player.url}/api/player")
    pad = request.post(f"{player.url}/api/pads", data={"rules": rules, "players": names}).json()
    for place in range(14):
        request.put(
            f"{player.url}/api/pads/{pad['id']}/deals/{place}",
            data={"name": "Bonus", "points": [-140] * len(names)},
            headers={"Authorization": f"Bearer {pad['token']}"},
        )
    player.page.goto(f"{player.url}/pad/{pad['id']}")
    expect(player.page.locator(".board").first).to_be_visible()
    return player.page


def test_every_accented_capital_in_sight_is_drawn_with_its_accent(browser, server):
    with closing(browser.browser_type.launch(**launch_options())) as drawing:
        player = Player(drawing, server.url, locale="hu", settings={"language": "hu"})
        hand = " ".join(barbu.Game.new("hungarian", 4, 1).view(0).hand)
        page = rig(player, server, "hungarian", hand, name="Örsi")
        player.play_to("choice")
        for size in (PHONE, SIDEWAYS, DESKTOP):
            page.set_viewport_size(size)
            expect(page.locator("[data-move]").first).to_be_in_viewport()
            count, lost = lost_accents(page)
            assert (count >= 2, lost) == (True, []), size
        page.set_viewport_size(PHONE)
        count, lost = lost_accents(pad_with_rows(player, "hungarian", NAMES[:4]))
        assert (count >= 4, lost) == (True, [])

        page.evaluate("""() => document.querySelectorAll(".totals span").forEach((name) =>
            Object.assign(name.style, { overflow: "hidden", lineHeight: 0.8 }))""")
        assert "Örsi" in lost_accents(page)[1], "the check sees a line that is too tight"


def test_a_pad_for_seven_keeps_its_names_whole_and_in_sight_on_screen_and_in_print(sit):
    page = pad_with_rows(sit(), BIG_TABLE, NAMES)
    assert page.evaluate(BROKEN_NAMES, NAMES) == []
    page.locator(".board tfoot").first.scroll_into_view_if_needed()
    heading, totals = page.locator(".board thead").first, page.locator(".board tfoot").first
    expect(heading).to_be_in_viewport(ratio=1)
    edges = "all => all.map((e) => Math.round(e.getBoundingClientRect().x))"
    assert heading.locator("th:has(.name)").evaluate_all(edges) == (
        totals.locator("td").evaluate_all(edges)
    )
    page.goto(f"{page.url}/print")
    expect(page.locator(".a4 .name").first).to_be_visible()
    assert page.evaluate(BROKEN_NAMES, NAMES) == []
