"""Several people at one table, each in a browser of their own."""

import re

import httpx2
from playwright.sync_api import expect

from barbu.service.settings import Timeouts
from support.api import Seat
from support.browser.player import DESKTOP, SMALL_PHONE, attempts, play_together, reload
from support.server import ON_WIFI, WIFI, Server

CORNER = {"x": 14, "y": 20}
# While trumps are out, no bot can end the deal early by laying its cards down.
LATE_TRUMPS = {"no_tricks": {"trumps": "S", "no_lead": "S"}}
ONE_DEAL = {"extends": "dujardin", "play": ["no_tricks"], "contracts": LATE_TRUMPS}


def seated(players, server, rules=ONE_DEAL, bots=1, **options):
    """The table is opened over HTTP by somebody who leaves at once, so the first player is host."""
    with httpx2.Client(base_url=server.url) as client:
        opener = Seat(
            client,
            rules,
            ["me", *["open"] * (len(players) - 1), *["casual"] * bots],
            wait_for_host=True,
            **options,
        )
        opener.call("DELETE", "/seats/mine")
    for player, name in zip(players, ("Zoé", "Léa", "Béla"), strict=False):
        player.page.goto(f"{server.url}/table/{opener.id}")
        player.sit_down(name)
        expect(player.page.get_by_role("button", name="Give up my seat")).to_be_visible()
    players[0].page.locator(".start").click()


def with_a_card(players, size):
    return play_together(
        players, lambda player, action: action == "card" and len(player.hand()) == size
    )


def test_three_friends_and_a_bot_play_through_a_dropped_connection_and_a_restart(sit, tmp_path):
    with Server(tmp_path / "barbu.sqlite", ON_WIFI) as server:
        zoe, lea, bela = players = [
            sit(server, viewport=DESKTOP),
            sit(server, locale="fr-FR", viewport=SMALL_PHONE),
            sit(server, locale="hu-HU"),
        ]
        zoe.page.goto(server.url)
        zoe.page.locator("[data-action=friends]").click()
        zoe.page.get_by_label("Your name").fill("Zoé")
        zoe.page.get_by_role("button", name="Open the table").click()
        qr_code = zoe.page.get_by_role("img", name="QR code")
        wifi = zoe.page.get_by_role("button", name="Let phones on this Wi-Fi join")
        expect(wifi).to_be_visible()
        expect(qr_code).to_have_count(0)
        wifi.click()
        expect(qr_code).to_be_visible()
        expect(zoe.page.get_by_label("The table’s link")).to_have_value(re.compile(f"//{WIFI}:"))

        lea.url = f"http://{WIFI}:{server.port}"
        lea.page.goto(zoe.page.get_by_label("The table’s link").input_value())
        expect(lea.page.get_by_text("Zoé vous invite")).to_be_visible()
        lea.sit_down("Léa")
        bela.page.goto(server.url)
        bela.page.get_by_role("button", name="Barátokkal").click()
        bela.page.locator("#table-code").fill(zoe.page.locator(".table-code").inner_text())
        bela.page.keyboard.press("Enter")
        expect(bela.page.locator(".sit")).to_be_visible()
        bela.sit_down("Béla")

        zoe.page.get_by_role("button", name="Move Béla up").click()
        expect(lea.page.locator(".person strong")).to_have_text(
            ["Zoé", "Béla", "Léa", "Place libre"]
        )
        assert zoe.serious_violations() == []
        zoe.page.get_by_role("button", name="Start with 1 bot").click()
        for player in players:
            player.page.evaluate("window.wasNotReloaded = true")

        with_a_card(players, 7)
        expect(lea.page.locator(".bar-title")).to_contain_text("Les plis")
        expect(bela.page.locator(".bar-title")).to_contain_text("Leosztás")
        assert len({card for player in players for card in player.hand()}) >= 18

        play_together(players, lambda player, action: (player, action) == (lea, "card"))
        expect(lea.page).to_have_title(re.compile("● À vous"))
        lea.act("card")
        lea.context.set_offline(True)
        expect(lea.page.get_by_text("Connexion perdue")).to_be_visible()
        expect(zoe.page.locator("[data-seat='2'] .connection")).to_have_class("connection")
        for _ in attempts():
            if zoe.api()["turn"] == 2:
                break
            for player in (zoe, bela):
                if action := player.can_do():
                    player.act(action)
        lea.context.set_offline(False)
        assert (lea.waiting_for(), sorted(lea.hand())) == ("card", sorted(lea.api()["hand"]))

        server.kill()
        expect(zoe.page.get_by_text("Connection lost")).to_be_visible()
        server.start()
        httpx2.post(f"{server.url}/api/wifi").raise_for_status()
        for player in players:
            expect(player.page.locator(".offline")).to_be_hidden()
        waiting = list(players)
        for _ in players:
            waiting.remove(play_together(waiting, lambda player, action: action == "summary"))

        scores = [player.page.locator(".deal-score").all_inner_texts() for player in players]
        assert scores[0] == scores[1] == scores[2]
        assert sum(int(score.replace("−", "-")) for score in scores[0]) == -80
        assert all(player.page.evaluate("window.wasNotReloaded") for player in players)
        zoe.act("summary")
        zoe.page.evaluate("window.skippedMs += 1000")
        zoe.page.get_by_role("button", name="Menu").click()
        zoe.page.get_by_role("button", name="Check the shuffles").click()
        expect(zoe.page.get_by_text("Deal 1: the cards were as promised.")).to_be_visible()


def test_friends_chat_take_a_move_back_let_a_bot_stand_in_and_play_again(sit, server):
    players = [sit(viewport=SMALL_PHONE) for _ in range(2)]
    seated(players, server, bots=2)
    first = play_together(
        players,
        lambda player, action: action == "card" and player.page.locator(".playable").count() > 1,
    )
    (other,) = (player for player in players if player is not first)

    text = "<img src=x onerror=alert(1)> hello"
    first.page.get_by_role("button", name="Chat").click()
    first.page.get_by_role("textbox", name="Say something").fill(text)
    first.page.keyboard.press("Enter")
    expect(other.page.locator(".bubble.said")).to_have_text(text)
    expect(other.page.get_by_role("button", name="Chat: 1 unread")).to_be_visible()
    for player, box in ((first, ".chat-over-table"), (other, ".bubble.said")):
        shown, hand = (player.page.locator(css).bounding_box() for css in (box, ".hand"))
        assert shown["y"] + shown["height"] <= hand["y"]
    assert (first.page.locator("img").count(), first.serious_violations()) == (0, [])
    first.page.keyboard.press("Escape")

    hand = first.hand()
    first.act("card")
    expect(first.page.locator(".hand button")).to_have_count(len(hand) - 1)
    first.page.get_by_role("button", name="Take back my last move").click()
    expect(other.page.get_by_role("alert")).to_contain_text("asks to take back the")
    other.page.get_by_role("button", name="Agree").click()
    expect(first.page.locator(".hand button")).to_have_count(len(hand))
    assert (first.waiting_for(), first.hand()) == ("card", hand)

    table = first.page.url
    first.page.goto(server.url)
    other.page.get_by_role("button", name="Let a bot play").click()
    play_together([other], lambda player, action: len(player.hand()) <= max(len(hand) - 2, 1))
    first.page.goto(table)
    expect(other.page.locator(".news")).to_contain_text("is back")
    play_together(players, lambda player, action: all(each.can_do() == "over" for each in players))

    first.page.get_by_role("button", name="Play again").click()
    expect(first.page.locator(".person", has_text="not here yet")).to_have_count(1)
    expect(other.page.get_by_text("has asked for a rematch")).to_be_visible()
    other.page.get_by_role("button", name="Go to the rematch").click()
    expect(other.page.locator(".person", has_text="ready")).to_have_count(2)
    (host,) = (each for each in players if each.api()["seat"] == each.api("/company")["host"])
    host.page.get_by_role("button", name="Start the game").click()
    expect(other.page.locator(".hand button")).to_have_count(8)
    assert first.page.url == other.page.url != table


def test_a_lost_seat_is_asked_for_and_a_latecomer_takes_over_from_a_bot(sit, server):
    zoe, lea, tablet, eve = (sit().hurry() for _ in range(4))
    seated(
        [zoe, lea],
        server,
        {"extends": "dujardin", "play": ["no_king_of_hearts", "no_queens"]},
        bots=2,
    )
    play_together([zoe, lea], lambda player, action: action == "card")
    hand, table = lea.hand(), lea.page.url
    lea.page.close()

    eve.page.goto(table)
    eve.page.get_by_role("button", name="Join in").click()
    eve.page.get_by_label("Your name", exact=True).fill("Eve")
    eve.page.get_by_role("button", name="Take over from Lancelot").click()
    expect(zoe.page.get_by_role("alert")).to_contain_text("Eve asks to take over from Lancelot")
    zoe.page.get_by_role("button", name="Let in").click()
    expect(eve.page.locator(".request")).to_contain_text("You take over from Lancelot at the next")

    zoe.page.get_by_role("button", name="Menu").click()
    tablet.page.goto(table)
    tablet.page.get_by_role("button", name="Switch devices").click()
    tablet.page.get_by_role("button", name="I am Léa").click()
    menu = zoe.page.get_by_role("dialog")
    expect(menu.get_by_role("alert")).to_contain_text("Is it Léa, on another device?")
    reload(tablet.page)
    expect(tablet.page.locator(".request")).to_contain_text("Waiting for Zoé to let you in")
    assert (tablet.hand(), tablet.serious_violations()) == ([], [])
    tablet.page.goto(server.url)
    expect(tablet.page.locator(".seat-question")).to_contain_text("Yours is request no. 2")
    zoe.page.wait_for_timeout(1000 * Timeouts().gone)  # until then, Léa may only be reloading
    menu.get_by_role("button", name="Let in").click()
    menu.get_by_role("button", name="Close").click()
    tablet.page.locator(".carry-on > a").click()
    expect(tablet.page.locator(".hand button")).to_have_count(len(hand))
    assert tablet.hand() == hand

    play_together([zoe, tablet, eve], lambda player, action: (player, action) == (eve, "card"))
    assert sorted(eve.hand()) == sorted(eve.api()["hand"])
    for _ in attempts():
        if zoe.page.locator("[data-seat='2'] .seat-name").inner_text() == "Eve":
            break
        if zoe.can_do() == "summary":
            zoe.act("summary")


def test_a_troublemaker_is_muted_and_sent_away_and_a_deleted_name_leaves_the_screen(sit, server):
    zoe, lea, bela = players = [sit() for _ in range(3)]
    seated(players, server)
    for player, text in ((lea, "Something rude"), (bela, "Something private")):
        player.page.get_by_role("button", name="Chat").click()
        player.page.get_by_role("textbox", name="Say something").fill(text)
        player.page.keyboard.press("Enter")
    zoe.page.get_by_role("button", name="Chat").click()
    chat = zoe.page.locator(".chat-over-table")
    expect(chat).to_contain_text("Something private")
    chat.get_by_role("button", name="Léa").click()
    expect(zoe.page.get_by_role("dialog")).to_contain_text("Something rude")
    assert zoe.serious_violations() == []
    zoe.page.get_by_role("button", name="Mute").click()
    expect(chat).not_to_contain_text("Something rude")
    zoe.page.get_by_role("button", name="Send away").click()
    zoe.page.evaluate("window.skippedMs += 1000")
    zoe.page.locator("[data-action=confirm]").click()
    expect(lea.page.get_by_role("alert")).to_have_text(
        "The host has sent you away from this table."
    )
    expect(zoe.page.locator("[data-seat='1'] .seat-name")).to_have_text("Ogier")

    assert bela.context.request.delete(f"{server.url}/api/player").ok
    expect(bela.page.get_by_role("dialog")).to_contain_text("Your player has been deleted")
    expect(zoe.page.locator("[data-seat='2'] .seat-name")).to_have_text("?")
    expect(zoe.page.locator("body")).not_to_contain_text(re.compile("Béla|Something private"))


def test_a_private_link_of_the_first_release_moves_the_seat_and_a_code_brings_it_back(sit):
    old, new = sit(reduced_motion="no-preference"), sit(settings={"confirmsCards": True})
    old.start()
    old.play_to("card")
    hand = old.hand()
    table = old.page.url
    own = old.context.request.get(table.replace("/table/", "/api/player/tables/")).json()
    link = f"{table}/seat#{own['seats'][0]['token']}"

    new.page.goto(link)
    new.page.get_by_role("button", name="Play on this device").click()
    new.play_to("card")
    assert (new.hand(), "#" in new.page.url) == (hand, False)
    expect(old.page.get_by_text("Your seat has moved")).to_be_visible()
    assert old.hand() == []
    old.page.goto(link)
    expect(old.page.get_by_role("alert")).to_contain_text("This link has been used")

    new.page.get_by_role("button", name="Menu").click()
    new.page.get_by_role("button", name="Switch devices").click()
    old.page.get_by_role("button", name="Go to the table").click()
    old.page.locator("[data-action=continue]").click()
    old.page.get_by_role("button", name="Switch devices").click()
    old.page.get_by_label("Code").fill(new.page.locator("strong.link-code").inner_text())
    old.page.keyboard.press("Enter")
    old.page.get_by_role("button", name="Yes, that is me").click()
    old.play_to("card")
    assert (old.hand(), old.page.url) == (hand, table)
    expect(new.page.get_by_role("dialog")).to_contain_text("on this device too")
    new.page.keyboard.press("Escape")

    new.page.evaluate("window.skippedMs += 1000")
    card = new.page.locator(".playable").first
    card.click(position=CORNER)
    expect(new.page.locator(".prompt")).to_contain_text("again to play it")
    assert len(new.api()["hand"]) == 8
    card.click(position=CORNER)
    expect(new.page.locator(".hand button")).to_have_count(7)
