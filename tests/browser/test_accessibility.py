import pytest
from playwright.sync_api import expect

from support.browser.player import DESKTOP, PHONE, SMALL_PHONE, attempts
from support.deals import CLUBS, DIAMONDS, HEARTS, SPADES
from support.rigging import rig

HANDS = (SPADES, HEARTS, DIAMONDS, CLUBS)


def every_screen(player, server):
    page = player.page
    page.goto(player.url)
    page.wait_for_selector(".start")
    yield "home"
    player.open_options()
    yield "options"
    page.locator(".rule-option a").first.click()
    page.wait_for_selector(".rules-text")
    yield "rules"
    rig(player, server, "dujardin-choice", *HANDS)
    player.play_to("choice")
    yield "contracts"
    player.act("choice", page.locator("[data-move='contract:domino']"))
    player.play_to("card")
    yield "layout"
    rig(player, server, "dujardin", *HANDS)
    player.play_to("card")
    yield "banner"
    rig(player, server, "dujardin-choice", *HANDS, moves="contract:no_queens 7S QH QD 7C")
    player.play_to("card")
    yield "tricks"
    for opener in (".table-bar > :first-child", ".table-bar > :last-child", ".last-trick-button"):
        page.locator(opener).press("Enter")
        page.wait_for_selector("dialog")
        yield opener
        page.keyboard.press("Escape")
    player.play_to("summary")
    yield "summary"


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_axe_finds_nothing_serious(sit, server, viewport):
    player = sit(viewport=viewport).hurry()
    found = {screen: player.serious_violations() for screen in every_screen(player, server)}
    assert found == {screen: [] for screen in found}


def test_with_text_at_200_percent_nothing_runs_off_the_side(sit, server):
    player = sit(viewport=SMALL_PHONE, locale="hu").hurry()
    session = player.context.new_cdp_session(player.page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for screen in every_screen(player, server):
        expect(player.page.locator("html")).to_have_css("font-size", "32px")
        assert (screen, player.overflow()[0]) == (screen, 0)
        if screen in ("contracts", "layout", "tricks"):
            expect(player.page.locator(".prompt")).to_be_in_viewport(ratio=0.99)
            expect(player.page.locator(".hand")).to_be_in_viewport(ratio=0.99)


def test_a_deal_is_played_by_keyboard_alone_and_announced(sit):
    player = sit(viewport=DESKTOP).hurry()
    page = player.page
    page.goto(player.url)
    page.wait_for_selector(".start")
    for _ in attempts():
        page.keyboard.press("Tab")
        if page.locator(".start:focus").count():
            break
    page.keyboard.press("Enter")
    for _ in attempts():
        if (action := player.waiting_for()) == "summary":
            break
        expect(page.locator("dialog .button:focus, .playable:focus")).to_have_count(1)
        if action == "card":
            for key in ("ArrowRight", "ArrowLeft", "ArrowDown"):
                page.keyboard.press(key)
        focused = page.locator(":focus").element_handle()
        page.keyboard.press("Enter")
        focused.wait_for_element_state("hidden")
    expect(page.get_by_role("log")).to_contain_text("Lancelot plays the")
    expect(page.get_by_role("log")).to_contain_text("the trick: −10")
    page.keyboard.press("Enter")
    expect(page.locator(".bar-title")).to_contain_text("No hearts")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_motion_is_reduced(sit, server, motion, glides):
    player = sit(reduced_motion=motion, settings={"speed": "slow"})
    page = rig(player, server, "dujardin-choice", *HANDS, moves="contract:salad")
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.glides = 0;
            Element.prototype.animate = function (...options) {
                window.glides++;
                return animate.apply(this, options);
            };
        }"""
    )
    player.act("card")
    expect(page.locator(".trick .played").first).to_be_visible()
    assert (page.evaluate("window.glides") > 0) == glides
