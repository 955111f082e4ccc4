"""What a player sees of a database that has been restored, or is damaged."""

import json

from playwright.sync_api import expect

from barbu.service.sql.packing import unpack
from support.rigging import rig
from support.store import sql


def test_the_table_goes_back_with_the_database(sit, server):
    page = rig(sit(), server, "dujardin", "7S KH", "", "", "AS", declarer=3, moves="AS")
    expect(page.locator(".hand [data-card='KH']")).to_have_class("barred")
    table_id = page.url.rpartition("/")[2]
    [(packed,)] = sql(server.database, "SELECT pack FROM events WHERE table_id = :id", id=table_id)
    start = json.dumps(unpack(packed)["events"][0]["data"] | {"declarer": 0})
    change = "UPDATE events SET seq = 0, kind = 'start', data = :start, pack = NULL"
    sql(server.database, f"{change} WHERE table_id = :id", id=table_id, start=start)
    # Only to have the server look now, rather than at its next round.
    page.request.get(f"{server.url}/api/tables/{table_id}")
    expect(page.locator(".contract-banner")).to_be_visible()  # the deal begins again
    expect(page.locator(".hand [data-card='KH']")).not_to_have_class("barred")


def test_a_damaged_game_is_named_on_the_home_page(sit, server):
    page = rig(sit(), server, "dujardin", "7S KH")
    change = "UPDATE tables SET summary = '{', rules = '{' WHERE id = :id"
    sql(server.database, change, id=page.url.rpartition("/")[2])
    page.goto(server.url)
    expect(page.locator(".game .tag")).to_have_text("Damaged")
