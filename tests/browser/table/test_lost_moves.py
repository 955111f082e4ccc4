"""A move is made exactly once, whatever becomes of its message on the socket."""

import pytest
from playwright.sync_api import expect

from support.deals import SPADES
from support.rigging import rig
from support.store import sql


@pytest.mark.parametrize("fate", ["arrives", "repeated", "lost", "cut_before", "cut_after"])
def test_a_card_is_played_once(sit, server, fate):
    player, sent, posted = sit(), [], []

    def relay(page_side):
        server_side = page_side.connect_to_server()

        def pass_on(message):
            if message == "ping" or sent:
                return server_side.send(message)
            sent.append(message)
            if fate.startswith("cut"):
                server_side.on_message(lambda _: None)
            for _ in range({"lost": 0, "cut_before": 0, "repeated": 2}.get(fate, 1)):
                server_side.send(message)
            return page_side.close() if fate.startswith("cut") else None

        page_side.on_message(pass_on)

    player.page.route_web_socket("**/live?*", relay)
    player.page.on("request", lambda each: each.url.endswith("/moves") and posted.append(each))
    page = rig(player, server, "dujardin-choice", SPADES, moves="contract:no_tricks")
    card = page.locator(".hand [data-card='9S']")
    expect(card).to_have_class("playable")
    page.evaluate("window.skippedMs += 1000")
    card.click()
    expect(page.get_by_role("log")).to_contain_text("You play the nine of spades")
    expect(page.locator(".hand .playable").first).to_be_visible()

    assert (len(sent), len(posted)) == (1, fate not in ("arrives", "repeated"))
    expect(page.get_by_role("alert")).to_have_count(0)
    query = "SELECT data ->> 'move' FROM events WHERE table_id = :id AND data ->> 'seat' = 0"
    assert sql(server.database, query, id=page.url.rpartition("/")[2]) == [("9S",)]
