"""The browser's Back button closes dialogs, one at a time."""

import pytest
from playwright.sync_api import expect

from barbu.device import site
from barbu.server.static_files import STATIC
from support.browser.player import reload
from support.browser.static_host import StaticHost
from support.deals import CLUBS, DIAMONDS, HEARTS, SPADES
from support.rigging import rig

TWO_DEALS = {"extends": "dujardin", "play": ["no_tricks", "no_queens"]}
SUITS = SPADES, HEARTS, DIAMONDS, CLUBS
SEVEN_TRICKS = " ".join(rank + suit for rank in "789TJQK" for suit in "SHDC")


def depth(page):
    """Waits for the history to have an entry for each dialog, and no more."""
    page.wait_for_function(
        "() => (history.state?.dialogs ?? 0) === document.querySelectorAll('dialog').length"
    )
    return page.locator("dialog").count()


def test_back_closes_one_dialog_and_a_link_in_one_leaves_no_entry_behind(sit, server):
    player = sit()
    page = player.page
    page.goto(before := f"{server.url}/api/health")
    rig(player, server, TWO_DEALS, *SUITS, moves=SEVEN_TRICKS)
    table = page.url
    player.play_to("summary")
    player.play_to("card")

    def tap(target):
        page.evaluate("window.skippedMs += 1000")
        target.click()

    board = page.get_by_role("button", name="Score board")
    tap(board)
    tap(page.locator("dialog .opens button"))
    assert depth(page) == 2
    for left, focused in ((1, page.locator("dialog .opens button")), (0, board)):
        page.go_back()
        expect(page.locator("dialog")).to_have_count(left)
        expect(focused).to_be_focused()
    tap(board)
    reload(page)
    assert depth(page) == 0
    tap(page.get_by_role("button", name="Menu"))
    tap(page.locator("dialog").get_by_role("link", name="Home"))
    for address in (f"{server.url}/", table):
        expect(page).to_have_url(address)
        assert depth(page) == 0
        page.go_back()
    expect(page).to_have_url(before)


@pytest.mark.slow
def test_back_closes_a_dialog_on_the_static_site(sit, tmp_path):
    site.write(site.build(STATIC), tmp_path / StaticHost.SUB_PATH)
    with StaticHost(tmp_path) as host:
        page = sit(host).page
        page.goto(host.url)
        page.goto(f"{host.url}#/house")
        for close in (page.go_back, lambda: page.keyboard.press("Escape")):
            page.get_by_role("button", name="Settings").click()
            assert depth(page) == 1
            close()
            expect(page.locator("dialog")).to_have_count(0)
            assert (depth(page), page.url) == (0, f"{host.url}#/house")
        page.go_back()
        expect(page).to_have_url(host.url)
