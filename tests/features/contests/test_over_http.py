import json
import random

from barbu.kernel.loading import BackgroundLoader
from support.api import Seat, at_table, eventually

ONE_DEAL = {"extends": "dujardin", "play": ["no_queens"]}


def enter(client, contest_id, name="Zoé"):
    reply = client.post(f"/api/contests/{contest_id}/entries", json={"name": name})
    return at_table(client, reply.json()["id"])


def test_the_daily_deal_is_the_same_for_all_and_sealed_until_finished(ready_browser, monkeypatch):
    monkeypatch.setattr("barbu.features.contests.model.DAILY_DEALS", 2)
    first, second, idler = ready_browser(), ready_browser(), ready_browser()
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
        (None, total, False),  # a stranger
        ("Léa", total, True),
    ]
    expert = f"/api/contests/{daily['id']}/expert"
    assert eventually(lambda: second.get(expert).json()["total"] is not None)


def test_a_day_that_is_over_is_open_and_no_date_decides_the_cards(ready_browser, clock, tmp_path):
    clients = ready_browser(), ready_browser(tmp_path / "elsewhere.sqlite")
    seats = [enter(each, each.get("/api/daily/dujardin").json()["id"]) for each in clients]
    assert seats[0].state()["hand"] != seats[1].state()["hand"]
    assert ready_browser().get(seats[0].path).status_code == 403
    clock.skip(24 * 3600)
    assert ready_browser().get(seats[0].path).status_code == 200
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


def test_a_finished_game_against_bots_becomes_a_challenge(ready_browser, either_database):
    rules = {"extends": "dujardin", "play": ["no_queens", "no_hearts"]}
    setter = Seat(ready_browser(either_database), rules, ["random", "me", "casual"])
    assert setter.call("POST", "/challenge", name="Zoé").status_code == 409
    total = setter.finish()["totals"][1]
    challenge = setter.call("POST", "/challenge", name="Zoé").json()["id"]
    friend = enter(ready_browser(either_database), challenge, "Léa")
    described = friend.client.get(f"/api/contests/{challenge}")
    assert described.json()["setter"] == {"name": "Zoé", "total": total}
    assert setter.id not in described.text + json.dumps(friend.state())
    assert friend.finish()["seat"] == 1
    results = setter.client.get(f"/api/contests/{challenge}").json()["results"]
    assert {(each["name"], each["is_own"]) for each in results} == {("Zoé", True), ("Léa", False)}
    records = [each.call("GET", "/record").json()["deals"] for each in (setter, friend)]
    assert len({str([(deal["declarer"], deal["hands"]) for deal in each]) for each in records}) == 1
