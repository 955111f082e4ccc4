"""What the table shows and does, in positions set up for the purpose."""

import time

import pytest
from playwright.sync_api import expect

from support.browser.player import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, reload
from support.deals import CLUBS, DIAMONDS, HEARTS, SPADES
from support.rigging import rig

CORNER = {"x": 14, "y": 20}
THIRTEEN = "2S 5S 9S JS KS 3H 4H TH AH 6C 7C 8D QD"


def card(page, name):
    return page.locator(f".hand [data-card='{name}']")


def test_a_card_that_cannot_be_played_says_why(sit, server):
    page = rig(sit(), server, "dujardin", "7S KH", "", "", "AS", declarer=3, moves="AS")
    expect(card(page, "7S")).to_have_class("playable")
    card(page, "KH").click(position=CORNER, force=True)
    expect(page.get_by_role("alert")).to_have_text("You must follow suit: play a spade")
    expect(card(page, "KH")).to_have_class("barred")


@pytest.mark.parametrize(("locale", "letters"), [("en", "JQKA"), ("fr", "VDRA"), ("hu", "BDKÁ")])
def test_indices_are_in_the_readers_letters(sit, server, locale, letters):
    page = rig(sit(locale=locale), server, "dujardin", SPADES)
    expect(page.locator(".hand .card-small .index")).to_have_text(["7", "8", "9", "10", *letters])


def test_a_double_tap_plays_one_card(sit, server):
    player = sit(has_touch=True)
    # After an ace the turn comes straight back, with another playable card under the finger.
    hand = "AS KS AH KH AD KD AC KC"
    page = rig(player, server, "dujardin-choice", hand, moves="contract:domino rank:A")
    expect(card(page, "AH")).to_have_class("playable")
    player.settle()
    box = card(page, "AH").bounding_box()
    # The taps carry their own times, so a busy machine cannot pull them apart.
    mouse, now = player.context.new_cdp_session(page), time.time()
    spot = {"x": box["x"] + 14, "y": box["y"] + 20, "button": "left"}

    def tap(count):
        for step, kind in enumerate(["mousePressed", "mouseReleased"], 2 * count):
            event = {"type": kind, "clickCount": count, "timestamp": now + 0.09 * step}
            mouse.send("Input.dispatchMouseEvent", spot | event)

    tap(1)
    expect(page.get_by_role("button", name="End my turn")).to_be_visible()
    player.settle()
    tap(2)
    player.next_frame()
    assert page.locator(".table").get_attribute("data-ready") == "true"
    assert len(player.api()["hand"]) == 7


def test_an_ace_run_never_ends_by_itself(sit, server):
    player = sit()
    hand = "AS 7S 8S 9S 7H 8H 9H 7D"
    page = rig(player, server, "dujardin-choice", hand, moves="contract:domino rank:A AS")
    expect(page.locator(".prompt")).to_contain_text("Nothing else fits")
    expect(page.get_by_role("button", name="End my turn")).to_be_visible()
    assert player.api()["legal_moves"] == ["pass"]
    page.get_by_role("button", name="End my turn").click()
    expect(page.get_by_role("log")).to_contain_text("You end your turn.")


def test_a_forced_pass_happens_by_itself_and_is_seen(sit, server):
    player = sit(settings={"speed": "slow"})
    page = rig(player, server, "hungarian", "", "JS JH JD JC", moves="contract:domino")
    expect(page.locator(".prompt")).to_have_text("None of your cards fits, so you pass.")
    expect(page.locator(".open-end")).to_have_text(["J"] * 4)
    expect(page.locator("[data-seat='0'] .bubble")).to_have_text("Pass")


def test_taking_the_king_of_hearts_is_an_event_and_the_summary_says_why(sit, server):
    player = sit(settings={"speed": "normal"})
    moves = "contract:no_king_of_hearts KH 7H 8H"
    hands = ("AH 7S 8S 9S TS JS QS KS", "KH", "7H", "8H")
    page = rig(player, server, "dujardin-choice", *hands, declarer=1, moves=moves)
    player.act("card")
    expect(page.locator(".trick .winning .played")).to_have_attribute("data-card", "AH")
    expect(page.locator(".king")).to_contain_text("You take the Barbu!")
    expect(page.locator(".summary .current")).to_contain_text("The king of hearts −80")
    reload(page)  # a result waits until it has been read
    page.get_by_text("See the cards").press("Enter")
    expect(page.locator("dialog .last-trick")).to_contain_text("king of hearts")


def test_the_last_trick_can_be_seen_again_and_what_was_taken_stays_in_sight(sit, server):
    hands = (SPADES, HEARTS, DIAMONDS, CLUBS)
    page = rig(sit(), server, "dujardin-choice", *hands, moves="contract:salad 7S KH QD 7C")
    own = page.locator("[data-seat='0']")
    for text in ("1 trick", "1 heart", "1 queen", "the king of hearts", "−120"):
        expect(own).to_contain_text(text)
    expect(own.get_by_role("img", name="Declarer")).to_be_visible()
    expect(page.locator(".bar-prices li")).to_have_count(6)
    page.get_by_role("button", name="Last trick").click()
    expect(page.locator(".last-trick .unseen")).to_have_text(
        ["seven of spades", "king of hearts", "queen of diamonds", "seven of clubs"]
    )


@pytest.mark.parametrize(("rules", "side"), [("dujardin", 1), ("hungarian", -1)])
def test_the_next_player_sits_where_the_rules_say(sit, server, rules, side):
    page = rig(sit(), server, rules)
    box = page.locator("[data-seat='1']").bounding_box()
    assert (box["x"] + box["width"] / 2 - PHONE["width"] / 2) * side > 50


@pytest.mark.parametrize("viewport", [SMALL_PHONE, PHONE, SIDEWAYS, DESKTOP], ids=str)
def test_thirteen_cards_and_every_contract_fit_the_screen_and_a_thumb(sit, server, viewport):
    player = sit(viewport=viewport)
    page = rig(player, server, "hungarian", THIRTEEN)
    player.play_to("choice")
    player.settle()
    assert (player.overflow(), set(player.hand())) == ([0, 0], set(THIRTEEN.split()))
    for choice in page.locator(".choice").all():
        expect(choice).to_be_in_viewport(ratio=0.99)
    assert (
        page.locator(".hand button").evaluate_all(
            """cards => cards.filter(card => {
            const { x, y } = card.getBoundingClientRect();
            return [[4, 4], [38, 4], [4, 40], [38, 40]].every(
                ([dx, dy]) => card.contains(document.elementFromPoint(x + dx, y + dy)));
        }).map(card => card.dataset.card)"""
        )
        == player.hand()
    )


def test_a_name_stays_text(sit, server):
    name = "<img src=x onerror=alert(1)>{name}"
    page = rig(sit(), server, "dujardin", name=name)
    expect(page.locator("[data-seat='0'] .seat-name")).to_have_text(name)
    assert page.locator("img").count() == 0


def test_settings_change_the_language_and_the_deck_and_are_kept(sit, server):
    page = rig(sit(), server, "dujardin-choice", DIAMONDS, moves="contract:no_tricks")
    red = card(page, "7D").locator(".card").evaluate("card => getComputedStyle(card).color")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").press("Enter")
    page.get_by_label("Four-colour deck").check()
    page.get_by_label("Français").click()
    expect(page.locator(".bar-title")).to_contain_text("Les plis")
    reload(page)
    expect(page.locator(".prompt")).to_contain_text("Le reste est à moi")
    expect(card(page, "7D").locator(".card")).not_to_have_css("color", red)


def test_a_table_that_is_not_there_says_so(sit, server):
    page = sit().page
    page.goto(f"{server.url}/table/nope")
    expect(page.get_by_role("alert")).to_contain_text("There is no such table")


def test_the_app_can_be_put_on_a_home_screen(sit):
    player = sit()
    player.page.goto(player.url)
    browser = player.context.new_cdp_session(player.page)
    manifest = browser.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    for icon in manifest["manifest"]["icons"]:
        assert player.context.request.get(icon["url"]).body().startswith(b"\x89PNG")
