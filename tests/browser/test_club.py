"""A club, from its founding to its standings."""

import re

import httpx2
import pytest
from playwright.sync_api import expect

from support.api import finish
from support.browser.player import DESKTOP, play_together
from support.clubs import NAMES, Club, seat_at

ONE_DEAL = {"extends": "dujardin", "name": "Ours", "play": ["no_king_of_hearts"]}


def join(player, link, name):
    player.page.goto(link)
    player.page.locator("[autocomplete='nickname']").fill(name)
    player.page.locator("[data-action=join]").click()
    expect(player.page.get_by_role("button", name="Open a table")).to_be_visible()
    return player


def press_twice_after_a_lost_reply(page, button, path):
    """The first request reaches the server, but its reply never comes."""
    page.route(re.compile(path), lambda route: (route.fetch(), route.abort()), times=1)
    button.click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    button.click()


def finish_over_http(server, address, table):
    """Tapping through the same deal twice more would only take time."""
    path, seats = address.replace(f"{server.url}/table/", "/tables/"), []
    with httpx2.Client(base_url=server.url) as client:
        for person in table:
            person.page.close()
            (own,) = person.context.request.get(f"{server.url}/api/player{path}").json()["seats"]
            seats.append(seat_at(client, path.rpartition("/")[2], own["seat"], own["token"]))
        finish(seats)


def test_a_duplicate_night_of_nine_on_three_tables(sit, server):
    anna = sit().hurry()
    page = anna.page
    page.goto(server.url)
    page.locator("[data-action=friends]").click()
    page.get_by_role("link", name="Start a club").click()
    page.get_by_label("The club’s name").fill("<b>Le Roi</b>")
    page.locator("[autocomplete='nickname']").fill("Anna")
    page.get_by_role("button", name="Start the club").click()
    link = page.get_by_label("Invitation link").input_value()
    club = link.partition("/join")[0]
    reply = anna.context.request.patch(
        club.replace("/club/", "/api/clubs/"), data={"rules": ONE_DEAL}
    )
    assert reply.ok
    people = [anna, *(join(sit(), link, name) for name in NAMES[1:9])]

    page.goto(club)
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Le Roi</b>")
    page.get_by_role("link", name="Start a night").click()
    page.get_by_role("button", name="Tick everybody").click()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_role("checkbox", name=re.compile("^Duplicate")).check()
    assert anna.serious_violations() == []
    page.locator("[data-action=draw]").click()
    expect(page.locator(".night-tables > li")).to_have_count(3)
    screen = sit(viewport=DESKTOP).page
    screen.goto(page.url)

    tables = {}
    for person in people:
        if person is not anna:  # the club's page has shown them the night by itself
            person.page.locator(".tonight").click()
        person.page.locator("[data-action=sit]").click()
        expect(person.page.locator(".table")).to_be_visible()
        tables.setdefault(person.page.url, []).append(person)
    assert [len(each) for each in tables.values()] == [3, 3, 3]

    (address, own), *others = tables.items()
    play_together(own, lambda _, action: action == "summary")
    expect(screen.locator(".night-tables").get_by_text("Finished")).to_have_count(1)
    own[0].play_to("over")
    expect(own[0].page.get_by_role("heading", level=1)).to_have_text("This table has finished")
    expect(screen.locator(".night-tables .number")).to_have_count(0)
    outsider = others[0][1][0].page
    outsider.goto(address)
    expect(outsider.locator("main")).to_contain_text("still playing these cards")
    for address, table in others:
        finish_over_http(server, address, table)

    expect(screen.locator(".night-ranking tbody tr")).to_have_count(9)
    anna.play_to("over")
    expect(page.locator(".game-end")).to_contain_text("The margin is how many points")
    page.locator("[data-action=club]").click()
    expect(page.locator(".night-ranking .mine")).to_contain_text("Anna")
    assert (anna.serious_violations(), anna.overflow()[0]) == ([], 0)
    page.get_by_role("link", name="Deal 1").click()
    expect(page.locator(".laid-hand > span")).to_have_count(30)
    expect(page.locator("tbody tr")).to_have_count(9)
    page.goto(f"{club}/standings")
    expect(page.locator(".standings tbody td:nth-of-type(2)")).to_have_text(["1"] * 9)
    assert (anna.serious_violations(), anna.overflow()[0]) == ([], 0)
    page.get_by_role("button", name="Strike this game out").first.click()
    expect(page.locator(".standings tbody td:nth-of-type(2)")).to_have_text(["1"] * 6 + ["0"] * 3)


def test_an_organiser_draws_again_corrects_a_members_pad_and_cannot_just_leave(sit, server):
    anna = sit()
    page = anna.page
    with httpx2.Client(base_url=server.url, cookies={"barbu_device": "secretary"}) as client:
        club = Club(client, 1, rules=ONE_DEAL)
        client.cookies.clear()
        for name in NAMES[1:6]:
            club.join(name)
            client.cookies.clear()
        anna.context.add_cookies(
            [{"name": "barbu_device", "value": "secretary", "url": f"{server.url}/api"}]
        )
        address = f"{server.url}/club/{club.id}"
        club.pad([1, 2, 3, 4]).enter([8, 0, 0, 0])  # on another device
        wrong = club.night(rules="dujardin", players=3, pads=True)
        club.call("POST", f"{wrong.path}/close")
        wrong_page = f"{address}/night/{wrong.drawn['id']}"

    page.goto(wrong_page)
    page.locator(".night .buttons a").click()
    expect(page.get_by_role("radio", name="With real cards")).to_be_checked()
    expect(page.get_by_role("radio", name="3", exact=True)).to_be_checked()
    expect(page.locator("option:checked")).to_have_text("French box")
    press_twice_after_a_lost_reply(page, page.locator("[data-action=draw]"), "/nights$")
    expect(page.locator(".night-tables > li")).to_have_count(2)
    night = page.url
    assert page.request.get(f"{server.url}/api/clubs/{club.id}").json()["night_count"] == 2
    page.get_by_role("button", name="Add or replace a player").click()
    page.get_by_label("Who sits down").select_option(label="A guest")
    page.get_by_label("The guest’s name").fill("Zoé")
    page.get_by_label("In place of").select_option(
        label=page.locator("option", has_text="Feri").inner_text()
    )
    page.get_by_role("button", name="Seat them").click()
    expect(page.locator(".night-tables")).to_contain_text("Zoé")
    page.goto(wrong_page)
    page.locator(".tonight").click()
    page.locator("[data-action=sit]").click()
    page.locator(".pad-bar a").click()
    expect(page).to_have_url(night)

    page.goto(f"{address}/standings")
    page.get_by_role("button", name="Strike this game out").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 300) }"
    )
    page.wait_for_timeout(600)
    expect(page.locator(".struck")).to_have_count(1)
    page.locator(".struck a").click()
    expect(page.locator(".pad-board > button")).to_be_visible()  # only for those who may write

    page.goto(f"{address}/standings")
    page.get_by_role("button", name="Enter a game from paper").click()
    for seat, name in enumerate(NAMES[:4]):
        page.get_by_role("combobox", name=f"Seat {seat + 1}").select_option(label=name)
    for seat in range(4):
        expect(page.locator(".points-field input:invalid")).to_have_count(4 - seat)
        page.locator(".points-field input").nth(seat).fill(f"-{10 * seat}")
    save = page.get_by_role("button", name="Save the result")
    press_twice_after_a_lost_reply(page, save, r"/pads\?")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".game-list li")).to_have_count(2)
    page.get_by_role("button", name="Correct this game").first.click()
    page.get_by_role("combobox", name="Seat 1").select_option(label="Feri")
    assert anna.serious_violations() == []
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".standings tbody tr").first).to_contain_text("Feri")

    page.goto(f"{address}/settings")
    page.get_by_label("Its name").fill("Spring")
    page.keyboard.press("Enter")
    expect(page.locator("dialog h2")).to_have_text("Start the season “Spring”?")

    page.goto(f"{address}/members")
    page.locator(".member-list button").first.click()
    page.get_by_role("button", name="Leave the club").click()
    page.locator("[data-action=confirm]").click()
    expect(page.locator("dialog [role=alert]")).to_contain_text("organiser")


@pytest.mark.parametrize("duplicate", [False, True])
def test_open_tables_follow_when_an_organiser_seats_a_member_who_is_watching(
    sit, server, duplicate
):
    anna, cili = sit(), sit()

    def call(player, method, path, **body):
        reply = player.context.request.fetch(
            f"{server.url}/api{path}", method=method, data=body or None
        )
        assert reply.ok, reply.text()
        return reply.json() if reply.body() else None

    for player in (anna, cili):
        call(player, "GET", "/player")
    club = call(anna, "POST", "/clubs", name="Roi", organiser="Anna", rules=ONE_DEAL)
    path = f"/clubs/{club['id']}"
    late, other = (
        call(cili, "POST", f"{path}/members", name=name, invitation=club["invitation"])["member"]
        for name in ("Cili", "Béla")
    )
    wish = {"members": [club["member"], other], "bots": "random", "duplicate": duplicate}
    (table,) = call(anna, "POST", f"{path}/nights", **wish)["tables"]
    for player in (anna, cili):
        player.page.goto(f"{server.url}/table/{table['id']}")
    expect(anna.page.locator(".hand button")).to_have_count(8)
    expect(cili.page.get_by_role("button", name="Switch devices")).to_be_visible()

    seat = table["members"].index(None)
    call(anna, "PUT", f"{path}/games/{table['id']}/seats/{seat}", member=late)
    expect(cili.page.locator(".hand button").first).to_be_visible()
    expect(anna.page.locator(".seat", has_text="Cili")).to_have_count(1)


def test_a_member_is_out_at_once_and_undo_brings_them_back(sit, server):
    page = sit().page
    with httpx2.Client(base_url=server.url) as client:
        client.get("/api/player")
        cookie = {"name": "barbu_device", "value": client.cookies["barbu_device"]}
        page.context.add_cookies([cookie | {"url": f"{server.url}/api/"}])
        club = Club(client, 2)
        page.goto(f"{server.url}/club/{club.id}/members")
        link = page.get_by_label("Invitation link")
        first_link = link.input_value()
        page.locator(".member-list li", has_text="Béla").get_by_role("button").click()
        page.get_by_role("button", name="Remove from the club").click()
        expect(page.locator(".undo")).to_contain_text("Béla is out of the club")
        expect(link).not_to_have_value(first_link)
        assert list(club.standings()) == ["Anna"]
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".undo")).to_have_count(0)
        expect(page.locator(".member-list li")).to_have_count(2)
        assert list(club.standings()) == ["Anna", "Béla"]
