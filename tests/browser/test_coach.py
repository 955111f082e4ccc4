import json

import httpx2
from playwright.sync_api import expect

from support.api import eventually
from support.browser.pages import open_coach
from support.browser.player import DESKTOP, attempts, reload
from support.deals import record_with_a_mistake
from support.pads import DUJARDIN, NAMES


def wait_for_the_coach(server):
    eventually(lambda: httpx2.get(f"{server.url}/api/bots").json()["status"] == "ready", 60)


def test_a_pad_joins_the_players_figures_once_they_say_who_they_are(sit):
    player = sit()
    page = player.page
    page.goto(f"{player.url}/coach")
    expect(page.get_by_role("link", name="Play a game")).to_be_visible()
    pad = {"rules": {"extends": "dujardin"}, "players": NAMES[:4], "rows": DUJARDIN}
    pad |= {"is_ended": False, "created_at": 1000}
    assert page.request.post(f"{player.url}/api/pad-copies", data=pad).ok
    page.reload()
    page.get_by_role("button", name="Anna").click()
    figures = page.locator(".headline b")
    expect(figures).to_have_text(["1", "0", "−300"])
    expect(page.get_by_role("row", name="Salad")).to_contain_text("−200−67")
    assert (player.serious_violations(), player.overflow()[0]) == ([], 0)
    page.get_by_role("button", name="Change").click()
    page.get_by_role("button", name="Cili").click()
    expect(figures.nth(1)).to_have_text("1")
    page.reload()
    expect(page.get_by_text("you are Cili")).to_be_visible()


def test_a_guided_game_explains_the_contract_and_waits_for_its_hints(sit, server):
    wait_for_the_coach(server)
    player = sit(locale="fr-FR")
    page = player.page
    warming = {"code": "hint.warming", "params": {}, "where": [], "detail": ""}
    page.route("**/hint", lambda route: route.fulfill(status=503, json=warming))
    page.goto(f"{player.url}/learn/dujardin/4/99")
    page.get_by_role("button", name="Jouer avec des conseils").click()
    expect(page.get_by_role("log")).to_contain_text("Évitez de ramasser les plis")
    waiting = page.get_by_text("Le coach arrive")
    for _ in attempts():
        waiting.or_(page.locator(".hand [data-move]")).first.wait_for()
        if waiting.count():
            break
        assert page.locator(".playable").count() <= 1  # no choice is offered without a hint
        player.act("card")
    expect(page.locator("[data-move]")).to_have_count(0)
    page.unroute("**/hint")
    player.play_until(lambda name: name == "card" and page.locator(".playable").count() > 1)
    expect(page.locator(".hint-line")).not_to_contain_text("−")
    expect(page.locator(".worth.best")).to_have_count(1)
    assert (player.serious_violations(), player.overflow()) == ([], [0, 0])


def test_a_record_is_reviewed_by_keyboard_and_its_mistake_tried_again(sit, server):
    wait_for_the_coach(server)
    record = record_with_a_mistake()
    player = sit(viewport=DESKTOP)
    page = player.page
    page.goto(player.url)
    open_coach(page)

    def upload(content):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": content.encode()}
        page.locator(".coach-page input").set_input_files(file)

    upload(json.dumps(record).replace('"8S", "AS"]', '"8S", "AH"]'))
    expect(page.get_by_role("alert")).to_contain_text("deal 1: move 4 (AH)")
    upload(json.dumps(record))
    expect(page.get_by_role("heading", name="Whose play should be reviewed?")).to_be_visible()
    page.get_by_role("link", name="Anna").click()
    expect(page.locator(".costly b")).to_have_text("80")
    assert player.serious_violations() == []

    page.locator(".deal-list a").press("Enter")
    expect(page.locator(".open-hand .card")).to_have_count(32)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".in-trick .card")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    expect(page.locator(".verdict")).to_contain_text("A mistake: A♠")
    expect(page.locator(".options")).to_have_count(0)
    assert player.serious_violations() == []

    reload(page)
    page.get_by_role("button", name="Try again").click()
    page.get_by_role("link", name="Back to the review").click()
    page.get_by_role("button", name="Try again").click()
    player.act("card", page.locator(".playable[data-card='7S']"))
    player.play_to("summary")
    expect(page.locator("dialog")).to_contain_text("You found it: 7♠")
    expect(page.locator("dialog")).to_contain_text("In the game, you scored −80")
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator(".idea")).to_contain_text("this trick cannot be yours")
    expect(page.locator(".in-trick[data-pointed]")).to_have_count(1)
    page.get_by_text("The figures").click()
    expect(page.locator(".options .current")).to_contain_text("−80 for sure")


def test_a_challenge_gives_a_friend_the_same_cards_and_a_comparison(sit, server):
    setter, friend = sit().hurry(), sit(settings={"name": "Léa"}).hurry()
    setter.context.request.get(f"{server.url}/api/player")
    rules = {"extends": "dujardin", "play": ["no_king_of_hearts"]}
    table = {"rules": rules, "name": "Zoé", "seats": ["me", *["casual"] * 4]}
    opened = setter.context.request.post(f"{server.url}/api/tables", data=table).json()
    setter.page.goto(f"{server.url}/table/{opened['id']}")
    setter.play_to("over")
    setter.page.get_by_role("button", name="Challenge a friend").click()
    setter.page.get_by_label("Your name").fill("Zoé")
    setter.page.keyboard.press("Enter")
    friend.page.goto(setter.page.get_by_role("textbox", name="Challenge").input_value())
    expect(friend.page.locator(".contest")).to_contain_text("Zoé scored")
    friend.page.locator(".start").click()
    friend.play_to("over")
    assert friend.api("/record")["deals"][0]["hands"] == setter.api("/record")["deals"][0]["hands"]
    reload(setter.page)
    for player in (friend, setter):
        expect(player.page.locator(".results tr")).to_have_count(2)
