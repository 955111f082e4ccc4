"""The pad when the network fails, when two hold the pen, and when it was set up wrongly."""

import pytest
from playwright.sync_api import expect

from support.browser.pad_screen import enter, fill_in, open_pad, retype, totals
from support.pads import DUJARDIN

WRITES = "**/api/pads/*/deals/*"


def stored(page):
    return page.request.get(page.url.replace("/pad/", "/api/pads/")).json()


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def open_row(page, name, nth=0):
    page.locator(".pad-board").get_by_role("button", name=name).nth(nth).click()
    return page.locator("dialog")


def correct_tricks(page, *counts):
    dialog = open_row(page, "No tricks")
    expect(dialog).to_be_visible()
    if button(dialog, "Correct").count():
        button(dialog, "Correct").click()
    retype(dialog, "no_tricks.trick", 0, *counts)
    return dialog


def undo(page, name):
    dialog = open_row(page, name)
    for words in ("Undo this row", "Sure?"):
        dialog.get_by_role("button", name=words).click()
    expect(dialog).to_have_count(0)


def lend_pen(page, other):
    button(page, "Share").click()
    page.get_by_role("radio", name="Give the pen").check()
    other.page.goto(page.get_by_role("textbox", name="Give the pen").input_value())
    expect(other.page.locator(".deal-form")).to_be_visible()
    page.keyboard.press("Escape")
    return other.page


@pytest.mark.parametrize("removes", [False, True], ids=["corrected", "removed"])
def test_an_entry_is_changed_while_it_is_on_its_way(sit, removes):
    page, held = open_pad(sit()), []
    page.route(WRITES, lambda route: held.append(route), times=1)
    enter(page, 0)
    button(page.locator(".waiting"), "Remove" if removes else "Correct").click()
    if not removes:
        retype(page.locator("dialog"), "no_tricks.trick", 0, 4, 0)
        page.locator("dialog .save").click()
    with page.expect_response(lambda reply: reply.request is not held[0].request):
        held[0].continue_()
    expect(page.locator(".waiting")).to_have_count(0)
    wanted = [0, 0, 0, 0] if removes else [-40, 0, -20, -20]
    assert (stored(page)["rev"], stored(page)["totals"]) == (2, wanted)


def test_entries_made_offline_arrive_in_deal_order_past_a_removal_and_a_refusal(sit):
    player = sit()
    page = open_pad(player)
    enter(page, 0)
    player.context.set_offline(True)
    for index in (1, 2):
        enter(page, index)
    button(page.locator(".waiting").first, "Remove").dblclick()
    expect(page.locator(".waiting h2")).to_have_text(["3. No queens Waiting"])
    for index in (1, 3, 4):
        enter(page, index)
    enter(page, 5, {"counts": DUJARDIN[5]["counts"] | {"no_king_of_hearts.KH": [0, 1, 0, 0]}})
    enter(page, 6)
    for counts in ((0, 4), (4, 0)):
        correct_tricks(page, *counts).locator(".save").click()
    player.context.set_offline(False)

    refused = page.locator(".waiting.refused")
    expect(refused).to_contain_text("Béla has the king of hearts")
    expect(refused).to_be_in_viewport()
    button(refused, "Remove").click()
    enter(page, 5)
    expect(totals(page)).to_have_text(["−330", "−170", "200", "−100"])
    expect(page.locator(".waiting")).to_have_count(0)


def test_a_touched_form_keeps_its_deal_and_a_double_tap_undoes_nothing(sit):
    page = open_pad(sit())
    for index in range(2):
        enter(page, index)
    form = page.locator(".next-deal")
    fill_in(form, DUJARDIN[2])
    dialog = open_row(page, "No hearts")
    dialog.get_by_role("button", name="Undo this row").dblclick()
    expect(dialog.get_by_role("button", name="Sure?")).to_be_enabled()
    assert stored(page)["rev"] == 2
    page.keyboard.press("Escape")

    undo(page, "No hearts")
    expect(form.get_by_role("alert")).to_contain_text("Deal 2 is still to be entered")
    form.locator(".save").click()
    expect(form).to_have_attribute("data-deal", "1")
    rows = stored(page)["deals"]
    assert [row.get("contract") for row in rows] == ["no_tricks", None, "no_queens"]


def test_of_two_like_free_rows_the_one_that_was_opened_is_corrected(sit):
    page = open_pad(sit())
    dialog = page.locator("dialog")
    for _ in range(2):
        button(page, "Free row").click()
        dialog.get_by_label("Name").fill("Misdeal")
        dialog.get_by_label("Points: Anna").fill("10")
        dialog.locator(".save").click()
    open_row(page, "Misdeal", 1).get_by_label("Points: Anna").fill("30")
    dialog.locator(".save").click()
    expect(totals(page).first).to_have_text("−40")
    assert [row["points"][0] for row in stored(page)["deals"]] == [-10, -30]
    undo(page, "Misdeal")
    expect(totals(page).first).to_have_text("−30")
    page.locator(".undo").get_by_role("button", name="Undo").click()
    expect(totals(page).first).to_have_text("−40")


def test_a_clash_comes_into_sight_and_a_pen_is_taken_back(sit):
    keeper, friend = sit(viewport={"width": 360, "height": 500}), sit()
    page = open_pad(keeper)
    enter(page, 0)
    other = lend_pen(page, friend)
    dialog = correct_tricks(page, 4, 0)
    correct_tricks(other, 0, 4).locator(".save").click()
    expect(totals(page)).to_have_text(["0", "−40", "−20", "−20"])
    dialog.locator(".save").click()
    expect(button(page, "Use mine")).to_be_in_viewport()
    assert keeper.serious_violations() == []
    button(page, "Use mine").click()
    expect(totals(other)).to_have_text(["−40", "0", "−20", "−20"])

    friend.context.set_offline(True)
    enter(other, 1)
    button(page, "Share").click()
    page.get_by_role("radio", name="Give the pen").check()
    expect(dialog).to_contain_text("One other device has the pen")
    for words in ("Take the pen back", "Sure?"):
        dialog.get_by_role("button", name=words).click()
    expect(dialog).to_contain_text("Only this device has the pen now")
    page.keyboard.press("Escape")
    friend.context.set_offline(False)
    expect(other.locator(".waiting.refused")).to_contain_text("taken back")
    expect(other.locator(".deal-form")).to_have_count(0)

    lend_pen(page, friend)
    expect(totals(page)).to_have_text(["−80", "0", "−50", "−30"])


def test_players_and_points_are_put_right_and_a_waiting_entry_follows_its_players(sit):
    keeper, friend = sit(), sit()
    page = open_pad(keeper)
    enter(page, 0)
    other = lend_pen(page, friend)
    friend.context.set_offline(True)
    enter(other, 1)

    dialog = page.locator("dialog")
    button(page, "Menu").click()
    button(dialog, "Players").click()
    dialog.get_by_label("Player 1").fill("Zoé")
    button(dialog, "Move “Zoé” down").dblclick()  # Béla's button comes under the finger
    dialog.get_by_role("radio", name="Cili").check()
    expect(dialog).to_contain_text("So Zoé dealt first")
    assert keeper.serious_violations() == []
    dialog.locator(".save").click()
    expect(page.locator(".next-deal .roles")).to_have_text("Cili deals. Dani starts.")

    button(page, "Menu").click()
    button(dialog, "Points").click()
    dialog.get_by_label("Points: Each heart").fill("5")
    assert keeper.serious_violations() == []
    dialog.locator(".save").click()
    expect(page.locator(".next-deal legend")).to_contain_text(["−5"])
    friend.context.set_offline(False)
    for each in (page, other):
        expect(each.locator(".totals li")).to_contain_text(["Béla −30", "Zoé −30", "Cili −35"])


def open_players(page):
    button(page, "Menu").click()
    button(page.locator("dialog"), "Players").click()
    return page.locator("dialog")


def test_two_phones_correct_the_players_and_a_waiting_pick_stays_with_its_declarer(sit):
    keeper, friend = sit(), sit()
    page = open_pad(keeper, "dujardin-choice")
    page.locator("[data-contract=no_tricks]").click()
    enter(page, 0)
    other = lend_pen(page, friend)
    mine, theirs = open_players(page), open_players(other)
    mine.get_by_label("Player 1").fill("Zoé")
    mine.get_by_label("Player 4").fill("Daniel")
    theirs.get_by_label("Player 1").fill("Annie")
    theirs.get_by_label("Player 3").fill("Cécile")
    theirs.locator(".save").click()
    expect(mine.get_by_role("alert")).to_contain_text("somebody else wrote: Annie")
    assert keeper.serious_violations() == []
    button(mine, "Use mine").click()

    friend.context.set_offline(True)
    other.locator("[data-contract=no_hearts]").click()
    enter(other, 1)
    button(mine, "Move “Béla” down").click()
    expect(mine.locator(".save")).to_be_disabled()
    mine.get_by_role("radio", name="People have moved").check()
    mine.locator(".save").click()
    expect(page.locator(".next-deal .roles")).to_contain_text("Cécile picks")
    assert stored(page)["players"] == ["Zoé", "Cécile", "Béla", "Daniel"]

    friend.context.set_offline(False)
    expect(other.locator(".waiting.refused")).to_contain_text("Cécile declares this deal, not Béla")
    button(other, "It was played before people moved").click()
    expect(page.locator(".board:not(.ticks) tbody th small")).to_have_text(["Zoé", "Béla"])
    expect(page.locator(".next-deal .roles")).to_contain_text("Daniel picks")
