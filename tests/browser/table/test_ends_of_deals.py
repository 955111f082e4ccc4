"""Forced cards, finishing a deal, and results that add up and are never missed."""

import re

from playwright.sync_api import expect

from barbu.features.tables.model.room import Seat
from support.api import listed_tables
from support.browser.player import reload
from support.deals import CLUBS, DIAMONDS, HEARTS, SPADES
from support.rigging import rig

TWO_DEALS = {"extends": "dujardin", "play": ["no_tricks", "no_queens"]}
SUITS = SPADES, HEARTS, DIAMONDS, CLUBS
SEVEN_TRICKS = " ".join(rank + suit for rank in "789TJQK" for suit in "SHDC")


def number(text):
    return int(text.replace("−", "-"))


def test_an_only_card_plays_itself_and_a_take_back_goes_past_it(sit, server):
    player = sit(settings={"playsForcedCards": True})
    # Lancelot takes the spade, and has only hearts to lead; Zoé has one.
    hands = "7S 8S AH 7C 8C 9C TC JC", "AS 7H 8H 9H TH JH QH KH", DIAMONDS
    page = rig(player, server, TWO_DEALS, *hands)
    player.play_to("card")
    before = player.hand()
    player.act("card", page.locator(".hand [data-card='7S']"))
    expect(page.get_by_role("log")).to_contain_text("You play the ace of hearts.")
    player.play_to("card")
    assert len(player.hand()) == 6
    page.get_by_role("button", name=re.compile("take.*back", re.I)).click()
    expect(page.locator(".hand .playable")).to_have_count(8)
    assert set(player.api()["legal_moves"]) == set(before)


def test_among_people_only_a_passed_round_last_trick_plays_itself(sit, server):
    player = sit(settings={"playsForcedCards": True})
    page, body = player.page, {"rules": TWO_DEALS, "seats": ["me"] * 4, "companions": list("ABC")}
    page.request.get(f"{server.url}/api/player")  # gives the cookie
    opened = page.request.post(f"{server.url}/api/tables", data=body).json()
    api = f"{server.url}/api/tables/{opened['id']}"
    bearers = [{"Authorization": f"Bearer {e['token']}"} for e in (opened, *opened["companions"])]
    for seq in range(28):
        bearer = bearers[page.request.get(api).json()["turn"]]
        move = page.request.get(api, headers=bearer).json()["legal_moves"][0]
        assert page.request.post(f"{api}/moves", data={"seq": seq, "move": move}, headers=bearer).ok
    page.goto(f"{server.url}/table/{opened['id']}")
    expect(page.locator(".summary")).to_be_visible()

    friends = [Seat(name, person=name) for name in "ABC"]
    rig(player, server, TWO_DEALS, *SUITS, moves=SEVEN_TRICKS, others=friends)
    player.play_to("card")  # a card that plays itself is never on offer
    assert player.api()["legal_moves"] == ["AS"]


def test_the_cards_are_laid_down_among_friends_and_the_result_shows_every_hand(sit, server):
    player, friends = sit(), [Seat(name, person=name) for name in "ABC"]
    page = rig(player, server, TWO_DEALS, *SUITS, moves="7S 7H 7D 7C", others=friends)
    player.play_to("card")
    expect(page.locator(".prompt")).to_contain_text("The rest is certain.")
    player.act("claim")
    expect(page.locator("dialog")).to_contain_text("You laid your cards down.")
    expect(page.get_by_role("log")).to_contain_text("You lay your cards down, and take the rest.")
    expect(page.locator(".summary .deal-score")).to_have_text(["−80", "0", "0", "0"])
    reload(page)
    expect(page.locator(".deal-verdict")).to_contain_text("Ouch!")
    page.get_by_text("See the cards").press("Enter")
    expect(page.locator(".dealt-hands .card")).to_have_count(32)
    expect(page.locator(".dealt-hands [role=img]").nth(1)).to_have_accessible_name(
        re.compile("^seven of hearts.*ace of hearts$")
    )
    assert player.serious_violations() == []


def test_a_deal_is_finished_on_request_and_what_was_not_read_comes_back(sit, server):
    player = sit(settings={"speed": "slow"})
    page = rig(player, server, TWO_DEALS, *SUITS)
    go_on = page.locator("[data-action=continue]")
    expect(page.locator(".contract-banner")).to_contain_text("Avoid taking tricks")
    page.evaluate("localStorage.removeItem('barbu.bookmarks')")
    reload(page)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Finish this deal for me").dblclick()
    expect(page.locator(".summary .current .deal-score")).to_have_text("−80")
    assert (len(player.api()["deals"]), len(player.api()["hand"])) == (1, 8)

    # The game goes on to its end while this page is closed.
    table = page.url
    page.goto(f"{server.url}/rules/classic")
    (game,) = listed_tables(page.request, server.url)
    bearer = {"Authorization": f"Bearer {game['token']}"}
    api = table.replace("/table/", "/api/tables/")
    assert page.request.post(f"{api}/finish-deal", data={"deal": 1}, headers=bearer).ok
    page.goto(table)
    for deal in (1, 2):
        expect(page.locator("dialog")).to_contain_text(f"Deal {deal} of 2 is over.")
        page.evaluate("window.skippedMs += 1000")
        go_on.click()
    expect(page.locator("[data-game-over]")).to_be_visible()
    reload(page)
    page.locator(".board .opens").first.click()
    expect(page.locator(".summary .current td.number")).to_have_text(["−80", "−80"])


def test_a_result_has_a_line_a_pair_and_the_lines_add_up(sit, server):
    contract = {"points": {"trick": -100}, "sweep_reverses": True}
    rules = TWO_DEALS | {"doubling": {"who": "anyone"}, "contracts": {"no_tricks": contract}}
    player = sit(viewport={"width": 320, "height": 568})
    moves = f"double:0,2 double:0 pass double:1 {SEVEN_TRICKS}"
    page = rig(player, server, rules, *SUITS, moves=moves, name="Me")
    page.evaluate("document.documentElement.style.fontSize = '24px'")
    player.play_to("summary")
    rows = page.locator(".summary tbody").all()
    for row in rows:
        lines = map(number, filter(None, row.locator(".reason .number").all_inner_texts()))
        assert sum(lines) == number(row.locator(".deal-score").inner_text())
    assert rows[1].locator(".reason").all_text_contents() == [
        "Stayed clean ",
        "Doubled both ways with you (0 against +800, twice)−1600",
        "Doubled Ogier (0 against 0)0",
    ]
    player.act("summary")
    player.waiting_for()
    page.evaluate("window.skippedMs += 1000")
    page.get_by_role("button", name="Score board").click()
    spilling = """cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth
        || [...cell.querySelectorAll(".number")].some(each => each.getClientRects().length > 1))"""
    expect(page.locator("dialog .board tfoot td").first).to_have_text("3200")
    assert page.locator("dialog .board td").evaluate_all(spilling) == []
