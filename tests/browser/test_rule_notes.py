from playwright.sync_api import expect

from support.browser.player import SMALL_PHONE, reload

DAMES = b"""extends = "dujardin"
name = "Dames"
[with_players.5.contracts.no_queens]
points = { D = -20 }"""
NOTE = "“No queens” is set to diamonds. Did you mean queens? (with 5 players)"


def test_a_note_is_shown_from_upload_to_game_until_it_is_said_to_be_meant(sit):
    player = sit(viewport=SMALL_PHONE)
    page, note = player.page, player.page.get_by_role("note")
    page.goto(f"{player.url}/house")
    file = {"name": "rules.toml", "mimeType": "text/plain", "buffer": DAMES}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator("dialog")).to_contain_text("“D” means diamonds; did you mean “Q”")
    page.get_by_role("button", name="Got it").click()
    expect(note).to_contain_text(NOTE)

    page.get_by_role("button", name="Share").click()
    page.goto(page.locator("dialog input").input_value())
    expect(note).to_contain_text(NOTE)
    page.get_by_role("button", name="Keep these rules").click()
    expect(page.locator(".ways").get_by_role("note")).to_contain_text(NOTE)
    assert (player.overflow()[0], player.serious_violations()) == (0, [])

    page.locator("[data-action=pad]").click()
    expect(page.locator("dialog").get_by_role("note")).to_contain_text(NOTE)
    page.get_by_role("button", name="It is meant").click()
    expect(note).to_have_count(0)
    reload(page)
    player.open_options()
    page.get_by_role("link", name="Change the rules: Dames").click()
    expect(page.get_by_role("button", name="Done")).to_be_enabled()
    expect(note).to_have_count(0)
