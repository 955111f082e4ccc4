"""Browser storage 2: a pad's edits by row, with a write in flight, and house rules with times."""

import json
from pathlib import Path

from playwright.sync_api import expect

from support.browser.pad_screen import open_pad, totals
from support.browser.player import reload

STORED = json.loads((Path(__file__).parents[2] / "fixtures/browser/browser-v2.json").read_bytes())


def test_stored_pad_edits_arrive_and_stored_house_rules_open(sit):
    player = sit()
    page = open_pad(player)
    ((old_id, _),) = STORED["barbu.pad_edits"].items()
    for key, value in STORED.items():
        text = json.dumps(value).replace(old_id, page.url.rpartition("/")[2])
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
    reload(page)
    expect(totals(page)).to_have_text(["−55", "−30", "−50", "−30"])
    expect(page.locator(".waiting")).to_have_count(0)
    page.goto(player.url)
    player.open_options()
    expect(page.get_by_role("link", name="Change the rules: Chez Mémé")).to_be_visible()
