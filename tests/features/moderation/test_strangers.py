"""What one visitor's words can reach, reporting them, and a server that is closed."""

import pytest
from starlette.websockets import WebSocketDisconnect

from barbu.features.moderation import sql
from barbu.service.use_case import USE_CASES
from support.api import ONE_DEAL, Seat
from support.browsers import Browser
from support.clubs import Club, done, refused, seat_at
from support.pads import Pad


def reported(client):
    with client.app.state.services.database.reading() as db:
        return {(each.name, each.line): each for each in sql.all_reports(db)}


def report(client, kind, place, name, **more):
    return client.post("/api/reports", json={"kind": kind, "id": place, "name": name} | more)


def test_a_report_holds_only_words_that_are_there_and_goes_with_their_author(
    serve, either_database
):
    client = serve(either_database)
    rude = Browser(client)
    host = Seat(client, ONE_DEAL, ["me", "open", "casual"])
    host.friend("Rude", rude).call("POST", "/chat", text="you fool")
    line = host.call("GET", "/company").json()["chat"][-1]["id"]
    for _ in range(2):
        done(report(client, "table", host.id, "Rude", line=line))
    done(report(client, "table", host.id, "Rude"))
    assert refused(report(client, "table", host.id, "Forged")) == (404, "report.gone")
    assert refused(report(client, "table", host.id, "Rude", line=99)) == (404, "report.gone")
    club, pad = Club(client, 2), Pad(client)
    done(report(client, "club", club.id, "Le Roi de Cœur"))
    done(report(client, "club", club.id, "Béla"))
    name = pad.call("GET").json()["players"][0]
    done(report(client, "pad", pad.path.split("/")[-1], name))

    found = reported(client)
    assert (len(found), found["Rude", "you fool"].times, found["Rude", ""].times) == (5, 2, 1)
    done(rude.request("DELETE", "/api/player"))
    assert {name for name, _ in reported(client)} == {"Le Roi de Cœur", "Béla", name}


def test_reports_are_rationed(serve):
    client = serve(limits={"reports_per_hour": 2}, address="203.0.113.7")
    club = Club(client, 1)
    statuses = [report(client, "club", club.id, "Anna").status_code for _ in range(3)]
    assert statuses == [204, 204, 429]


def test_the_daily_deal_names_only_tablemates_and_clubmates(ready_browser):
    client = ready_browser()
    people = {name: Browser(client) for name in ("Zoé", "Friend", "Member", "Stranger")}
    zoe, daily = people["Zoé"], client.get("/api/daily/dujardin").json()["id"]
    Seat(zoe, ONE_DEAL, ["me", "open", "casual"]).friend("Léa", people["Friend"])
    club = Club(zoe, 1)
    club.client = people["Member"]
    done(club.join("Cili"))
    for name, each in people.items():
        table = done(each.post(f"/api/contests/{daily}/entries", json={"name": name}))["id"]
        seat_at(each, table, 0, *each.tokens(table)).finish()

    def names(reader):
        results = reader.get(f"/api/contests/{daily}").json()["results"]
        return sorted(each["name"] or "" for each in results)

    assert names(zoe) == ["", "Friend", "Member", "Zoé"]
    assert names(people["Friend"]) == ["", "", "Friend", "Zoé"]
    assert names(people["Stranger"]) == ["", "", "", "Stranger"]
    done(club.call("DELETE", f"/members/{club.members[1]}"))
    assert names(zoe) == ["", "", "Friend", "Zoé"]
    done(report(client, "contest", daily, "Friend"))


def test_a_closed_server_answers_nothing_until_its_password_or_a_links_key_is_given(serve):
    client, other_process = serve(password="Roi de cœur"), serve(password="Roi de cœur")
    answered = set()
    for name, case in USE_CASES.items():
        method, _, path = case.route.partition(" ")
        if method not in ("", "SOCKET"):
            path = "/api" + path.format_map(Anything())
            if client.request(method, path).status_code not in (401, 422):
                answered.add(name)
    assert answered == {"health", "read_about"}
    body = {"rules": ONE_DEAL, "seats": ["me", "casual", "casual"]}
    assert refused(client.post("/api/tables", json=body)) == (401, "door.closed")
    assert refused(client.post("/api/entry", json={"password": "roi"})) == (403, "door.wrong")

    done(client.post("/api/entry", json={"password": " roi de Cœur "}))
    seat, key = Seat(client), client.get("/api/server").json()["entry"]
    with other_process.websocket_connect(f"{seat.path}/live") as socket:
        assert socket.receive_json()["code"] == "door.closed"
        with pytest.raises(WebSocketDisconnect):
            socket.receive_json()
    done(other_process.post("/api/entry", json={"password": key}))
    done(other_process.get(seat.path))
    changed = serve(password="another")
    assert changed.get(seat.path, headers={"Cookie": f"barbu_entry={key}"}).status_code == 401


class Anything(dict):
    def __missing__(self, key):
        return "0"


def test_guesses_at_the_password_are_rationed(serve):
    client = serve(password="right", limits={"wrong_codes_per_hour": 2}, address="203.0.113.7")
    tries = ("right", "right", "wrong", "wrong", "right")
    statuses = [client.post("/api/entry", json={"password": each}).status_code for each in tries]
    assert statuses == [204, 204, 403, 403, 429]
