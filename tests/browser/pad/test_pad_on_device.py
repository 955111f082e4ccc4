"""Pads where Barbu is kept on the device: a server's with no network, and the device's own."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from support.api import listed_pads
from support.browser.pad_screen import enter, fill_in, open_pad, totals
from support.browser.pages import go_home, open_backup
from support.browser.player import reload
from support.pads import SALAD
from support.server import Server

FIXTURES = Path(__file__).parents[2] / "fixtures"
STORE_ROWS = """rows => new Promise((done) => {
    indexedDB.open("barbu").onsuccess = ({ target }) => {
        const writing = target.result.transaction("rows", "readwrite");
        for (const key in rows) writing.objectStore("rows").put(JSON.stringify(rows[key]), key);
        writing.oncomplete = done;
    };
})"""
CLASSIC = {
    "no_tricks": {"counts": {"no_tricks.trick": [13, 0, 0, 0]}},
    "no_queens": {"counts": {"no_queens.Q": [0, 4, 0, 0]}},
    "no_king_of_hearts": {"counts": {"no_king_of_hearts.KH": [0, 0, 1, 0]}},
    "trumps": {"counts": {"trumps.trick": [13, 0, 0, 0]}},
    "domino": {"order": [3, 1, 0]},
}


def keep_barbu(page, url):
    page.goto(url)
    page.locator("[data-action=keep]").click()
    page.locator("[data-offline=ready]").wait_for(state="attached", timeout=120_000)


def test_a_servers_pad_goes_on_with_no_network(sit, tmp_path):
    with Server(tmp_path / "barbu.sqlite") as server:
        page = open_pad(sit(server), "classic")
        address = page.url
        keep_barbu(page, server.url)
        with page.expect_response("**/copy"):
            page.goto(address)
        expect(page.locator(".next-deal")).to_be_visible()
        page.evaluate(
            STORE_ROWS, json.loads((FIXTURES / "browser/remembered-pad-v1.json").read_bytes())
        )
        server.kill()

        reload(page)
        for index, (contract, entry) in enumerate(CLASSIC.items()):
            page.locator(f"[data-deal='{index}'] [data-contract={contract}]").click()
            enter(page, index, entry)
            page.locator(f"[data-added='{index + 1}']").wait_for(timeout=120_000)
        form = page.locator("[data-deal='5']")
        form.locator("[data-contract=no_hearts]").click()
        expect(form.locator(".doubles-grid [aria-pressed=true]:disabled")).to_have_count(3)
        fill_in(form, {"counts": {"no_hearts.H": [12, 0, 0, 0], "no_hearts.AH": [0, 1, 0, 0]}})
        form.locator(".save").click()
        expect(page.locator(".pad-board .tag")).to_have_count(6)
        form = page.locator("[data-deal='6']")
        expect(form.locator("[data-contract]")).to_have_count(1)
        worked_out = totals(page).all_inner_texts()

        page.get_by_role("link", name="Home").click()
        page.locator(".game a", has_text="Mémé").click()
        fill_in(page, {"counts": SALAD | {"no_hearts.H": [0, 4, 3, 1]}})  # but she has the king
        page.locator(".save").click()
        expect(page.locator(".deal-form .problem")).to_contain_text("Mémé")
        expect(page.locator(".waiting")).to_have_count(0)

        page.evaluate("history.go(-2)")
        expect(totals(page)).to_have_text(worked_out)
        server.start()
        expect(page.locator(".waiting")).to_have_count(0)
        stored = page.request.get(address.replace("/pad/", "/api/pads/")).json()
        assert [int(total.replace("−", "-")) for total in worked_out] == stored["totals"]
        assert len(stored["deals"][5]["doubles"]) == 3


def test_a_devices_pad_moves_to_the_server_once(sit, server):
    player = sit()
    keep_barbu(player.page, server.url)
    page = open_pad(player)
    enter(page, 0)
    expect(totals(page)).to_have_text(["−10", "−30", "−20", "−20"])

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.context.route("**/api/pad-copies", lose_reply, times=1)
    page.get_by_role("button", name="Menu").click()
    page.locator("[data-action=screen]").click()
    expect(page.get_by_text("Send it to a server first, and it gets a code.")).to_be_visible()
    page.get_by_role("button", name="Send it and share").click()
    page.locator("[data-action=send]").click()
    expect(page.locator("dialog")).to_contain_text("stays on this device")
    page.locator("[data-action=send]").click()
    link = page.get_by_role("textbox", name="Follow the score")
    expect(link).to_have_value(re.compile(r"/pad/(?!local)\w+$"))
    expect(page.locator("[data-action=screen]")).to_be_visible()
    page.keyboard.press("Escape")
    enter(page, 1)
    page.goto(server.url)
    expect(page.locator(".game")).to_have_text([re.compile("Deal 3 of 8")])

    # As from the static site, which asks first.
    linked = json.loads((FIXTURES / "browser/pad-link-v1.json").read_bytes())["link"]
    page.goto(f"{server.url}/pad/sent#{linked}")
    expect(page.locator(".totals b")).to_have_text(["−15", "−30", "−20", "−100"])
    assert len(listed_pads(page.request, server.url)) == 1
    page.locator("[data-action=send]").click()
    expect(totals(page)).to_have_text(["−15", "−30", "−20", "−100"])

    # A finished game joins the player's history, and is still shown once.
    page.goto(server.url)
    open_backup(page)
    with page.expect_response("**/finished-tables/**", timeout=120_000) as sent:
        page.locator(".transfer input").set_input_files(FIXTURES / "browser/device-v1.json")
        page.get_by_role("button", name="Got it").click(timeout=120_000)
        go_home(page)
    copy_id = sent.value.json()["id"]
    with page.expect_response("**/games?finished=true*") as listed:
        reload(page)
    assert [game["id"] for game in listed.value.json()["games"]] == [copy_id]
    finished = page.locator(".game-list", has_text="Finished games").locator(".game")
    expect(finished).to_have_text([re.compile("On this device")])
