import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from chromium import launch_options
from support.player import Player
from support.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, which must be gone before any async test."""
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(**launch_options())
        except Error as error:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"NO BROWSER, so the browser tests cannot run: {error.message.splitlines()[0]}")
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser") / "barbu.sqlite") as server:
        yield server


@pytest.fixture
def sit(browser, server):
    """Makes players, each on a device of their own. Any script error fails the test."""
    players = []

    def new_player(at=server, **options):
        players.append(Player(browser, at.url, **options))
        return players[-1]

    yield new_player
    for player in players:
        player.context.close()
        assert player.errors == []
