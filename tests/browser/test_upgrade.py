"""A page that is open, or kept on the device, while its server changes to another version."""

import re
import shutil
import sys
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from barbu.server.http.handshake import installed_version
from barbu.server.static_files import STATIC
from support.browser.pad_screen import enter, fill_in, open_pad, totals
from support.browser.player import attempts
from support.pads import DUJARDIN
from support.server import Server

FIRST = str(installed_version())
NEXT = f"{installed_version().built_at + 1}-NEXT"
SERVE_FROM = """
import pathlib, runpy, barbu.server.static_files
barbu.server.static_files.STATIC = pathlib.Path({folder!r})
runpy.run_module("barbu", run_name="__main__")
"""
PAGE = re.compile(r":\d+/$")


@pytest.fixture(scope="module")
def next_app(tmp_path_factory):
    """The built app as a later version, in which its script and its French have other names."""
    folder = shutil.copytree(STATIC, tmp_path_factory.mktemp("next") / "static")
    (script,), (french,) = folder.glob("assets/main.*.js"), folder.glob("assets/fr.*.js")
    text = script.read_text("utf-8").replace(french.name, "fr.NEXT.js")
    script.rename(script.with_name("main.NEXT.js")).write_text(text, "utf-8")
    french.rename(french.with_name("fr.NEXT.js"))
    page = folder / "index.html"
    text = page.read_text("utf-8").replace(script.name, "main.NEXT.js").replace(FIRST, NEXT)
    page.write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def next_command(next_app):
    return sys.executable, "-c", SERVE_FROM.format(folder=str(next_app))


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "barbu.sqlite") as server:
        yield server


def count_loads(page):
    loads = []
    page.on("load", lambda _: loads.append(page.url))
    return loads


def take_over_time(page):
    """Requests get no deadline, since a quarter of a minute may now pass while one is answered."""
    page.clock.install()
    script = "void Object.defineProperty(AbortSignal, 'timeout', { value: () => undefined })"
    page.context.add_init_script(script)
    page.evaluate(script)


def pass_time_until(page, is_there):
    for _ in attempts(60):
        page.clock.fast_forward(2000)
        if is_there():
            return


def test_an_open_pad_moves_on_with_what_was_waiting_and_half_entered(sit, own_server, next_command):
    player = sit(own_server)
    page = open_pad(player)
    own_server.kill()
    enter(page, 0)
    expect(page.locator(".waiting")).to_have_count(1)
    fill_in(page.locator(".next-deal"), DUJARDIN[1])
    page.get_by_role("button", name="Menu").click()
    loads = count_loads(page)
    take_over_time(page)
    own_server.start(next_command)

    expect(page.locator("[data-update=ready]")).to_contain_text("has been updated")
    page.clock.run_for(5000)
    assert page.request.get(page.url.replace("/pad/", "/api/pads/")).json()["deals"] == []
    assert loads == [], "an open dialog holds the reload back"
    page.keyboard.press("Escape")
    pass_time_until(page, lambda: loads)
    expect(page.locator("html")).to_have_attribute("data-version", NEXT)
    page.locator(".next-deal[data-deal='1'] .save").click()
    expect(totals(page)).to_have_text(["−50", "−30", "−50", "−30"])
    expect(page.locator(".waiting, [data-update]")).to_have_count(0)
    assert len(loads) == 1


def test_a_kept_app_moves_on_and_still_opens_with_no_server(sit, own_server, next_command):
    page = sit(own_server).page
    page.goto(own_server.url)
    page.locator("[data-action=keep]").click()
    page.locator("[data-offline=ready]").wait_for(state="attached", timeout=120_000)
    own_server.kill()
    own_server.start(next_command)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("html")).to_have_attribute("data-version", NEXT, timeout=60_000)

    # The page now calls as the app of 0.1.0 does, with no version and no Referer.
    ask = "path => fetch(path).then((reply) => reply.json()).then(({ code }) => code)"
    assert page.evaluate(ask, "/api/pads/unknown") == "pad.unknown"
    page.evaluate("document.querySelector('meta[name=referrer]').content = 'no-referrer'")
    assert page.evaluate(ask, "/api/pads/unknown") == "device.outdated"
    own_server.kill()
    with page.expect_event("load"), suppress(Error):  # the page may go before it has answered
        page.evaluate("void fetch('/api/player/games').catch(() => {})")
    expect(page.locator("[data-action=play]")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-version", NEXT)


def answer_with_version(page, version):
    """Has the app's looks at the server's page find that version. A reload still gets the first."""
    text = (STATIC / "index.html").read_text("utf-8")

    def answer(route):
        if route.request.is_navigation_request():
            return route.fallback()
        return route.fulfill(body=text.replace(FIRST, version()), content_type="text/html")

    page.route(PAGE, answer)


def refuse_calls(page, **reply):
    refusal = {"status": 503, "json": {"code": "app.updating", "params": {}}}
    page.route("**/api/player", lambda route: route.fulfill(**refusal | reply))


def test_a_file_that_is_gone_leads_to_one_reload_and_then_to_a_button(sit, server):
    page = sit().page
    take_over_time(page)
    answer_with_version(page, lambda: NEXT)
    page.route("**/assets/gallery.*.js", lambda route: route.fulfill(status=404), times=1)
    page.goto(f"{server.url}/house")
    refuse_calls(page)
    loads = count_loads(page)
    pass_time_until(page, lambda: loads)
    expect(page.locator("[data-update=ready] button")).to_have_text("Reload")
    page.clock.run_for(120_000)
    assert len(loads) == 1


def test_it_goes_back_only_when_no_process_has_its_own_version(sit, server):
    page, looks = sit().page, []

    def version():
        looks.append(FIRST if len(looks) == 20 else "1-EARLIER")
        return looks[-1]

    take_over_time(page)
    answer_with_version(page, version)
    refuse_calls(page)
    page.goto(server.url)
    loads = count_loads(page)
    expect(page.locator("[data-update=waiting]")).to_contain_text("being updated")
    pass_time_until(page, lambda: len(looks) > 20)
    expect(page.locator("[data-update]")).to_have_count(0)
    assert loads == []

    # This is how 0.1.0 refuses: it names no version.
    refuse_calls(page, status=404, json={"code": "request.no_route", "params": {}})
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    pass_time_until(page, lambda: loads)
    assert len(looks) > 20 + 30
