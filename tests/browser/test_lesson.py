import re

from playwright.sync_api import expect

from support.browser.player import reload
from support.lessons import follow_lesson

SUITS = ("spades", "hearts", "clubs", "diamonds")


def test_a_beginner_meets_the_cards_errs_reloads_and_goes_on_to_a_game(sit):
    player = sit(viewport={"width": 320, "height": 568}).hurry()
    page = player.page
    king = page.locator(".speech")
    page.goto(player.url)
    page.get_by_role("button", name="Learn", exact=True).click()
    expect(page.locator(".exhibits li")).to_have_text([re.compile(f"{s}$") for s in SUITS])
    follow_lesson(page, until="from the lowest to the highest")
    expect(page.locator(".exhibits .card")).to_have_count(8)
    assert (player.serious_violations(), player.overflow()) == ([], [0, 0])
    follow_lesson(page, until="tap your club")
    page.locator(".hand [data-card='8H']:not([data-move])[aria-disabled=true]").click(force=True)
    expect(king).to_have_text("You must follow suit: play a club")
    assert player.serious_violations() == []
    page.locator(".hand [data-pointed]").press("Enter")
    expect(king).to_contain_text("king of clubs is the highest")

    follow_lesson(page, until="Which of yours can take")
    page.locator(".hand [data-card='8S']").press("Enter")
    expect(king).to_contain_text("beats your eight of spades")
    page.wait_for_url(f"**/{page.locator('.table').get_attribute('data-seq')}")
    reload(page)
    expect(king).to_contain_text("beats your eight of spades")
    page.get_by_role("button", name="Try again").press("Enter")
    expect(page.locator(".hand [data-pointed]")).to_have_attribute("data-card", "AS")

    follow_lesson(page, until="Careful")
    assert player.overflow() == [0, 0]
    page.get_by_role("button", name="Chapters").press("Enter")
    page.get_by_role("button", name="Play a real game").press("Enter")
    page.locator("[data-action=play]").press("Enter")
    assert player.waiting_for() == "card"  # what was just taught is not explained again
    assert {each["bot"] for each in player.api()["players"]} == {None, "lahire", "david", "cesar"}
