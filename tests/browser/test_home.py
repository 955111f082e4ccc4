import re

import httpx2
import pytest
from playwright.sync_api import expect

from support.api import listed_pads
from support.browser.pad_screen import open_pad
from support.browser.player import SMALL_PHONE, reload, start_double_tap
from support.pads import DUJARDIN

PLAY = "[data-action=play]"
CONTROLS = "a[href], button, input, select, summary"


def test_a_first_visit_has_few_controls_with_the_game_in_sight_and_the_gallery_a_tap_away(sit):
    player = sit()
    page = player.page
    page.goto(player.url)
    expect(page.get_by_role("link", name="About Barbu")).to_be_in_viewport()
    expect(page.locator(".chosen-game")).to_contain_text("Eight deals in a set order")
    assert page.locator(CONTROLS).count() <= 11
    assert player.serious_violations() == []
    player.open_options()
    page.get_by_role("button", name="More games").click()
    page.get_by_role("button", name="Kierki").click()
    expect(page.locator(".rule-option.chosen")).to_contain_text("Kierki")
    page.locator("dialog .start").click()
    player.play_to("card")
    assert player.api("/rules")["name"] == "Kierki"


def test_a_short_game_starts_in_one_tap_and_waits_on_the_first_screen(sit):
    player = sit(viewport=SMALL_PHONE, settings={"rules": "hungarian"}).hurry()
    page = player.page
    page.goto(player.url)
    page.get_by_role("link", name="Your player").click()
    page.get_by_role("radio", name=re.compile("queen of hearts", re.I)).check()
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="Linen").check()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Home").click()
    player.open_options()
    page.get_by_role("radio", name="Short game about 11 min").check()
    page.keyboard.press("Escape")
    page.locator(PLAY).click()
    player.play_to("card")
    state = player.api()
    assert state["deal_count"] == 8
    assert [each["portrait"] for each in state["players"][:2]] == ["QH", "JC"]
    expect(page.locator("[data-seat='0'] .avatar image")).to_have_attribute(
        "href", re.compile("QH")
    )
    assert player.serious_violations() == []

    page.goto(player.url)
    expect(page.locator(".carry-on")).to_contain_text("Your turn")
    expect(page.locator(".standing .number")).to_have_text(["0"] * 4)
    for control in page.locator(".carry-on, .ways .button, .ways input").all():
        expect(control).to_be_in_viewport(ratio=1)
    assert (player.overflow()[0], player.serious_violations()) == (0, [])


def test_a_game_goes_at_once_undo_restores_it_and_a_failure_of_either_is_said(sit):
    player = sit()
    page = open_pad(player)
    page.goto(player.url)
    remove, notice = page.get_by_role("button", name="Remove this game"), page.locator(".undo")
    undo = notice.get_by_role("button", name="Undo")

    def listed():
        return len(listed_pads(page.request, player.url))

    page.route("**/api/*/pads/*", lambda route: route.abort(), times=1)
    remove.click()
    expect(notice).to_contain_text("Not removed. Barbu is not answering")
    remove.click()
    expect(notice).to_contain_text("Removed: French box")
    assert (listed(), page.locator(".game").count()) == (0, 0)
    page.route("**/api/*/pads/*", lambda route: route.abort(), times=1)
    undo.click()
    expect(notice).to_contain_text("Undo failed. Barbu is not answering")
    page.keyboard.press("Enter")
    expect(page.locator(".game")).to_have_count(1)
    assert listed() == 1

    # The server deletes its copy of another device's pad, which Undo must send again.
    api = f"{player.url}/api"
    (pad,) = listed_pads(page.request, player.url)
    copy = page.request.get(f"{api}/pads/{pad['id']}/copy").json()
    copy |= {"rows": DUJARDIN, "played_at": 1000}
    page.request.put(f"{api}/player/finished-pads/localone", data=copy)
    (before,) = page.request.get(f"{api}/player/games?finished=true").json()["games"]
    reload(page)
    page.locator(".game-list").get_by_role("button", name="Remove this game").click()
    undo.click()
    expect(page.locator(".game")).to_have_count(2)
    (after,) = page.request.get(f"{api}/player/games?finished=true").json()["games"]
    assert after | {"token": None} == before | {"token": None}


@pytest.mark.parametrize("seats", [["me", "open", "casual"], ["me", "open", "open"]])
def test_the_bin_asks_before_it_gives_up_a_seat_and_undo_takes_it_again(sit, seats):
    player = sit()
    page, api = player.page, f"{player.url}/api"
    page.request.get(f"{api}/player")
    body = {"rules": "dujardin", "seats": seats, "name": "Zoé"}
    table = f"{api}/tables/{page.request.post(f'{api}/tables', data=body).json()['id']}"
    httpx2.post(f"{table}/seats", json={"name": "Léa"})

    def is_seated():
        own = httpx2.get(f"{table}/company").json()["players"][0]
        return own["name"] == "Zoé" and not own["is_held"]

    page.goto(player.url)
    page.get_by_role("button", name="Remove this game").click()
    warning = "a bot plays in your place" if "casual" in seats else "may take your seat"
    expect(page.get_by_role("dialog")).to_contain_text(warning)
    assert is_seated()
    page.locator("[data-action=confirm]").click()
    expect(page.locator(".undo")).to_contain_text("You have given up your seat")
    assert not is_seated()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".game")).to_have_count(1)
    assert is_seated()


def test_a_double_tap_on_the_bin_removes_one_game_and_the_notice_says_which(sit):
    player = sit()
    page, api = player.page, f"{player.url}/api"
    page.request.get(f"{api}/player")
    for name in ("Anna", "Béla", "Cili", "Dani"):
        page.request.post(f"{api}/pads", data={"rules": "dujardin", "players": [name, "Y", "Z"]})
    page.goto(player.url)
    bin_button = page.locator(".game-list").get_by_role("button", name="Remove this game").first
    bin_button.scroll_into_view_if_needed()
    again = start_double_tap(page, bin_button)
    expect(page.locator(".undo")).to_contain_text("Cili, Y, Z")
    again()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".game")).to_have_count(4)


def test_rules_only_looked_at_are_not_added_and_namesakes_are_told_apart(sit):
    player = sit()
    page, links = player.page, []
    for preset, name in (("French box", "Ours"), ("Hungarian", "Ours"), ("Classic", None)):
        page.goto(f"{player.url}/house")
        page.get_by_role("button", name=preset).first.click()
        page.wait_for_url("**/house/*")
        reload(page)
        if name:
            page.get_by_label("Name of your game").fill(name)
        page.get_by_role("button", name="Share").click()
        links.append(page.locator("dialog input").input_value())
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".chosen-game")).to_contain_text("Classic")
    player.open_options()
    own = page.locator(".rule-option:has([href^='/house/']) strong")
    expect(own).to_have_text(["Ours (2)", "Ours"])

    for link, cards in zip(links, ("32", "52"), strict=False):
        page.goto(link)
        expect(page.locator(".rules-text")).to_contain_text(f"{cards} cards")


def test_an_unknown_address_gets_a_page_with_a_way_home(sit):
    player = sit(locale="fr-FR")
    page = player.page
    assert page.goto(f"{player.url}/tabel/12").status == 404
    expect(page.get_by_role("heading")).to_have_text("Cette page n’existe pas")
    page.get_by_role("link", name="accueil").click()
    expect(page.locator(PLAY)).to_be_visible()
    assert page.request.get(f"{player.url}/api/tabel").json()["code"] == "request.no_route"
