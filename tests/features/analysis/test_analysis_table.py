"""The analysis table's routes."""

import json

import pytest

import barbu
from support.api import eventually
from support.clubs import done, refused, seat_at
from support.deals import finish, record_with_a_mistake

HAND = ["7S", "8S", "9S", "AS", "7H", "8H", "9H", "KH"]
GIVEN = {"rules": "dujardin-choice", "seat": 0, "declarer": 0, "hands": [HAND]}


def ask(client, what, moves="", **more):
    body = GIVEN | {"moves": moves.split(), "at": len(moves.split())} | more
    return client.post(f"/api/analysis/{what}", json=body)


def test_only_possible_cards_are_on_offer(client):
    position = done(ask(client, "position", "contract:salad AS 7D JS QS 7S"))
    assert (position["turn"], position["lacking"][1]) == (1, ["S"])
    assert len(position["possible_moves"]) == 19  # neither of the two spades that are out
    assert [n for n, each in enumerate(position["moves"]) if each["is_choice"]] == [0, 1, 5]


def test_a_line_that_a_changed_hand_forbids_is_kept_up_to_the_fault(client):
    moves, hands = "contract:salad AS 7D JS", [HAND, ["KS"]]
    position = done(ask(client, "position", moves, hands=hands))
    assert (position["at"], position["fault"]["params"]) == (2, {"card": "KS"})
    assert refused(ask(client, "table", moves, hands=hands, name="Zoé")) == (422, "position.holds")


def test_a_reviewed_deal_opens_with_its_mistake_and_every_hand(client):
    review = done(client.post("/api/reviews", content=json.dumps(record_with_a_mistake())))["id"]
    given = done(client.get(f"/api/reviews/{review}/deals/0?seat=0"))["position"]
    given["at"] += 3
    assert eventually(lambda: client.get("/api/bots").json()["status"] == "ready", 120)
    advice = done(client.post("/api/analysis/advice", json=given))
    played = next(each for each in advice["options"] if each["move"] == given["moves"][given["at"]])
    assert (advice["is_mistake"], played["cost"], played["open_points"]) == (True, 80, -80)


@pytest.mark.parametrize("rules", ["classic", {"extends": "hungarian", "first_declarer": "2C"}])
def test_a_position_is_played_on_with_the_rest_dealt_to_fit(client, rules):
    deal = finish(barbu.Deal.new(rules, barbu.Game.new(rules, seed=1).deal.dealt, 2), 3)
    moves = [str(move) for _, move in deal.history[:14]]
    hands = [[], list(deal.dealt[1]), list(deal.dealt[2][:2])]
    given = {"rules": rules, "seat": 1, "declarer": 2, "hands": hands, "name": "Zoé"}
    opened = done(ask(client, "table", " ".join(moves), **given))
    seat = seat_at(client, opened["id"], 1, opened["token"])
    assert seat.finish()["deal_count"] == 1
    record = done(seat.call("GET", "/record"))
    (played,) = record["deals"]
    assert (played["moves"][:13], played["hands"][1]) == (moves[1:], hands[1])
    assert {*hands[2]} < {*played["hands"][2]}
    assert barbu.Game.from_record(record).is_over
