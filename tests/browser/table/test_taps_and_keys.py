"""Taps, drags and keys at the table."""

import pytest
from playwright.sync_api import expect

from support.browser.player import DESKTOP, attempts, reload
from support.deals import SPADES
from support.rigging import rig


def card(page, name):
    return page.locator(f".hand [data-card='{name}']")


def tap(player, target):
    player.page.evaluate("window.skippedMs += 1000")
    target.click()


def test_a_card_is_played_by_dragging_it_out_of_the_hand(sit, server):
    player = sit(settings={"confirmsCards": True})
    page = rig(player, server, "dujardin-choice", SPADES, moves="contract:no_tricks")

    def drag(*rises):
        card(page, "9S").hover()
        box = card(page, "9S").bounding_box()
        page.mouse.down()
        for rise in rises:
            page.mouse.move(box["x"] + 10, box["y"] + box["height"] / 2 - rise, steps=2)
        page.mouse.up()

    expect(card(page, "9S")).to_have_class("playable")
    drag(200, 15)
    player.next_frame()
    assert (card(page, "9S").get_attribute("class"), len(player.api()["hand"])) == ("playable", 8)
    drag(200)
    expect(page.get_by_role("log")).to_contain_text("You play the nine of spades")


@pytest.mark.parametrize("is_legal", [True, False])
def test_a_card_picked_early_waits_for_its_turn_and_taps_skip_pauses(sit, server, is_legal):
    player = sit(settings={"speed": "normal"})
    player.context.clock.install(time=0)
    hands = ("7S 8S 9S 7H 8H 7D 8D 9D", "TS JS QS KS AS 9H KH AH")
    page = rig(player, server, "dujardin-choice", *hands, moves="contract:no_tricks")
    expect(card(page, "7S")).to_have_class("playable")
    page.clock.pause_at(3600)  # from now on, a pause lasts until a tap ends it
    tap(player, card(page, "7S"))
    for _ in attempts():  # the server has played on, while the table waits to show it
        if len((state := player.api())["hand"]) == 7 and state["legal_moves"]:
            break
    picked = state["legal_moves"][0] if is_legal else "7D"
    for expected in ("early", "", "early"):
        tap(player, card(page, picked))
        expect(card(page, picked)).to_have_class(expected)
    for _ in attempts():
        if not page.locator(".early").count():
            break
        tap(player, page.locator(".centre"))
    if is_legal:
        expect(card(page, picked)).to_have_count(0)
    else:
        expect(page.get_by_role("alert")).to_contain_text("You must follow suit")
        assert len(player.api()["hand"]) == 7


def test_tapping_twice_works_on_the_mat(sit, server):
    player = sit(settings={"confirmsCards": True})
    page = rig(player, server, "dujardin-choice", "9S 9H", moves="contract:domino rank:9")
    page.locator(".mat [data-move='9S']").dblclick()
    expect(page.locator(".mat [data-card='9S']")).to_be_visible()


@pytest.mark.parametrize(
    ("declarer", "moves", "keys", "said"),
    [
        (0, "", "ArrowRight Enter", "No queens?"),
        (0, "contract:trumps", "ArrowDown ArrowUp Enter", "You make spades trumps"),
        (0, "contract:domino", "ArrowLeft Enter", "You start the rows with aces."),
        (3, "contract:no_tricks", "ArrowRight Enter ArrowLeft Enter", "You double Lancelot"),
    ],
)
def test_keys_make_any_choice_after_a_load_and_a_dialog(sit, server, declarer, moves, keys, said):
    player = sit(viewport=DESKTOP)
    page = rig(player, server, "classic", declarer=declarer, moves=moves)
    expect(page.locator(".choices [data-move]:focus")).to_have_count(1)
    page.get_by_role("button", name="Menu").click()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    for key in ["ArrowRight", *keys.split()]:
        page.keyboard.press(key)
    expect(page.locator("#app")).to_contain_text(said)
    expect(page.locator(":focus")).to_have_count(1)


def test_after_a_deal_is_finished_the_focus_is_on_the_next_move(sit, server):
    player = sit(viewport=DESKTOP)
    page = rig(player, server, "dujardin-choice", moves="contract:no_tricks")
    expect(page.locator(".hand [data-move]:focus")).to_have_count(1)
    page.get_by_role("button", name="Menu").press("Enter")
    finish = page.get_by_role("button", name="Finish this deal for me")
    expect(finish).to_be_enabled()
    finish.press("Enter")
    assert player.waiting_for() == "summary"
    page.keyboard.press("Enter")
    expect(page.locator(".table [data-move]:focus")).to_have_count(1)


def test_the_hand_keeps_the_order_that_the_reader_chose(sit, server):
    player = sit()
    page = rig(player, server, "dujardin", "7S AS 8H 9H TC 7D QD KD")
    player.play_to("card")
    assert player.hand() == ["7S", "AS", "8H", "9H", "TC", "7D", "QD", "KD"]
    expect(page.get_by_role("img", name="Declarer")).to_have_count(0)  # the order is fixed
    page.get_by_role("button", name="Menu").press("Enter")
    page.get_by_role("button", name="Settings").press("Enter")
    page.get_by_role("radio", name="clubs, diamonds, spades, hearts").press("Space")
    page.get_by_role("radio", name="High to low").press("Space")
    reload(page)
    player.play_to("card")
    assert player.hand() == ["TC", "KD", "QD", "7D", "AS", "7S", "9H", "8H"]


def test_the_doubles_are_named_pair_by_pair(sit, server):
    calls = "contract:no_tricks double:0 double:0,1 double:1 double:1"
    page = rig(sit(), server, "classic", moves=calls)
    expect(page.locator("[data-double]")).to_have_text(
        ["Lancelot ×4 Zoé", "Ogier ×2 Zoé", "Ogier ×2 Lancelot", "Alexandre ×2 Lancelot"]
    )
    expect(page.locator(".seat .stake")).to_have_text(["×4", "×2"])
