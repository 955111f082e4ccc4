import json
import re
from pathlib import Path

from playwright.sync_api import expect

from support.browser.pad_screen import enter, fill_in, open_pad, retype, totals
from support.browser.player import SMALL_PHONE, reload, start_double_tap
from support.pads import DUJARDIN, NAMES

DRAFTS = Path(__file__).parents[2] / "fixtures/browser/browser-v5.json"


def test_a_whole_french_game_on_a_phone_with_a_refusal_and_a_correction(sit):
    player = sit()
    page = open_pad(player)
    taps = [enter(page, index) for index in range(5)]
    assert taps[3] == 2, "the king"

    form = page.locator(".next-deal")
    wrong = DUJARDIN[5]["counts"] | {"no_king_of_hearts.KH": [0, 1, 0, 0]}
    assert fill_in(form, {"counts": wrong}) == 12
    form.locator(".save").click()
    expect(form.get_by_role("alert")).to_contain_text("Béla has the king of hearts, so must have")
    assert (player.serious_violations(), player.overflow()[0]) == ([], 0)
    enter(page, 5, {"counts": {"no_king_of_hearts.KH": [1, 0, 0, 0]}})
    expect(page.locator(".pad-board tbody tr").nth(5).locator("td").first).to_contain_text("−200")

    reload(page)
    for index in (6, 7):
        enter(page, index)
    expect(totals(page)).to_have_text(["−300", "100", "200", "0"])
    expect(page.locator(".crowning h2")).to_have_text("Cili wins!")

    page.locator(".pad-board").get_by_role("button", name="No tricks").click()
    dialog = page.locator("dialog")
    dialog.get_by_role("button", name="Correct").click()
    expect(dialog.locator(".cell b")).to_have_text(["1", "3", "2", "2"])
    retype(dialog, "no_tricks.trick", 1, 4)
    dialog.locator(".save").click()
    expect(dialog.get_by_role("alert")).to_have_text("That makes 9 tricks, but there are 8")
    retype(dialog, "no_tricks.trick", 1, 0, 5)
    dialog.locator(".save").click()
    expect(totals(page)).to_have_text(["−300", "130", "170", "0"])

    page.get_by_role("button", name="Free row").click()
    dialog.get_by_label("Name").fill("<b>Misdeal")
    dialog.get_by_label("Points: Cili").fill("40")
    dialog.locator(".save").click()
    expect(page.locator(".crowning h2")).to_have_text("Béla and Cili share the win!")
    expect(page.locator(".statistics .current td")).to_have_text(["0/1", "1/1", "1/1", "0/1"])
    assert player.serious_violations() == []

    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert re.fullmatch(r"barbu-[-\d]{10}\.csv", download.value.suggested_filename)
    assert (
        download.value.path().read_bytes()
        == player.context.request.get(page.url.replace("/pad/", "/api/pads/") + "/csv").body()
    )

    page.get_by_role("link", name="Print").click()
    expect(page.locator(".a4")).to_contain_text("<b>Misdeal")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


def test_others_follow_and_an_entry_made_offline_waits_without_overwriting(sit):
    keeper, follower = sit(), sit()
    page = open_pad(keeper)
    follower.page.goto(page.url)
    enter(page, 0)
    expect(totals(follower.page)).to_have_text(["−10", "−30", "−20", "−20"])
    expect(follower.page.locator(".deal-form")).to_have_count(0)

    page.get_by_role("button", name="Share").click()
    page.get_by_role("radio", name="Give the pen").check()
    follower.page.goto(page.get_by_role("textbox", name="Give the pen").input_value())
    page.keyboard.press("Escape")

    keeper.context.set_offline(True)
    for index in (1, 2):
        enter(page, index)
    expect(page.locator(".waiting .tag")).to_have_text(["Waiting"] * 2)
    enter(follower.page, 1, {"counts": {"no_hearts.H": [8, 0, 0, 0]}})
    keeper.context.set_offline(False)
    reload(page)
    expect(page.locator(".waiting").first).to_contain_text("somebody else wrote")
    expect(totals(page)).to_have_text(["−90", "−30", "−20", "−20"])
    page.get_by_role("button", name="Use mine").click()
    expect(totals(follower.page)).to_have_text(["−70", "−70", "−50", "−50"])
    expect(page.locator(".waiting")).to_have_count(0)


def test_doubles_on_the_grid_and_a_long_blank_sheet_on_one_page(sit):
    page = open_pad(sit(), "classic")
    page.locator("[data-contract=no_queens]").click()
    expect(page.get_by_label("Anna doubles Cili")).to_be_disabled()
    pairs = ["Béla Anna", "Béla Cili", "Béla Dani", "Cili Anna", "Anna Cili"]
    for pair in pairs:
        page.get_by_label(pair.replace(" ", " doubles ")).click()
    enter(page, 0, {"counts": {"no_queens.Q": [1, 0, 1, 2]}})
    expect(totals(page)).to_have_text(["−12", "24", "−12", "−24"])
    expect(page.locator("[data-contract]")).to_have_count(6)

    page.goto(f"{page.url}/print")
    page.get_by_role("radio", name="Blank").check()
    expect(page.locator(".a4 tbody tr")).to_have_count(7 + 28)
    assert page.locator(".a4").evaluate("paper => paper.scrollHeight <= paper.clientHeight")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


def test_names_are_whole_and_typing_10_gives_ten(sit):
    player, names = sit(viewport=SMALL_PHONE), ["Juliette", "Julie", "Marie-Christine", "Marie"]
    page = open_pad(player, "hungarian", names)
    page.locator("[data-contract=no_tricks]").click()
    shown = page.locator(".totals li > span, .counts .cell small, .pad-board thead .name")
    expect(shown).to_have_text(4 * names)
    assert shown.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    page.locator(".counts .cell").first.focus()
    for key in ("1", "0", "1", "Enter", "2"):
        page.keyboard.press(key)
    expect(page.locator(".counts .cell b")).to_have_text(["10", "1", "2", "0"])


def test_every_first_tap_counts_and_no_second_tap_lands_on_something_new(sit):
    page = open_pad(sit(has_touch=True))
    form = page.locator(".next-deal")
    form.get_by_role("radio", name="Béla").tap()
    expect(form.locator(".roles")).to_have_text("Béla deals. Cili starts.")

    keys, counts = form.locator(".keypad button"), form.locator(".counts .cell b")
    start_double_tap(page, keys.nth(2))()
    expect(counts).to_have_text(["2", "2", "", ""])
    again = start_double_tap(page, keys.nth(3))
    expect(form.locator(".save")).to_be_enabled()
    again()
    expect(counts).to_have_text(["2", "2", "3", "1"])
    assert form.locator(".save:enabled").count() == 1, "it has not been pressed"

    again = start_double_tap(page, form.locator(".save"))
    expect(form).to_have_attribute("data-deal", "1")
    again()
    expect(counts).to_have_text([""] * 4)


def test_what_is_half_entered_survives_a_reload_unless_its_row_is_written_meanwhile(sit):
    player = sit()
    page = open_pad(player)
    enter(page, 0)
    form, dialog = page.locator(".next-deal"), page.locator("dialog")
    retype(form, "no_hearts.H", 0, 4, 1)
    page.locator(".pad-board").get_by_role("button", name="No tricks").click()
    dialog.get_by_role("button", name="Correct").click()
    retype(dialog, "no_tricks.trick", 0, 4)
    reload(page)
    expect(form.locator(".cell b")).to_have_text(["4", "1", "", ""])
    expect(dialog.locator(".cell b")).to_have_text(["4", "3", "2", "2"])
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)

    # The drafts of the fixture are another deal 2 and a free row, typed before these two swapped.
    pad_id = page.url.rpartition("/")[2]
    api = f"{player.url}/api/pads/{pad_id}"
    token = page.request.get(f"{player.url}/api/player/pads/{pad_id}").json()["token"]
    pen = {"Authorization": f"Bearer {token}"}
    players = [{"id": n, "name": NAMES[n]} for n in (1, 0, 2, 3)]
    page.request.patch(
        api, headers=pen, data={"players": players, "rev": page.request.get(api).json()["rev"]}
    )
    kept = json.loads(DRAFTS.read_bytes())["barbu.pad_drafts"]
    kept["drafts"] = [draft | {"pad": pad_id} for draft in kept["drafts"]]
    page.evaluate("text => localStorage['barbu.pad_drafts'] = text", json.dumps(kept))
    reload(page)
    expect(form.locator(".cell b")).to_have_text(["2", "5", "", ""])
    dialog.locator(".save").click()
    expect(totals(page)).to_have_text(["−30", "−25", "−20", "−20"])

    assert page.request.put(f"{api}/deals/2", headers=pen, data=DUJARDIN[1] | {"declarer": 2}).ok
    expect(form.get_by_role("alert")).to_contain_text("Somebody else has just written")
    reload(page)
    expect(page.get_by_text("your unfinished entry was dropped")).to_be_visible()
    expect(page.locator("[data-deal='2'] .cell b")).to_have_text([""] * 4)
    expect(dialog).to_have_count(0)
