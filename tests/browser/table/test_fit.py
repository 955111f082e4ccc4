"""The table fits every screen, font, language and number of seats, at every phase."""

from pathlib import Path
from pprint import pformat

import pytest
from playwright.sync_api import expect

from support.browser.crowded_table import PHASES, CrowdedTable

FAULTS = (Path(__file__).parent / "table_faults.js").read_text(encoding="utf-8")
LANGUAGES = ("en", "fr", "hu")
SMALLEST = [(320, 568), (568, 320)]
LARGER_SCREENS = [(390, 844, 24), (844, 390, 32), (1440, 900, 32)]


def screens(large_font):
    """Gives the smallest screens with two fonts, and one where the arrangement differs."""
    return [*[(*size, font) for size in SMALLEST for font in (16, large_font)], (667, 375, 20)]


def faults(page, tried):
    found = {}
    for width, height, font in tried:
        if page.viewport_size != {"width": width, "height": height}:
            page.set_viewport_size({"width": width, "height": height})
        if seen := page.evaluate(FAULTS, font):
            found[width, height, font] = seen
    return found


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_is_in_sight_and_can_be_hit(sit, server, language):
    table, found = CrowdedTable(sit(locale=language), server), {}
    for place, phase in enumerate(PHASES):
        # Each phase meets each number of seats, and each language with few, some and many.
        for turn, seats in enumerate(range(2 + (place + LANGUAGES.index(language)) % 3, 11, 3)):
            table.show(phase, seats)
            if phase != "handover":
                table.page.keyboard.press("hH"[turn % 2])
                table.page.wait_for_selector(".hint-line")
            small = screens((24, 32)[(place + turn) % 2])
            if seen := faults(table.page, [*small, LARGER_SCREENS[(place + turn) % 3]]):
                found[phase, seats] = seen
    assert not found, pformat(found)


def test_notices_questions_and_the_chat_cover_nothing(sit, server):
    player = sit(locale="fr")
    table, page = CrowdedTable(player, server), player.page
    table.show("tricks", 4)
    page.locator(".chat-button").click()
    assert faults(page, [(568, 320, 16), (667, 375, 24)]) == {}
    assert page.locator(".table .chat-lines").bounding_box()["height"] > 80
    assert faults(page, [(320, 568, 16), (360, 640, 20), (390, 844, 24)]) == {}
    page.keyboard.press("Escape")
    for phase in ("doubling", "tricks"):
        table.show(phase, 5, bots="warming")
        table.disconnect()
        assert faults(page, screens(24)) == {}
    table.company = {"take_back": {"seat": 1, "seq": 1, "move": "QD", "awaited": [0]}}
    table.company["take_back"]["seconds"] = 300
    table.show("layout", 4, has_question=True)
    expect(page.locator(".question")).to_be_visible()
    assert faults(page, [*screens(24), *[(*size, 32) for size in SMALLEST]]) == {}
    asker = {"id": 12, "name": "", "is_connected": True, "seat": 1, "awaited": [0]}
    table.company = {"guests": [asker]}
    table.show("tricks", 4)
    expect(page.locator(".question")).to_contain_text("autre appareil")
    assert faults(page, screens(24)) == {}
    table.company = {}
    table.show("layout", 4, last_choice_move="contract:salad")  # with a button to end the turn
    for width, height, _ in screens(24):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".take-back")).to_be_visible()


def test_text_grows_with_the_readers_setting(sit, server):
    table = CrowdedTable(sit(), server)
    table.show("tricks", 4)
    labels = table.page.locator(".prompt, .seat-name, .take-back span, .bar-prices li")
    sizes = {}
    for font in (16, 24, 32):
        assert table.page.evaluate(FAULTS, font) == []
        sizes[font] = labels.evaluate_all(
            "all => all.map((label) => parseFloat(getComputedStyle(label).fontSize))"
        )
    for usual, larger, largest in zip(*sizes.values(), strict=True):
        assert larger >= 1.25 * usual
        assert largest >= 1.7 * usual


def test_a_laptop_shows_what_the_far_seat_took_and_real_cards_on_the_mat(sit, server):
    table = CrowdedTable(sit(), server)
    table.show("tricks", 4)
    for height in (600, 700, 800, 900):
        table.page.set_viewport_size({"width": 1366, "height": height})
        expect(table.page.locator(".far .seat-taken .chip").first).to_be_in_viewport(ratio=0.9)
    table.show("layout", 4)
    expect(table.page.locator(".mat .card-full").first).to_be_visible()


def test_the_menu_and_the_settings_fit_a_laptops_window(sit, server):
    table = CrowdedTable(sit(viewport={"width": 1280, "height": 600}, locale="fr"), server)
    table.company = {"can_finish": True}
    table.show("tricks", 4)
    for name in ("Menu", "Réglages"):
        table.page.get_by_role("button", name=name).press("Enter")
        body = table.page.get_by_role("dialog", name=name).locator(".dialog-body")
        assert body.evaluate("body => body.scrollHeight - body.clientHeight") == 0
