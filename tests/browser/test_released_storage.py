"""A phone as release 0.1.0 left it: its local storage, captured in Chromium, and its cookie."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

import barbu
from support.api import eventually
from support.server import Server
from support.store import sql

FIXTURES = Path(__file__).parents[1] / "fixtures"
PHONE = json.loads((FIXTURES / "browser/browser-v1.json").read_bytes())

# By pad, the scores of each row once all that waited has arrived.
TRICKS, HEARTS, QUEENS = [-10, -30, -20, -20], [-40, 0, -30, -10], [-20, -40, 0, -20]
ARRIVED = {
    "new_deals": [TRICKS, HEARTS, QUEENS, [100, 0, 300, 0]],
    "corrected_deal": [[-10, 0, -50, -20], HEARTS],
    "corrected_twice": [[-10, -40, -10, -20], HEARTS],
    "new_free_rows": [TRICKS, [0, 0, -40, 0], [0, 0, -5, 0]],
    "corrected_free_row": [TRICKS, [0, -20, -20, 0], HEARTS],
    "reply_lost_free_row": [TRICKS, [0, 0, -40, 0]],
    "reply_lost_deal": [TRICKS, HEARTS, QUEENS],
    "with_doubles": [[20, -80, 0, -20]],
}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    database = tmp_path_factory.mktemp("released") / "barbu.sqlite"
    with closing(sqlite3.connect(database)) as stored:
        stored.executescript(
            (FIXTURES / "databases/database-0004-whole.sql").read_text(encoding="utf-8")
        )
    with Server(database, flags=["--keep-days", "0"]) as server:
        yield server


@pytest.fixture
def phone(sit, upgraded):
    """The settings, which are in French, are left out unless they are asked for."""

    def switch_on(*keys):
        items = [{"name": key, "value": PHONE["localStorage"][key]} for key in keys]
        origins = [{"origin": upgraded.url, "localStorage": items}]
        # Otherwise an earlier test's settings and house rules would follow the player.
        sql(upgraded.database, "UPDATE players SET settings = '{}'")
        sql(upgraded.database, "DELETE FROM house_rules")
        player = sit(upgraded, storage_state={"cookies": [], "origins": origins})
        cookie = {"name": "barbu_device", "value": PHONE["cookie"]}
        player.context.add_cookies([cookie | {"domain": "127.0.0.1", "path": "/api"}])
        return player

    return switch_on


def open_pad(player, name):
    """Gives a function that reads the scores that the server holds."""
    player.page.goto(f"{player.url}/pad/{PHONE['pads'][name]}")
    expect(player.page.get_by_role("button", name="Free row")).to_be_visible()
    address = f"{player.url}/api/pads/{PHONE['pads'][name]}"
    return lambda: [row["scores"] for row in httpx2.get(address).json()["deals"]]


def settles_at(page, stored, scores):
    eventually(lambda: stored() == scores)
    expect(page.get_by_text("Waiting", exact=True)).to_have_count(0)
    expect(page.get_by_role("button", name="Use mine")).to_have_count(0)
    assert stored() == scores


def downloaded_rules(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return barbu.load_rules(download.value.path())


def test_the_waiting_entries_arrive_once_each(phone):
    player = phone("barbu.pad_outbox")
    for name, scores in ARRIVED.items():
        settles_at(player.page, open_pad(player, name), scores)


def test_the_oldest_outbox_is_kept_until_its_pads_can_be_read(phone):
    player = phone("barbu.pad_outbox")
    page, old = player.page, PHONE["localStorage"]["barbu.pad_outbox"]
    page.route("**/api/pads/*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda failed: [*json.loads(old)][-1] in failed.url):
        page.goto(player.url)
    assert page.evaluate("localStorage['barbu.pad_outbox']") == old
    page.unroute("**/api/pads/*")
    for is_offline in (True, False):
        player.context.set_offline(is_offline)
    page.wait_for_function("() => localStorage['barbu.pad_outbox'] === '{}'")
    assert json.loads(page.evaluate("localStorage['barbu.pad_edits']")).keys() == {*json.loads(old)}


def test_an_entry_that_clashes_overwrites_nothing_until_its_writer_says_so(phone):
    player = phone("barbu.pad_outbox")
    stored = open_pad(player, "clash")
    expect(player.page.get_by_text("somebody else wrote")).to_be_visible()
    assert stored() == [TRICKS, [-80, 0, 0, 0]]
    player.page.get_by_role("button", name="Use mine").click()
    settles_at(player.page, stored, [TRICKS, HEARTS])


def test_a_refused_entry_says_why_and_once_corrected_lets_the_next_one_through(phone):
    player = phone("barbu.pad_outbox")
    page, stored = player.page, open_pad(player, "refused")
    expect(page.get_by_text("Anna has the king of hearts, so must have")).to_be_visible()
    page.get_by_role("button", name="Correct").first.click()
    dialog = page.get_by_role("dialog")
    king = dialog.locator("[data-question='no_king_of_hearts.KH']")
    king.get_by_role("button", name="Béla").click()
    dialog.get_by_role("button", name="Save").click()
    settles_at(page, stored, [[0, -120, -20, -20], QUEENS])


def test_every_setting_holds(phone):
    player = phone("barbu.settings", "barbu.house-rules")
    page = player.page
    page.goto(player.url)
    expect(page.locator(".chosen-game")).to_contain_text("Chez Mamie")
    page.get_by_role("button", name="Compter les points").click()
    for seat, name in enumerate(["Anna", "Béla", "Cili", "Dani", "Emma"], 1):
        expect(page.get_by_label(f"Joueur {seat}")).to_have_value(name)
    page.keyboard.press("Escape")
    player.open_options()
    expect(page.locator(".court-choice")).to_contain_text("4 robots (Amateur)")
    expect(page.get_by_label("Votre prénom")).to_have_value("Győző")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Réglages").click()
    for name in ("Éclair", "Cartes en quatre couleurs", "Toucher deux fois"):
        expect(page.get_by_label(name)).to_be_checked()
    expect(page.get_by_label("Sons", exact=True)).not_to_be_checked()
    # What is not on this page is still kept, now that the settings have been written again.
    kept = json.loads(page.evaluate("localStorage['barbu.settings']"))
    then = json.loads(PHONE["localStorage"]["barbu.settings"])
    assert [kept[key] == then[key] for key in ("knownNames", "explained")] == [True, True]


def test_house_rules_open_whole_even_if_they_are_not_playable_yet(phone):
    player = phone("barbu.house-rules")
    page = player.page
    wanted = {"Everything": FIXTURES / "rules-v1-downloaded.toml"} | PHONE["downloads"]
    for name, rules in wanted.items():
        page.goto(player.url)
        player.open_options()
        page.get_by_role("link", name=f"Change the rules: {name}").click()
        assert downloaded_rules(page) == barbu.load_rules(rules)
    page.goto(player.url)
    player.open_options()
    page.get_by_role("link", name="Change the rules: Half done").click()
    expect(page.get_by_text("Salad: Points multiplied by: with this factor").first).to_be_visible()


def test_a_rules_link_brings_every_key(sit, upgraded):
    page = (player := sit(upgraded)).page
    page.goto(upgraded.url + PHONE["rules_link"])
    page.get_by_role("button", name="Keep these rules").click()
    player.open_options()
    page.get_by_role("link", name="Change the rules: Everything").click()
    assert downloaded_rules(page) == barbu.load_rules(FIXTURES / "rules-v1-downloaded.toml")


def test_a_table_opens_at_the_result_not_yet_read_and_is_held_to_its_shuffle(phone):
    player = phone("barbu.bookmarks", "barbu.shuffles")
    player.page.goto(f"{player.url}/table/{PHONE['table']}")
    player.play_to("summary")
    expect(player.page.get_by_role("dialog")).to_contain_text("No tricks")
    player.act("summary")
    player.waiting_for()
    player.page.evaluate("window.skippedMs += 1000")
    player.page.get_by_role("button", name="Menu").click()
    player.page.get_by_role("button", name="Check the shuffles").click()
    expect(player.page.get_by_text("Deal 1: the cards were as promised.")).to_be_visible()
