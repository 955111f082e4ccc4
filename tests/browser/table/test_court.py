"""Meeting the court: Barbu's choice, a step up, one's own pick, and the waiting room."""

from playwright.sync_api import expect

from barbu.features.tables.model.room import Seat
from support.browser.player import attempts, reload
from support.rigging import rig


def bots(player):
    return [each["bot"] for each in player.api()["players"][1:]]


def test_a_win_is_a_step_up_which_is_said_and_recorded_and_the_rematch_takes_it(sit, server):
    player = sit(settings={"bots": None}).hurry()
    others = [Seat("David", "david"), Seat("Caesar", "cesar"), Seat("Argine", "argine")]
    rules = {"extends": "dujardin", "play": ["no_tricks"]}
    # Everybody has two ranks in every suit, so Argine takes every trick.
    hands = (" ".join(r + s for r in ranks for s in "SHDC") for ranks in ("78", "9T", "JQ", "KA"))
    page = rig(player, server, rules, *hands, others=others)
    page.locator("[data-seat='3'] .seat-button").click()
    expect(page.locator(".seat-list > li").last).to_contain_text("strength 4 of 8")
    page.keyboard.press("Escape")
    player.play_to("over")
    reload(page)
    again = page.get_by_role("button", name="Play again")
    expect(again).to_contain_text("You move up")
    expect(page.locator(".next-opponents")).to_contain_text("Games: you 1, Argine 0")
    announced = page.locator(".next-opponents strong").all_inner_texts()
    assert player.serious_violations() == []
    again.click()
    expect(page.locator(".table")).to_be_visible()
    assert [each["name"] for each in player.api()["players"][1:]] == announced
    assert "david" not in bots(player)


def test_a_pick_is_kept_and_its_greeting_can_be_silenced(sit):
    player = sit(settings={"bots": None}, locale="fr-FR")
    page = player.page
    player.context.clock.install()
    page.goto(player.url)
    player.open_options()
    faces = page.locator(".court-faces")
    expect(faces.locator(".chosen")).to_have_text(["David", "César", "Argine"])
    for name in ("David", "Argine", "César", "Lahire"):  # the last one left cannot be taken away
        faces.get_by_role("checkbox", name=name).click()
    expect(faces.locator(":checked")).to_have_count(2)
    assert player.serious_violations() == []
    page.keyboard.press("Escape")
    reload(page)
    expect(page.locator("[data-action=play]")).to_contain_text("Lahire, César")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 600"))  # so that the greeting stays
    page.locator("[data-action=play]").click()
    greeting = page.locator("[data-feeling=hello]")
    for _ in attempts():
        if greeting.count():
            break
        page.clock.run_for(100)
    assert [each["name"] for each in player.api()["players"][1:]] == ["Lahire", "Lahire 2", "César"]
    for name in ("Menu", "Réglages"):
        page.evaluate("window.skippedMs += 1000")
        page.get_by_role("button", name=name).click()
    expect(greeting).to_be_attached()
    page.evaluate("window.skippedMs += 1000")
    page.get_by_label("Les adversaires réagissent").uncheck()
    expect(greeting).to_have_count(0)


def test_a_host_seats_one_member_and_barbu_fills_the_other_seats(sit):
    player = sit(settings={"bots": None, "name": "Zoé"})
    page = player.page
    page.goto(player.url)
    page.locator("[data-action=friends]").click()
    page.locator("dialog .start").click()
    seat = page.get_by_label("Who takes seat 2")
    expect(seat).not_to_contain_text("Random")
    seat.select_option("cesar")
    page.get_by_role("button", name="Start with 2 bots").click()
    expect(page.locator(".table")).to_be_visible()
    assert bots(player) == ["cesar", "david", "argine"]
