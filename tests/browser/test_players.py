"""One player in two browsers."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from support.api import eventually, listed_pads
from support.pads import NAMES
from support.server import Server

STORED = json.loads((Path(__file__).parents[1] / "fixtures/browser/browser-v3.json").read_bytes())


def test_a_device_is_linked_plays_the_same_hand_and_cuts_the_first_off(sit):
    phone, laptop = sit(settings={"rules": "dujardin"}), sit()
    first, second = phone.page, laptop.page
    phone.start()
    table = first.url
    first.goto(f"{phone.url}/player")
    first.get_by_label("Your name").fill("Zoé")
    first.get_by_role("button", name="Switch devices").click()
    first.get_by_role("button", name="This one").click()
    code = first.locator("strong.link-code").inner_text()
    second.goto(f"{laptop.url}/player/link#wrongwrong")
    expect(second.get_by_role("alert")).to_contain_text("code is wrong")
    second.get_by_label("Code").fill(code)
    second.keyboard.press("Enter")
    expect(second.locator(".whose")).to_contain_text("Zoé")
    second.get_by_role("button", name="Yes, that is me").click()
    expect(first.get_by_role("dialog")).to_contain_text("on this device too")
    second.locator(".carry-on > a").click()
    first.goto(table)
    for player in (phone, laptop):
        player.play_to("card")
    assert phone.hand() == laptop.hand()

    tab = laptop.new_tab()
    tab.goto(f"{laptop.url}/player")
    expect(tab.get_by_label("Your name")).to_have_value("Zoé")
    tab.get_by_role("button", name="Cut off").first.click()
    tab.locator("[data-action=confirm]").click()
    expect(first.get_by_role("dialog")).to_contain_text("has been cut off")
    expect(tab.locator(".devices")).to_have_count(0)
    tab.close()
    assert phone.hand() == []
    before = laptop.api()["seq"]
    laptop.play_until(lambda _: laptop.api()["seq"] > before)


def test_a_stored_cut_off_removal_and_way_back_still_hold(sit):
    player = sit()
    page, api = player.page, f"{player.url}/api"
    page.request.get(f"{api}/player")
    page.request.patch(f"{api}/player", data={"settings": {"name": "Zoé", "felt": "wine"}})
    pad = page.request.post(f"{api}/pads", data={"rules": "dujardin", "players": NAMES[:4]}).json()
    for key, value in STORED.items():
        text = json.dumps(value).replace(STORED["barbu.history"]["unwanted"][0]["id"], pad["id"])
        player.context.add_init_script(f"localStorage[{key!r}] = {json.dumps(text)}")
    page.goto(player.url)
    expect(page.locator(".ended")).to_contain_text("cut off")
    expect(page.locator("html")).to_have_attribute("data-felt", "wine")
    eventually(lambda: listed_pads(page.request, player.url) == [])
    page.goto(f"{player.url}/pad/{pad['id']}")
    [way_back] = STORED["barbu.waysBack"]["ways"]
    expect(page.locator(".pad-bar > a")).to_have_attribute("href", way_back["to"])


def test_a_closed_server_asks_for_its_password_and_its_invitations_let_people_in(sit, tmp_path):
    flags = ("--password", "sesame", "--contact", "<b>Ann</b>")
    with Server(tmp_path / "closed.sqlite", flags=flags) as closed:
        host, guest = sit(closed).page, sit(closed).page
        host.goto(f"{closed.url}/club")
        host.get_by_label("Password").fill("Sesame")
        host.keyboard.press("Enter")
        expect(host.locator(".door")).to_have_count(0)
        body = {"name": "Les Dames", "organiser": "Ann"}
        club = host.request.post(f"{closed.url}/api/clubs", data=body).json()["id"]
        host.goto(f"{closed.url}/club/{club}/members")
        link = host.locator(".share input").first
        expect(link).to_have_value(re.compile(r"\?entry="))

        guest.goto(f"{closed.url}/about")
        expect(guest.get_by_text("<b>Ann</b>")).to_be_visible()
        guest.goto(f"{closed.url}/?entry=of-an-earlier-password")
        expect(guest.locator(".door")).to_contain_text("This invitation no longer opens")
        assert "entry" not in guest.url
        guest.goto(link.input_value())
        expect(guest.get_by_role("heading", name="Les Dames")).to_be_visible()
        assert "entry" not in guest.url
