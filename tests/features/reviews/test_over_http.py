import json
from pathlib import Path

import barbu
from barbu.coach import review as coach_review
from support.api import Seat, at_table, eventually, friends, in_turn
from support.deals import finish

ONE_DEAL = {"extends": "dujardin", "play": ["no_queens"]}
RECORD = (Path(__file__).parents[2] / "fixtures/record-v1.json").read_bytes()


def reviewed(client, review_id, query=""):
    def ask():
        review = client.get(f"/api/reviews/{review_id}{query}").json()
        return review["is_done"] and review

    return eventually(ask)


def test_a_hint_prices_every_legal_move_for_the_player_in_turn_alone(ready_browser):
    seat = Seat(ready_browser(), "hungarian")
    state = seat.wait()
    hint = seat.call("GET", "/hint").json()
    assert sorted(option["move"] for option in hint["options"]) == sorted(state["legal_moves"])
    assert (hint["seq"], hint["best"]) == (state["seq"], hint["options"][0]["move"])
    assert seat.client.get(f"{seat.path}/hint").status_code == 401


def test_among_people_hints_are_the_hosts_to_allow_and_everybody_sees_it(client):
    eventually(lambda: client.get("/api/bots").json()["status"] == "ready")
    host, lea = people = friends(client)
    person, _ = in_turn(people)
    assert person.call("GET", "/hint").json()["code"] == "hint.off"
    assert lea.call("PATCH", "/company", allows_hints=True).status_code == 403
    host.call("PATCH", "/company", allows_hints=True)
    assert (lea.company()["has_hints"], lea.company()["chat"][-1]["kind"]) == (True, "hints_on")
    assert [each.call("GET", "/hint").status_code == 200 for each in people] == [
        each is person for each in people
    ]


def test_a_review_is_of_finished_deals_and_is_worked_out_once(
    ready_browser, either_database, monkeypatch
):
    seat = Seat(
        ready_browser(either_database), {"extends": "dujardin", "play": ["no_queens", "salad"]}
    )
    seat.wait()
    assert reviewed(seat.client, seat.id)["deals"] == []
    seat.play_until(lambda state: state["deals"])
    review = reviewed(seat.client, seat.id)
    assert seat.client.get(f"/api/reviews/{seat.id}/deals/1").status_code == 404
    opened = seat.client.get(f"/api/reviews/{seat.id}/deals/0").json()
    assert len(opened["positions"]) == len(opened["moves"]) + 1
    assert len(opened["decisions"]) == review["summary"]["decisions"]

    monkeypatch.delattr(coach_review, "judgements")
    elsewhere = ready_browser(either_database)
    uploaded = elsewhere.post("/api/reviews", content=seat.call("GET", "/record").content).json()
    assert elsewhere.get(f"/api/reviews/{uploaded['id']}").json()["summary"] == review["summary"]


def test_a_deal_is_reviewed_in_the_light_of_those_before_it(ready_browser):
    client = ready_browser()
    game = finish(barbu.Game.new({"extends": "dujardin", "play": ["no_queens", "salad"]}, seed=3))
    review_id = client.post("/api/reviews", json=game.to_record()).json()["id"]
    reviewed(client, review_id)
    served = client.get(f"/api/reviews/{review_id}/deals/1").json()["decisions"]
    _, made = coach_review.review_game(game.finished_deals, 0, game.players)
    alone = coach_review.review_deal(game.finished_deals[1], 0, game.players)
    assert served == made["decisions"] != alone["decisions"]


def test_a_bad_record_gets_the_errors_of_replay(client):
    record = json.loads(RECORD)
    record["deals"][0]["moves"][3] = "XX"
    refused = client.post("/api/reviews", json=record)
    assert (refused.status_code, refused.json()["detail"][:21]) == (422, "deal 1: move 4 (XX): ")
    assert client.post("/api/reviews", content=b"\xff\x00").status_code == 422
    assert client.post("/api/reviews", content=b" " * 200_000 + RECORD).status_code == 201
    assert client.post("/api/reviews", content=b" " * 2_200_000).status_code == 413
    assert client.get("/api/reviews/nothing").status_code == 404


def test_a_position_is_tried_again_with_the_same_cards_and_no_hints(ready_browser):
    client = ready_browser()
    review_id = client.post("/api/reviews", content=RECORD).json()["id"]
    opened = client.get(f"/api/reviews/{review_id}/deals/1").json()
    table = client.post(f"/api/reviews/{review_id}/practice", json={"deal": 1, "index": 6}).json()
    seat = at_table(client, table["id"])
    state, made = seat.state(), [each["move"] for each in opened["moves"]]
    assert state["deal"] == opened["positions"][6]
    assert state["hand"] == [
        card for card in opened["hands"][state["seat"]] if card not in made[:6]
    ]
    assert (state["last_choice"], seat.call("GET", "/hint").status_code) == (None, 403)
    assert seat.play_until(lambda state: len(state["deals"]) == 2)


def test_a_guided_game_has_each_contract_once_with_hints(client):
    seat = Seat(client, "classic", guided=True)
    state = seat.state()
    assert (state["order"], state["deal_count"], len(set(state["play"]))) == ("fixed", 7, 7)
    assert seat.company()["has_hints"]
