"""`/openapi.json` is held against what really goes over the wire, on every route and socket."""

import json
import re
from unittest.mock import AsyncMock

import pytest
from jsonschema import Draft202012Validator

from barbu.features.notices.sender import Sender
from support.api import ONE_DEAL, Seat, eventually, finish, friends, in_turn
from support.browsers import Browser
from support.clubs import Club
from support.pads import Pad
from support.push_service import PushService
from worst_cases import as_sent_by_a_device


class Auditor:
    def __init__(self, client):
        self.described = client.get("/openapi.json").json()
        for schema in self.described["components"]["schemas"].values():
            schema.setdefault("additionalProperties", "properties" not in schema)
        self.operations = [
            (method.upper(), re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), operation)
            for path, methods in self.described["paths"].items()
            for method, operation in methods.items()
        ]
        self.succeeded, self.event_types = set(), set()
        client.event_hooks["response"].append(self._audit)

    def check(self, schema, data):
        Draft202012Validator(schema | {"components": self.described["components"]}).validate(data)

    def hear(self, socket, name, kind):
        def is_wanted(event):
            self.check({"$ref": f"#/components/schemas/{name}"}, event)
            self.event_types.add(event["type"])
            return event["type"] == kind

        return next(filter(is_wanted, iter(socket.receive_json, None)))

    def _audit(self, response):
        request, status, content = response.request, str(response.status_code), response.read()
        operation = next(
            operation
            for method, path, operation in self.operations
            if method == request.method and path.fullmatch(request.url.path)
        )
        described = operation["responses"].get(status) or operation["responses"][f"{status[0]}XX"]
        kind = response.headers.get("content-type", "").partition(";")[0]
        assert list(described.get("content", [""])) == [kind]
        if kind == "application/json":
            self.check(described["content"][kind]["schema"], json.loads(content))
        if response.is_success:
            self.succeeded.add(operation["operationId"])
            if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                self.check(body["schema"], json.loads(request.content))


def among_friends(client, auditor):
    host = Seat(client, ONE_DEAL, ["me", "open", "open"], wait_for_host=True, turn_seconds=600)
    client.get(f"/api/codes/{host.code}")
    client.get(f"/api/screens/{host.call('PUT', '/code').json()['code']}")
    with host.socket("?company=true") as socket:
        auditor.hear(socket, "TableEvent", "chat")
        people = [host, host.friend("Léa"), host.friend("Béla")]
        host.call("PUT", "/seats", seating=2, seats=[0, 1, 2])
        host.call("POST", "/start", bots="casual")
        host.call("PATCH", "/company", allows_hints=True)
        host.call("POST", "/chat", text="Hello")
        person, state = in_turn(people)
        eventually(lambda: person.call("GET", "/hint").is_success)
        person.move(state["seq"], state["legal_moves"][0])
        with people[person.number - 1].socket() as others:  # only who is there is asked
            auditor.hear(others, "TableEvent", "state")
            person.call("POST", "/take-back", seq=2)
        host.company()
        for each in people:
            each.call("POST", "/take-back/answer", seq=2, agree=True)
        auditor.hear(socket, "TableEvent", "take_back")
        finish(people)
        while "ended" not in auditor.hear(socket, "TableEvent", "move"):
            pass
        socket.send_text("ping")
        auditor.hear(socket, "TableEvent", "pong")
        host.call("GET", "/aids")
        host.take(host.call("POST", "/seats/mine/move"))
        auditor.hear(socket, "TableEvent", "error")
    for end in ("/recap", "/known", "/shuffles", "/rules", "/record"):
        host.call("GET", end)
    host.call("POST", "/rematch")
    other, _ = friends(client)
    for method, end in (("PUT", "1/stand-in"), ("DELETE", "mine"), ("POST", "mine/return")):
        other.call(method, f"/seats/{end}")
    other.call("PUT", "/seats/mine/portrait", portrait="QH")
    guest = other.guest(name="Cili", portrait="JS")
    client.get(f"/api/device/tables/{other.id}/guest")
    guest.call("PUT", "/guests/mine/request", seat=2)
    other.company()
    client.get("/api/player/seat-requests")
    other.call("PUT", f"/guests/{guest.guest_id}/seat", seat=2)
    other.call("DELETE", f"/people/{other.company()['guests'][0]['who']}")
    other.call("PUT", "/host", seat=0)


def with_the_coach(client):
    seat = Seat(
        client,
        {
            "extends": "classic",
            "play": ["domino"],
            "order": "fixed",
            "declarer": "each_deal",
            "doubling": {"owed": 0},
        },
    )
    seat.finish()
    seat.call("POST", "/finish-deal", deal=0)
    client.post("/api/reviews", content=seat.call("GET", "/record").content)
    review = f"/api/reviews/{seat.id}"
    eventually(lambda: client.get(review).json()["is_done"])
    for end in ("/deals/0", "/rules"):
        client.get(review + end)
    practice = client.post(f"{review}/practice", json={"deal": 0, "index": 1}).json()
    client.get(f"/api/tables/{practice['id']}")
    client.post("/api/drills/duck_high", json={"rules": "dujardin", "seed": 1})
    challenge = seat.call("POST", "/challenge", name="Zoé").json()["id"]
    client.get(f"/api/contests/{challenge}")
    client.post(f"/api/contests/{challenge}/entries", json={"name": "Zoé"})
    client.get("/api/player")
    client.delete(f"/api/device/tables/{seat.id}")
    client.put(f"/api/player/tables/{seat.id}")


def on_one_device(client):
    seat = Seat(client, ONE_DEAL, ["me", "me", "me"], companions=["Léa", "Béla"])
    client.get(f"/api/tables/{seat.id}")
    client.get(f"/api/player/tables/{seat.id}")
    client.get("/api/player/games?finished=false")


def on_a_pad(client, auditor):
    pad = Pad(client)
    for n in (0, 5):
        pad.put(n)
    pad.call("PUT", "/deals/6", {"name": "Misdeal", "points": [0, "5", 0, 1.0]})
    with client.websocket_connect(f"{pad.path}/live") as socket:
        auditor.hear(socket, "PadEvent", "pad")
    pad.call("PUT", "/code")
    pad.undo(0)
    pad.fix(players=[{"id": n, "name": f"P{n}"} for n in (1, 0, 2, 3)], moved_at=6)
    pad.call("PATCH", body={"is_ended": True})
    for end in ("", "/rules", "/csv", "/statistics", "/pens"):
        pad.call("GET", end)
    client.get("/api/player/games?finished=true")
    for end in ("/check", ""):
        client.post(f"/api/pad-copies{end}", json=pad.call("GET", "/copy").json())
    pad.call("POST", "/pens")
    pad.call("DELETE", "/pens")
    client.delete(pad.path.replace("/api", "/api/device"))


def at_the_analysis_table(client):
    rules = {"rules": "dujardin"}
    client.post("/api/analysis/setup", json=rules)
    hand = client.post("/api/analysis/hand", json=rules | {"text": "♠7 8 9 A ♥7 8 9 K"}).json()
    given = rules | {"seat": 0, "declarer": 0, "hands": [hand, ["AH"]], "at": 1, "deal": 8}
    given |= {"moves": ["contract:salad", "AS", "AS"], "totals": [0, 10, 20, 30]}
    client.post("/api/analysis/position", json=given)
    client.post("/api/analysis/advice", json=given)
    client.post("/api/analysis/table", json=given | {"name": "Zoé"})


def at_a_club(client):
    club = Club(client, 3, rules=ONE_DEAL)
    night = club.night(players=3, duplicate=True)
    club.call("GET", night.path)
    night.play()
    club.call("PUT", f"{night.path}/code")
    client.get(f"/api/screens{night.path}")
    club.call("GET", f"{night.path}/deals/0")
    club.call("POST", f"{night.path}/close")
    club.call("POST", "/tables", players=3)
    club.call("POST", f"/pads/{club.pad([0, 1, 2]).id}/pens")
    club.call("PATCH", f"/games/{night.tables[0][0].id}", is_struck=False)
    club.call("PATCH", "", is_listed=True)
    club.call("POST", "/invitation/check", invitation=club.invitation)
    client.post("/api/reports", json={"kind": "club", "id": club.id, "name": "Anna"})
    client.post("/api/entry", json={"password": ""})
    client.get("/api/about")
    member = f"/members/{club.members[1]}"
    for end in ("", "/standings", "/csv", "/games", member):
        club.call("GET", end)
    client.get("/api/clubs")
    for method in ("PUT", "POST"):
        club.call(method, "/invitation")
    club.call("POST", "/seasons", name="Spring")
    club.call("PATCH", "/seasons/2", name="Summer")
    club.call("DELETE", "/seasons/2")
    club.call("GET", "/nights")
    game = f"/games/{club.pad([0, 1, 2]).id}"
    club.call("PUT", f"{game}/seats/0", guest="Zoé")
    club.call("GET", game)
    club.call("PATCH", member, name="Léa")
    club.call("POST", f"{member}/link")
    club.call("DELETE", member)
    club.call("POST", f"{member}/return")
    club.call("DELETE", "")


def on_two_devices(client):
    phone, laptop = Browser(client), Browser(client)
    seat, pad = Seat(phone, ONE_DEAL), Pad(phone)
    seat.finish()
    pad.put(0)
    pad.call("PATCH", body={"is_ended": True})
    copy = pad.call("GET", "/copy").json() | {"played_at": 1}
    phone.request("PUT", "/api/player/finished-pads/localone", json=copy)
    table = as_sent_by_a_device(seat.call("GET", "/record").json())
    phone.request("PUT", "/api/player/finished-tables/localtwo", json=table)
    phone.request("PATCH", "/api/player", json={"settings": {"name": "Zoé", "portrait": None}})
    laptop.post("/api/player/code/check", json={"code": phone.recovery()})
    laptop.link(phone.code())
    phone.make_a_mistake()
    mistake = f"/api/mistakes/{phone.mistakes()[0]['key']}"
    laptop.post(f"{mistake}/answer", json={"move": laptop.get(mistake).json()["answers"][0]})
    for path in (seat.path, pad.path, "/api/export", "/api/games?finished=true"):
        laptop.get(path.replace("/api", "/api/player"))
    laptop.request("PUT", pad.path.replace("/api", "/api/player"))
    game = laptop.get("/api/player/export").json()["games"][0]
    laptop.post("/api/player/imports", content=json.dumps(game))
    laptop.cut_off(laptop.devices()[0]["id"])
    phone.get("/api/player")
    laptop.request("DELETE", "/api/player")


def with_notices(client):
    with PushService() as service:
        client.app.state.services.app[Sender].services = (service.url,)
        inbox = service.new_inbox()
        body = {
            "endpoint": inbox.endpoint,
            **inbox.keys,
            "language": "en",
            "site": "http://localhost",
        }
        client.get("/api/push/key")
        client.put("/api/push/subscription", json=body)
        client.delete("/api/push/subscription")


def test_every_route_and_socket_sends_what_is_described(client, clock, monkeypatch):
    monkeypatch.setattr("barbu.features.contests.model.DAILY_DEALS", 1)
    auditor = Auditor(client)
    among_friends(client, auditor)
    client.get("/api/player")
    with_the_coach(client)
    at_the_analysis_table(client)
    on_one_device(client)
    with_notices(client)
    on_a_pad(client, auditor)
    at_a_club(client)
    file = client.post("/api/rules/check", json={"rules": "classic"}).json()["file"]
    client.post("/api/rules/upload", content=file.encode("cp1250", errors="ignore"))
    client.post("/api/lessons", json={"rules": "classic", "players": 4, "chapter": 7})
    home = client.app.state.services.options.home_network
    monkeypatch.setattr(home, "may_open", True)
    monkeypatch.setattr(home, "open", AsyncMock())
    client.post("/api/wifi")
    client.post("/api/qr", json={"link": "http://localhost/"})
    client.put("/api/device/house-rules/h1", json={"draft": "{}", "changed_at": 1})
    daily = client.get("/api/daily/dujardin").json()["id"]
    clock.skip(24 * 3600)
    for path in ("health", "server", "bots", "rules", "rules/hungarian", "device/house-rules"):
        client.get(f"/api/{path}")
    client.get(f"/api/contests/{daily}/expert")
    client.get("/api/player/progress")
    client.get("/api/player/court")
    client.post("/api/player/figures", json={"own": ["Zoé"], "others": []})
    on_two_devices(client)
    assert auditor.succeeded == {operation["operationId"] for *_, operation in auditor.operations}
    assert len(auditor.event_types) == 8


@pytest.mark.parametrize(
    ("method", "path", "body", "key"),
    [
        ("POST", "/tables", {"rules": "classic", "seats": "me"}, "seats"),
        ("POST", "/tables", {"rules": "classic", "seats": [], "timer": 1}, "timer"),
        ("GET", "/tables/any?at=-1", None, "at"),
        ("GET", "/rules?lang=de", None, "lang"),
        ("PUT", "/pads/any/deals/0", {"rev": "0"}, "rev"),
        ("PUT", "/pads/any/deals/0", {"score": 3}, "score"),
        ("DELETE", "/pads/any/deals/0?edit=a%20b", None, "edit"),
        ("PATCH", "/pads/any", {"players": [{"id": 0}]}, "players.0.name"),
    ],
)
def test_a_malformed_request_is_refused_in_one_way(client, method, path, body, key):
    Auditor(client)
    reply = client.request(method, f"/api{path}", json=body)
    assert (reply.status_code, reply.json()["code"]) == (422, "request.malformed")
    assert reply.json()["where"] == [{"code": "where.key", "params": {"key": key}}]
