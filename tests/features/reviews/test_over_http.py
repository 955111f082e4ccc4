import json
import random
from pathlib import Path

import pytest

import barbu
from barbu.coach import review as coach_review
from barbu.kernel.loading import BackgroundLoader
from support.api import Seat, eventually, friends, in_turn
from support.deals import finish

ONE_DEAL = {"extends": "dujardin", "play": ["no_queens"]}
RECORD = (Path(__file__).parents[2] / "fixtures/record-v1.json").read_bytes()


@pytest.fixture
def device(serve):
    """Makes browsers, each with its own cookie, once the strong bots are ready."""

    def new_device(*where, **options):
        client = serve(*where, **options)
        client.get("/api/player")
        eventually(lambda: client.get("/api/bots").json()["status"] == "ready")
        return client

    return new_device


def at_table(client, table_id):
    (listed,) = client.get(f"/api/player/tables/{table_id}").json()["seats"]
    seat = Seat.__new__(Seat)
    seat.client, seat.id, seat.path = client, table_id, f"/api/tables/{table_id}"
    seat.headers = {"Authorization": f"Bearer {listed['token']}"}
    return seat


def enter(client, contest_id, name="Zoé"):
    reply = client.post(f"/api/contests/{contest_id}/entries", json={"name": name})
    return at_table(client, reply.json()["id"])


def reviewed(client, review_id, query=""):
    def ask():
        review = client.get(f"/api/reviews/{review_id}{query}").json()
        return review["is_done"] and review

    return eventually(ask)


def test_a_hint_prices_every_legal_move_for_the_player_in_turn_alone(device):
    seat = Seat(device(), "hungarian")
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


def test_a_review_is_of_finished_deals_and_is_worked_out_once(device, either_database, monkeypatch):
    seat = Seat(device(either_database), {"extends": "dujardin", "play": ["no_queens", "salad"]})
    seat.wait()
    assert reviewed(seat.client, seat.id)["deals"] == []
    seat.play_until(lambda state: state["deals"])
    review = reviewed(seat.client, seat.id)
    assert seat.client.get(f"/api/reviews/{seat.id}/deals/1").status_code == 404
    opened = seat.client.get(f"/api/reviews/{seat.id}/deals/0").json()
    assert len(opened["positions"]) == len(opened["moves"]) + 1
    assert len(opened["decisions"]) == review["summary"]["decisions"]

    monkeypatch.delattr(coach_review, "judgements")
    elsewhere = device(either_database)
    uploaded = elsewhere.post("/api/reviews", content=seat.call("GET", "/record").content).json()
    assert elsewhere.get(f"/api/reviews/{uploaded['id']}").json()["summary"] == review["summary"]


def test_a_deal_is_reviewed_in_the_light_of_those_before_it(device):
    client = device()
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


def test_a_position_is_tried_again_with_the_same_cards_and_no_hints(device):
    client = device()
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


def test_the_daily_deal_is_the_same_for_all_and_sealed_until_finished(device, monkeypatch):
    monkeypatch.setattr("barbu.features.contests.model.DAILY_DEALS", 2)
    first, second, idler = device(), device(), device()
    daily = first.get("/api/daily/dujardin").json()
    zoe, lea = enter(first, daily["id"]), enter(second, daily["id"], "Léa")
    state = zoe.wait()
    assert (state["hand"], state["deal"]) == (lea.wait()["hand"], lea.wait()["deal"])
    assert enter(first, daily["id"]).id == zoe.id
    assert zoe.call("GET", "/hint").status_code == 403
    zoe.move(state["seq"], state["legal_moves"][0])
    assert zoe.call("POST", "/take-back", seq=state["seq"] + 1).status_code == 409
    assert zoe.call("GET", "/record").status_code == 403
    zoe.finish()
    practice = first.post(f"/api/reviews/{zoe.id}/practice", json={"deal": 1, "index": 0}).json()

    def statuses(client):
        paths = [zoe.path + end for end in ("", "/record", "/shuffles", "?at=3")]
        paths += [f"/api/reviews/{zoe.id}/deals/0", f"/api/tables/{practice['id']}/record"]
        return {client.get(path).status_code for path in paths}

    assert (statuses(first), statuses(second), statuses(idler)) == ({200}, {403}, {403})
    with idler.websocket_connect(f"{zoe.path}/live?seq=0") as socket:
        assert socket.receive_json()["code"] == "contest.sealed"
    assert idler.get(f"/api/contests/{daily['id']}/expert").status_code == 403
    assert idler.get("/api/daily/dujardin").json()["results"] is None
    assert zoe.call("POST", "/challenge", name="Zoé").json()["id"] == daily["id"]

    total = lea.finish()["totals"][0]
    assert statuses(second) == {200}
    assert lea.call("GET", "/record").json()["deals"] == zoe.call("GET", "/record").json()["deals"]
    results = second.get("/api/daily/dujardin").json()["results"]
    assert [(each["name"], each["total"], each["is_own"]) for each in results] == [
        ("Zoé", total, False),
        ("Léa", total, True),
    ]
    expert = f"/api/contests/{daily['id']}/expert"
    assert eventually(lambda: second.get(expert).json()["total"] is not None)


def test_a_day_that_is_over_is_open_and_no_date_decides_the_cards(device, clock, tmp_path):
    clients = device(), device(tmp_path / "elsewhere.sqlite")
    seats = [enter(each, each.get("/api/daily/dujardin").json()["id"]) for each in clients]
    assert seats[0].state()["hand"] != seats[1].state()["hand"]
    assert device().get(seats[0].path).status_code == 403
    clock.skip(24 * 3600)
    assert device().get(seats[0].path).status_code == 200
    assert clients[0].get("/api/contests/2999-01-01-classic").status_code == 404


def test_a_game_on_fixed_cards_waits_for_the_real_bots(serve, monkeypatch):
    status = ["warming"]
    monkeypatch.setattr(BackgroundLoader, "status", lambda self: status[0])
    client = serve()
    client.get("/api/player")
    with monkeypatch.context() as rigged:
        rigged.setattr(random.Random, "sample", lambda *_: ["no_tricks"])
        rigged.setattr(random.Random, "randrange", lambda *_: 1)
        daily = enter(client, client.get("/api/daily/hungarian").json()["id"])
    Seat(client, ONE_DEAL, ["me", "strong", "strong"]).finish()  # `casual` stands in here
    assert daily.state()["seq"] == 0
    status[0] = "ready"
    assert daily.wait()["legal_moves"]


def test_a_finished_game_against_bots_becomes_a_challenge(device, either_database):
    rules = {"extends": "dujardin", "play": ["no_queens", "no_hearts"]}
    setter = Seat(device(either_database), rules, ["random", "me", "casual"])
    assert setter.call("POST", "/challenge", name="Zoé").status_code == 409
    total = setter.finish()["totals"][1]
    challenge = setter.call("POST", "/challenge", name="Zoé").json()["id"]
    friend = enter(device(either_database), challenge, "Léa")
    described = friend.client.get(f"/api/contests/{challenge}")
    assert described.json()["setter"] == {"name": "Zoé", "total": total}
    assert setter.id not in described.text + json.dumps(friend.state())
    assert friend.finish()["seat"] == 1
    results = setter.client.get(f"/api/contests/{challenge}").json()["results"]
    assert {(each["name"], each["is_own"]) for each in results} == {("Zoé", True), ("Léa", False)}
    records = [each.call("GET", "/record").json()["deals"] for each in (setter, friend)]
    assert len({str([(deal["declarer"], deal["hands"]) for deal in each]) for each in records}) == 1


def test_a_guided_game_has_each_contract_once_with_hints(client):
    seat = Seat(client, "classic", guided=True)
    state = seat.state()
    assert (state["order"], state["deal_count"], len(set(state["play"]))) == ("fixed", 7, 7)
    assert seat.company()["has_hints"]
