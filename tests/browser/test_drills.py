from playwright.sync_api import expect

from support.browser.player import reload


def test_a_principle_leads_to_drills_that_outlast_a_reload_and_a_lost_network(sit):
    player = sit(viewport={"width": 320, "height": 568})
    page = player.page
    page.goto(player.url)
    page.get_by_role("link", name="Coach").click()
    page.get_by_role("link", name="Shed the most dangerous card").click()
    page.locator("[data-move]").first.click(timeout=60_000)
    expect(page.locator(".answer .idea")).to_be_visible()
    assert (player.serious_violations(), player.overflow()[0]) == ([], 0)

    page.get_by_role("link", name="More like this").click()
    page.wait_for_url("**/drills/shed_danger/*")
    page.locator("[data-move]").first.click()
    best = page.locator("[data-hand] button:has(.worth.best) > .unseen").text_content()
    reload(page)
    page.get_by_role("button", name=best).click()
    expect(page.locator(".answer h2")).to_have_text("Right!")

    player.context.set_offline(True)
    page.get_by_role("button", name="Next position").click()
    expect(page.get_by_role("alert")).to_be_visible()
    player.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-move]").first).to_be_visible()
    expect(page.locator(".drill-head")).to_contain_text("1 of 1 right")
