"""A television shows the table, a pad or a night, and a phone is then just a hand."""

import httpx2
from playwright.sync_api import expect

from support.api import ONE_DEAL, Seat, at_table, finish, in_turn
from support.browser.player import attempts, reload
from support.clubs import Club, done
from support.pads import Pad

TELEVISION = {"width": 1920, "height": 1080}
ACROSS_THE_ROOM = 30  # in pixels, the least size of text

# Counts the sounds that are made, and the wake locks that are held.
SPIES = """
    Object.assign(window, { sounds: 0, locks: 0 });
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };
    AudioBufferSourceNode.prototype.start = AudioScheduledSourceNode.prototype.start;
    WakeLock.prototype.request = async () => (locks++, { release: () => locks-- });
"""
SMALL_TEXT = """least => [...document.querySelectorAll(".tv > main *")]
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .filter((each) => each.checkVisibility() && !each.closest(".unseen, .card"))
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < least)
    .map((each) => each.textContent)"""


def is_readable(page):
    return page.evaluate(SMALL_TEXT, ACROSS_THE_ROOM) == []


def card_width(phone):
    return phone.page.locator("[data-hand] .card").first.bounding_box()["width"]


def test_a_television_is_the_table_through_a_game_and_its_rematch(sit, server):
    phone = sit(settings={"sound": True})
    url = server.url.replace("127.0.0.1", "barbu.localhost")  # which counts as another device's
    phone.context.add_init_script(SPIES)
    with httpx2.Client(base_url=server.url) as client:
        host = Seat(client, ONE_DEAL, ["me", "open", "casual", "casual"], wait_for_host=True)
        phone.page.goto(f"{url}/table/{host.id}")
        phone.sit_down("Léa")
        phone.page.locator("[data-action=screen]").click()
        expect(phone.page.locator("[data-code]")).to_have_attribute("data-code", host.code)
        phone.page.keyboard.press("Escape")

        tv = phone.new_tab()  # so its browser has a seat
        tv.set_viewport_size(TELEVISION)
        tv.goto(f"{url}/tv")
        tv.locator("input").press_sequentially("000000")
        expect(tv.get_by_text("No table has this code")).to_be_visible()
        tv.locator("input").fill(host.code)
        expect(tv.locator(".qr svg")).to_be_visible()
        expect(tv.get_by_text("Léa")).to_be_visible()
        assert is_readable(tv)

        host.call("POST", "/start", bots="casual")
        expect(phone.page.locator("[data-hand-only=true]")).to_be_visible()
        expect(tv.locator(".seat")).to_have_count(4)
        expect(phone.page.locator(".edge .seat").first).to_be_hidden()
        for _ in attempts():
            if (state := host.state())["turn"] == 1:
                break
            if state["legal_moves"]:
                host.move(state["seq"], state["legal_moves"][0])
        assert phone.waiting_for() == "card"
        large, played = card_width(phone), phone.page.locator("[data-hand] [data-move]").first
        card = played.get_attribute("data-card")
        assert tv.locator("[data-hand], [data-move]").count() == 0
        assert not set(phone.hand()) & set(
            tv.locator("[data-card]").evaluate_all("all => all.map(e => e.dataset.card)")
        )
        assert is_readable(tv)
        heard = [page.evaluate("sounds") for page in (phone.page, tv)]
        phone.act("card", played)
        tv.wait_for_function("before => sounds > before", arg=heard[1])
        expect(phone.page.locator(f"[data-hand] [data-card='{card}']")).to_have_count(0)
        assert phone.page.evaluate("sounds") == heard[0]
        assert [page.evaluate("locks") for page in (phone.page, tv)] == [1, 1]

        phone.page.locator("[data-hand-only]").click()
        reload(phone.page)
        expect(phone.page.locator("[data-hand-only=false]")).to_be_visible()
        expect(phone.page.locator(".edge .seat").first).to_be_visible()
        assert card_width(phone) < large / 1.3
        phone.page.locator("[data-hand-only]").click()
        tv.keyboard.press("Shift")
        tv.get_by_label("Type another code").click()
        expect(phone.page.locator(".edge .seat").first).to_be_visible()
        tv.go_back()

        cookies = {each["name"]: each["value"] for each in phone.context.cookies()}
        with httpx2.Client(base_url=server.url, cookies=cookies) as as_lea:
            lea = at_table(as_lea, host.id)
            lea.number = 1
            phone.page.close()
            finish([host, lea])
        expect(tv.locator("[data-game-over]")).to_be_visible()
        rematch = host.call("POST", "/rematch").json()["id"]
        expect(tv).to_have_url(f"{url}/tv/table/{rematch}")
        expect(tv.get_by_text("Zoé has asked for a rematch.")).to_be_visible()


def test_a_television_shows_long_names_whole_and_every_double_of_four(sit, server):
    tv = sit(viewport=TELEVISION).page
    rules = {"extends": "classic", "play": ["no_tricks"], "doubling": {"owed": 0}}
    with httpx2.Client(base_url=server.url) as client:
        host = Seat(client, rules, ["me", "open", "open", "open"], name="Mamie Hélène")
        people = [host, *map(host.friend, ["Jean-Christophe", "Marie-Claire", "Nagy Zsuzsanna"])]
        for _ in attempts():
            person, state = in_turn(people)
            if state["deal"]["tricks"]:
                break
            person.move(state["seq"], max(state["legal_moves"], key=len))
    tv.goto(f"{server.url}/tv/table/{host.id}")
    expect(tv.locator("[data-double]")).to_have_count(6)
    for pair in tv.locator("[data-double]").all():
        expect(pair).to_be_in_viewport(ratio=0.99)
    cut = "all => all.filter((e) => e.scrollHeight > e.clientHeight + 3).map((e) => e.textContent)"
    assert tv.locator(".seat-name").evaluate_all(cut) == []


def test_a_television_follows_a_pad_and_then_a_nights_rounds(sit, server):
    television = sit(viewport=TELEVISION)
    tv = television.page
    with httpx2.Client(base_url=server.url) as client:
        pad = Pad(client)
        tv.goto(f"{server.url}/tv/{done(pad.call('PUT', '/code'))['code']}")
        expect(tv.get_by_text("Deal 1 of 8")).to_be_visible()
        pad.put(0)
        expect(tv.locator("tbody .tv-total")).to_have_text(["−10", "−20", "−20", "−30"])
        assert is_readable(tv)
        assert television.serious_violations() == []

        club = Club(client, 6, rules=ONE_DEAL)
        night = club.night(players=3, pads=True)
        code = done(club.call("PUT", f"{night.path}/code"))["code"]
        next_round = club.night(players=3, pads=True).drawn["id"]
        tv.goto(f"{server.url}/tv/{code}")
        expect(tv).to_have_url(f"{server.url}/tv/night/{next_round}")
        expect(tv.locator(".tv-tables .tv-name")).to_have_count(6)
        assert is_readable(tv)
