"""The analysis table, as a player with last night's hand uses it."""

import re

import pytest
from playwright.sync_api import expect

from support.browser.pages import open_coach
from support.browser.player import reload
from support.deals import cards

HAND = cards("2S 3S 4S 5S 8S QS 2H 7H 5D 9D 3C 4C QC")
SLOW = 90_000


def enter(page, moves):
    for move in moves.split():
        count = page.locator(".study[data-at]").get_attribute("data-at")
        page.locator(f"[data-move='{move}']").click()
        expect(page.locator(".study")).to_have_attribute("data-at", str(int(count) + 1))


def test_a_hand_is_tapped_in_ranked_priced_tried_again_and_sent_to_a_friend(sit):
    player = sit(settings={"rules": "hungarian"})
    page = player.page
    page.goto(player.url)
    open_coach(page).get_by_role("link", name="Ask about a hand").click()
    for card in HAND:
        page.locator(f".deck [data-card='{card}']").click()
    ranked = page.locator(".options tbody th")
    expect(ranked.first).to_contain_text("Salad", timeout=SLOW)
    page.locator(".situation").get_by_role("button", name="No queens").click()
    expect(ranked).to_have_count(5)

    enter(page, "contract:salad QS 6S KH 9S 2S 7S")
    # The third player has shown out of spades.
    expect(page.locator(".deck [data-move]")).to_have_count(31)
    expect(page.locator(".line-of-moves .mistake")).to_have_count(1)
    assert (player.serious_violations(), player.overflow()[0]) == ([], 0)

    page.locator(".line-of-moves button").nth(1).click()
    expect(page.locator(".verdict")).to_contain_text("A mistake: Q♠")
    enter(page, "2H 3H")
    reload(page)
    page.get_by_role("button", name="From move 2: Q♠").click()
    expect(page.locator(".line-of-moves button")).to_have_count(7)

    page.get_by_role("button", name="Hands and rules").click()
    page.get_by_role("radio", name="Player 3").check()
    field = page.get_by_label("Or type them")
    field.fill("K♥ Q")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The queen has no suit")
    field.fill("pikk ász")
    field.press("Enter")
    expect(page.locator(".deck [aria-pressed=true]")).to_have_attribute("data-card", "AS")
    page.get_by_role("button", name="To the table").click()
    expect(page.get_by_role("alert")).to_contain_text("holds the ace of spades")

    friend = sit().page
    friend.goto(page.url.replace("//AS", "//AH"))
    expect(friend.locator(".options thead")).to_contain_text("With their cards")
    friend.get_by_role("button", name="Play it from here").click()
    expect(friend.locator(".hand .playable")).to_have_count(13)
    friend.get_by_role("button", name="Menu").click()
    friend.get_by_role("link", name="Back to the analysis table").click()
    expect(friend.locator(".line-of-moves button")).to_have_count(7)


def test_slips_are_put_right_without_entering_the_deal_again(sit):
    player = sit()
    page, moves = player.page, "contract:no_queens.JC.8C.9C.AC.7D.8D.KD.TD"
    page.goto(f"{player.url}/analysis#rules=dujardin&hands=2S.7S&moves={moves}&at=9")
    expect(page.get_by_role("alert")).to_contain_text("2S is not in this deck")
    for suit in ("♠Q A", "♥10 K ♦8 9", "♣Q"):
        page.get_by_label("Or type them").fill(suit)
        page.keyboard.press("Enter")
        expect(page.locator("input:not(:placeholder-shown)")).to_have_count(0)
    expect(page.get_by_role("alert")).to_contain_text("The deal stops before J♣")
    enter(page, "QC")
    page.get_by_role("button", name="keep the 7 later moves").click()
    expect(page.locator(".study")).to_have_attribute("data-at", "9")

    page.get_by_role("button", name="Hands and rules").click()
    page.get_by_label("Rules").select_option(label="French box, your choice")
    expect(page).to_have_url(re.compile("dujardin-choice"))
    page.get_by_role("button", name="To the table").click()
    expect(page.locator(".line-of-moves button")).to_have_count(9)


@pytest.mark.parametrize("language", ["fr", "hu"])
def test_it_fits_a_phone_held_sideways(sit, language):
    player = sit(viewport={"width": 568, "height": 320}, settings={"language": language})
    page, hand = player.page, ".".join(HAND)
    page.goto(f"{player.url}/analysis#rules=hungarian&hands={hand}&moves=contract:salad.2S&at=2")
    expect(page.locator(".last-choice")).to_be_visible(timeout=SLOW)
    arrows, deck = (page.locator(css).bounding_box() for css in (".stepper", ".deck"))
    assert player.overflow()[0] == 0
    assert arrows["x"] >= deck["x"] + deck["width"]
