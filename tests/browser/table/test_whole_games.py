"""Whole games and deals, clicked through."""

import json
import os
import shutil
import sys

from playwright.sync_api import expect

import barbu
from barbu.kernel import cache
from support.browser.player import DESKTOP, SMALL_PHONE, attempts, reload
from support.rigging import rig
from support.server import Server

SLOW_TO_COMPILE = """
import os, time
from barbu import cli
from barbu.kernel import loading

def once_told(module, run_apart=loading.run_apart):
    while not os.path.exists({go!r}):
        time.sleep(0.1)
    return run_apart(module)

loading.run_apart = once_told
cli.main()
"""


def shown(number):
    return str(number).replace("-", "−")


def test_a_game_in_french_on_a_phone_ends_with_its_scores_its_record_and_a_rematch(sit):
    player = sit(locale="fr-FR", viewport=SMALL_PHONE).hurry()
    page, titles = player.page, []
    player.start()

    def note_summaries(action):
        if action == "summary":
            titles.append(page.locator("dialog h2").inner_text())
        else:  # a result is the only thing that has to be closed
            assert page.locator("[data-action=continue]").count() == 0
        return action == "over"

    player.play_until(note_summaries)
    assert titles == [
        *("Les plis", "Les cœurs", "Les dames", "Le Barbu", "Les deux derniers plis"),
        *("La salade", "La réussite", "La réussite"),
    ]
    with page.expect_download() as download:
        page.get_by_role("button", name="Enregistrer la partie").click()
    game = barbu.Game.from_record(json.loads(download.value.path().read_bytes()))
    assert game.is_over
    expect(page.locator(".board tfoot td")).to_have_text([shown(total) for total in game.totals])
    expect(page.locator(".podium .winner strong")).to_have_text(
        [game.players[seat] for seat in game.winners]
    )
    expect(page.locator(".chart polyline")).to_have_count(4)
    assert player.serious_violations() == []

    finished = page.url
    page.get_by_role("button", name="Rejouer").click()
    expect(page.locator(".bar-title")).to_contain_text("Manche 1 sur 8")
    page.goto(player.url)
    expect(page.locator(".carry-on")).to_contain_text("Manche 1 sur 8")
    expect(page.locator(".game-list h2")).to_have_text(["Parties terminées"])
    place = 1 + sum(total > game.totals[0] for total in game.totals)
    result = "Vous avez gagné" if place == 1 else f"{place}e sur 4"
    expect(page.locator(".game-list li")).to_contain_text(
        f"{result} · {shown(game.totals[0])} point"
    )
    page.locator(".game-list a").last.click()
    expect(page.locator(".chart")).to_be_visible()
    assert page.url == finished


def test_hungarian_deals_on_a_desktop_fill_the_side_board(sit, server):
    player = sit(locale="hu-HU", viewport=DESKTOP).hurry()
    page = player.page
    page.goto(player.url)
    expect(page.locator(".chosen-game")).to_contain_text("Magyar")
    rig(player, server, "hungarian", "JS JH JD JC TS QS TH QH TD QD TC QC 9S")
    player.play_to("choice")
    expect(page.locator(".choice")).to_have_count(6)
    expect(page.locator(".hand button")).to_have_count(13)
    player.act("choice", page.get_by_role("button", name="Barbue"))
    player.play_to("summary")
    expect(page.locator("dialog")).to_contain_text("1. hely −40")
    player.act("summary")
    player.play_to("summary")
    state = player.api()
    played = page.locator(".side-board .ticked").count()
    assert (
        played
        == int(page.locator(".bar-title small").inner_text().split()[1].partition("/")[0])
        >= 2
    )
    totals = map(sum, zip(*(deal["scores"] for deal in state["deals"][:played]), strict=True))
    expect(page.locator(".side-board tfoot td")).to_have_text(list(map(shown, totals)))


def test_a_game_goes_on_through_a_reload_a_restart_and_a_change_of_port(sit, tmp_path):
    with Server(tmp_path / "barbu.sqlite") as server:
        player = sit(server, reduced_motion="no-preference")
        page = player.page
        player.start(players=5)
        player.play_until(lambda action: action == "card" and len(player.hand()) == 5)
        hand = player.hand()
        reload(page)
        assert (player.waiting_for(), player.hand()) == ("card", hand)

        server.kill()
        expect(page.get_by_text("Connection lost")).to_be_visible()
        page.locator(".playable").first.click(position={"x": 14, "y": 20})
        expect(page.get_by_role("alert")).to_contain_text("not answering")
        server.start()
        expect(page.get_by_text("Connection lost")).to_be_hidden()
        expect(page.get_by_role("alert")).to_be_hidden()
        player.play_until(lambda action: action == "card" and len(player.hand()) == 4)

        hand = player.hand()
        server.kill()
        server.port = 0
        server.start()
        page.goto(server.url)
        page.locator(".carry-on a").click()
        assert (player.waiting_for(), player.hand()) == ("card", hand)


def test_two_tabs_on_one_seat_agree(sit):
    player = sit().hurry()
    player.start(players=5)
    player.play_to("card")
    other = player.new_tab()
    other.goto(player.page.url)
    player.play_until(lambda action: action == "card" and player.api()["deal"]["index"] == 1)
    seq = player.page.locator(".table").get_attribute("data-seq")
    caught_up = other.locator(f".table[data-seq='{seq}'][data-ready='true']")
    for _ in attempts():
        caught_up.or_(other.locator("dialog")).first.wait_for()
        if caught_up.count():
            break
        other.keyboard.press("Escape")  # a summary waits for its reader
    expect(other.locator(".hand button")).to_have_count(len(player.hand()))


def test_the_first_game_does_not_wait_for_the_strong_bots_and_says_so(sit, tmp_path):
    # One function is missing from the cache, which is enough to need the compiler.
    missing = shutil.ignore_patterns("filled-*", "sampler.*")
    shutil.copytree(cache.folder(), folder := tmp_path / cache.folder().name, ignore=missing)
    cold, go = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, tmp_path / "go"
    command = (sys.executable, "-c", SLOW_TO_COMPILE.format(go=str(go)))
    with Server(tmp_path / "barbu.sqlite", command, env=cold) as server:
        player = sit(server, settings={"bots": None}).hurry()
        player.start()
        expect(player.page.get_by_text("The bots are warming up")).to_be_visible()
        assert [each["bot"] for each in player.api()["players"]] == [
            None,
            "david",
            "cesar",
            "argine",
        ]
        player.play_to("summary")
        assert player.api()["bots"] == "warming"
        go.touch()
        for _ in attempts():
            if player.api()["bots"] != "warming":
                break
            player.page.wait_for_timeout(200)  # nothing is pushed when the kernel is compiled
        assert player.api()["bots"] == "ready"
        assert any(folder.rglob("sampler.*"))
        player.act("summary")
        player.play_until(lambda action: action == "summary")
        expect(player.page.locator(".stand-ins")).to_be_hidden()
