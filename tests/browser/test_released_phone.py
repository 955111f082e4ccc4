"""A phone as release 91dbf23 left it, with Barbu kept on it, and the server that it used."""

import json

import pytest
from playwright.sync_api import expect

from support.browser.pad_screen import totals
from support.released import PHONE, write_database
from support.server import Server
from support.store import age

SLOW = 90_000
# The fixture has the cache's keys, but not the 60 MB under them. A key holds its file's hash, so
# a file that has not changed since is fetched, and any other is one that must not be used.
PUT_BACK = """async ({ rows, caches: kept }) => {
    const opening = indexedDB.open("barbu", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("rows");
        for (const key in rows) store.put(rows[key], key);
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
    const { files } = await (await fetch("/site.json")).json();
    const unchanged = [];
    for (const name in kept) {
        const cache = await caches.open(name);
        for (const key of kept[name]) {
            const { pathname, search } = new URL(key);
            const isSame = files[pathname.slice(1)]?.[1] === decodeURIComponent(search.slice(1));
            await cache.put(key, isSame ? await fetch(pathname) : new Response("outdated"));
            if (isSame) unchanged.push(pathname);
        }
    }
    return unchanged;
}"""


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    database = write_database(tmp_path_factory.mktemp("released") / "barbu.sqlite")
    age(database, 0)  # or its slow games would have run out of time
    with Server(database, flags=["--keep-days", "0"]) as server:
        yield server


@pytest.fixture
def switch_on(sit, upgraded):
    def switch_on(without=()):
        stored = PHONE["localStorage"].items()
        items = [{"name": key, "value": text} for key, text in stored if key not in without]
        cookie = {"name": "barbu_device", "value": PHONE["cookie"]}
        origins = [{"origin": upgraded.url, "localStorage": items}]
        player = sit(upgraded, storage_state={"cookies": [], "origins": origins})
        player.context.add_cookies([cookie | {"domain": "127.0.0.1", "path": "/api"}])
        return player

    return switch_on


def test_a_released_phones_settings_choices_and_place_in_each_game_hold(switch_on):
    player = switch_on(without=["barbu.device"])
    page, url = player.page, player.url
    player.context.add_init_script(
        "Object.defineProperty(Notification, 'permission', { value: 'granted' });"
        "PushManager.prototype.subscribe = () => new Promise(() => {})"
    )
    page.goto(url)
    for name, value in [("data-felt", "linen"), ("data-back", "waves"), ("class", "four-colours")]:
        expect(page.locator("html")).to_have_attribute(name, value)
    player.open_options()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".rule-option:has(a[href$='/classic']) input")).to_be_checked()
    expect(dialog.get_by_role("radio", name="Short")).to_be_checked()
    page.keyboard.press("Escape")
    page.locator("[data-action=friends]").click()
    expect(dialog.get_by_label("Player 1", exact=True)).to_have_value("Zoé")
    expect(dialog.get_by_label("Player 2", exact=True)).to_have_value("Mémé")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_label("Notify me")).to_be_checked()
    then = json.loads(PHONE["localStorage"]["barbu.settings"])
    now = json.loads(page.evaluate("localStorage['barbu.settings']"))
    assert now | then == now

    page.goto(f"{url}/table/{PHONE['seen_table']}")
    assert (player.waiting_for(), dialog.count()) == ("card", 0)
    page.goto(f"{url}/table/{PHONE['unread_table']}")
    assert player.waiting_for() == "summary"

    page.goto(f"{url}/house/{PHONE['untouched_rules']}")
    expect(page.get_by_label("Name of your game")).to_have_value("Kierki")
    page.goto(f"{url}/house/{PHONE['meant_rules']}")
    expect(page.locator("main [role=status]")).to_contain_text("8 deals")
    expect(page.get_by_role("note")).to_have_count(0)
    page.goto(url + PHONE["rules_link"])
    expect(page.get_by_role("note")).to_contain_text("Did you mean queens?")

    page.goto(f"{url}/pad/{PHONE['club_pad']}")
    expect(page.locator(".pad-bar > a")).to_have_attribute("href", f"/club/{PHONE['club']}")
    with page.expect_response("**/deals/1") as written:
        page.goto(f"{url}/pad/{PHONE['shared_pad']}")
    assert written.value.json()["totals"] == [-50, -30, -50, -30]


def test_a_released_phone_is_still_kept_fetches_only_what_changed_and_opens_its_pad(switch_on):
    player, asked = switch_on(without=["barbu.pad_edits"]), []
    page, url = player.page, player.url
    page.goto(f"{url}/api/health")
    kept = json.loads(json.dumps(PHONE).replace(PHONE["origin"], url))
    unchanged = page.evaluate(PUT_BACK, kept)
    player.context.on("request", lambda request: asked.append(request.url.removeprefix(url)))
    page.goto(url)
    expect(page.locator("[data-offline=ready]")).to_be_attached(timeout=SLOW)
    assert [path for path in asked if path in unchanged and path.endswith(".bin")] == []

    page.get_by_role("button", name="Show more").first.click()
    page.locator(f"a[href$='/pad/{PHONE['pad']}']").click()
    expect(totals(page)).to_have_text(["−50", "−30", "−50", "−30"], timeout=SLOW)
    assert [path for path in asked if "/finished-tables/" in path] == []  # the server has its copy
