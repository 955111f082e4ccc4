"""A slow game, as somebody who comes and goes plays it."""

import httpx2
from playwright.sync_api import expect

from support.api import Seat, listed_tables, play_until
from support.browser.player import reload

ONE_DEAL = {"extends": "dujardin", "play": ["no_tricks"]}


def test_a_player_comes_back_to_what_was_missed_and_to_a_deadline(sit, server):
    player = sit()
    page = player.page
    with httpx2.Client(base_url=server.url) as client:
        host = Seat(client, ONE_DEAL, ["me", "open", "casual"], wait_for_host=True)
        page.goto(table := f"{server.url}/table/{host.id}")
        player.sit_down("Léa")
        host.call("PATCH", "/company", turn_seconds=3 * 86_400)
        expect(page.get_by_role("log")).to_contain_text("allows 3 days for a move")
        host.call("POST", "/start", bots="casual")
        expect(page.locator(".hand button")).to_have_count(10)
        token = listed_tables(page.request, server.url)[0]["token"]
        page.goto(server.url)
        lea = host.through(client)
        lea.number, lea.headers = 1, {"Authorization": f"Bearer {token}"}
        play_until([host, lea], lambda person, state: person is lea and len(state["hand"]) == 9)

    page.goto(table)
    recap = page.get_by_role("dialog", name="Since your last move")
    expect(recap).to_contain_text("the trick: −10")
    assert player.serious_violations() == []
    recap.locator("[data-action=continue]").click()
    reload(page)
    assert (player.waiting_for(), recap.count()) == ("card", 0)
    expect(page.locator(".prompt")).to_contain_text("You have 3 days left.")
    expect(page.get_by_role("img", name="not connected")).to_have_count(0)
