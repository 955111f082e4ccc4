"""Nobody sees or plays another's cards."""

import hashlib
import json
import random
import re
import sqlite3
from contextlib import ExitStack, closing
from dataclasses import asdict

import httpx2
import pytest
from websockets.sync.client import connect

import barbu
from barbu.features.players.codes import secret_of_code
from barbu.features.tables.sql.rows import events_from
from barbu.kernel.loading import BackgroundLoader
from support.api import (
    MOST_STEPS,
    SHORT,
    Seat,
    friends,
    in_turn,
    messages_until,
    next_of,
    play_until,
)
from support.browsers import Browser
from support.clubs import Club
from support.server import Server
from support.store import as_text, contents

READS = ("", "/company", "/record", "/shuffles")
WITH_DOUBLES = {"extends": "classic", "play": ["trumps"], "deck": 32, "doubling": {"owed": 1}}


def cards_in(data):
    """Finds any card that it names, except as a player's portrait."""
    text = re.sub(r'"portrait": "\w\w"', "", json.dumps(data))
    return set(re.findall(r"\b[2-9TJQKA][SHDC]\b", text))


def truth(database):
    """Gives, by `seq` and from the log alone, the hands, the cards shown and the salts to come."""
    with closing(sqlite3.connect(database)) as stored:
        rows = stored.execute("SELECT kind, data, pack FROM events ORDER BY seq").fetchall()
    log = [
        event for kind, text, pack in rows for event in events_from(kind, json.loads(text), pack)
    ]
    found, hands, shown, index = {}, [[]] * 6, set(), -1
    laid_down = None
    for seq, event in enumerate(log):
        data = asdict(event)
        shown = shown | {data.get("move")}
        if data.get("by") == "claim":
            laid_down = laid_down or hands[data["seat"]]
        ended = hands, shown.union(laid_down or ())
        if data.get("hands"):
            hands, shown, index, laid_down = data["hands"], set(), index + 1, None
        found[seq] = {
            "now": (hands, shown),
            "ended": ended,
            "index": index,
            "salt": data.get("salt"),
        }
    return found


def may_see(deal, seat):
    hands, shown = deal
    return shown | set(() if seat is None else hands[seat])


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param("dujardin", marks=pytest.mark.slow),
        {"extends": "hungarian", "play": ["domino", "salad"], "order": "fixed"},
        pytest.param(WITH_DOUBLES, marks=pytest.mark.slow),
    ],
    ids=["dujardin", "hungarian", "classic"],
)
def test_all_that_is_sent_over_a_whole_game_holds_only_what_its_reader_may_know(
    client, database, rules
):
    lots, people = random.Random(1), friends(client, 3, rules)
    headers = {person.number: person.headers for person in people} | {None: {}}
    sent = []  # (reader, the table's seq when it was sent, what)
    recaps = []
    with ExitStack() as stack:
        sockets = {
            reader: stack.enter_context(
                client.websocket_connect(f"{people[0].path}/live?seq=0&company=true", headers=own)
            )
            for reader, own in headers.items()
        }
        for _ in range(MOST_STEPS):
            person, state = in_turn(people)
            if state["is_over"]:
                break
            seq = state["seq"]
            sent.append((person.number, seq, state))
            if lots.random() < 0.1:
                reader = lots.choice(list(headers))
                for path in (*READS, f"?at={lots.randint(0, seq)}"):
                    reply = client.get(person.path + path, headers=headers[reader]).json()
                    sent.append((reader, seq, {"path": path, "reply": reply}))
                known = person.call("GET", "/known").json()["deals"][-1]
                sent.append((person.number, seq, {"path": "/known", "reply": known}))
                recaps += person.call("GET", "/recap").json()["moves"]
                other = lots.choice([each for each in people if each is not person])
                refused = other.move(seq, lots.choice(state["legal_moves"]))
                assert refused.status_code == 403
                sent.append((other.number, seq, refused.json()))
            if state["last_choice"] and lots.random() < 0.02:
                person.call("POST", "/take-back", seq=state["last_choice"])
                for each in people:
                    each.call("POST", "/take-back/answer", seq=state["last_choice"], agree=True)
                continue
            reply = person.move(seq, lots.choice(state["legal_moves"])).json()
            sent.append((person.number, seq + 1, reply))
        assert state["is_over"]
        last = state["seq"]
        for reader, socket in sockets.items():
            seq = 0
            for message in messages_until(socket.receive_json, lambda m: m.get("seq") == last):
                seq = message.get("seq", seq)
                sent.append((reader, seq, message))

    public = {
        data["seq"]: data.get("move") for _, _, data in sent if "type" in data and "seq" in data
    }
    assert recaps
    assert all(cards_in(past) == cards_in(public[past["seq"]]) for past in recaps)
    facts = truth(database)
    secrets = [person.token for person in people]
    secrets += [hashlib.sha256(token.encode()).hexdigest() for token in secrets]
    assert len(sent) > 4 * last
    for reader, seq, data in sent:
        text, fact = json.dumps(data), facts[seq]
        unplayed = [
            each["salt"]
            for each in facts.values()
            if each["salt"] and each["index"] >= fact["index"]
        ]
        assert not any(secret in text for secret in secrets + unplayed)
        if data.get("path") in ("/record", "/shuffles"):
            deals = data["reply"] if data["path"] == "/shuffles" else data["reply"]["deals"]
            assert len(deals) == fact["index"]
            continue
        if data.get("path", "").startswith("?at="):
            fact = facts[data["reply"]["seq"]]
        assert cards_in([data.pop("ended", None), data.pop("move", None)]) <= may_see(
            fact["ended"], reader
        )
        for part in (data, data.get("state"), data.get("reply")):
            for deal in (part or {}).get("deals", ()):
                deal.pop("taken")  # names what scores, such as "no_king_of_hearts.KH"
        assert cards_in(data) <= may_see(fact["now"], reader)


def test_a_guest_sees_no_hand_and_does_nothing_for_a_seat_until_let_in(client, clock):
    host, lea = people = friends(client, rules=SHORT)
    asker, late = host.guest(), host.guest(name="Cili")
    _, state = play_until(people, lambda person, state: person is lea)
    hidden = {*state["hand"], *host.state()["hand"]}
    with asker.socket("?company=true") as socket:
        assert asker.call("PUT", "/guests/mine/request", seat=lea.number).is_success
        assert host.call("PUT", f"/guests/{late.guest_id}/seat", seat=2).is_success
        assert late.call("POST", "/chat", text="Hello").is_success
        sent = list(messages_until(socket.receive_json, lambda m: "Hello" in json.dumps(m)))
        for guest in (asker, late):
            sent += [guest.call("GET", path).json() for path in (*READS, f"?at={state['seq']}")]
            assert guest.state() == client.get(host.path).json()
            for reply in (
                guest.move(state["seq"], state["legal_moves"][0]),
                guest.call("GET", "/hint"),
                guest.call("POST", "/seats/mine/move"),
                guest.call("PUT", f"/guests/{asker.guest_id}/seat", seat=lea.number),
                guest.call("PUT", "/host", seat=lea.number),
                guest.call("PUT", "/seats/mine/portrait", portrait=None),
            ):
                assert reply.status_code == 401
        assert client.get(f"/api/device/tables/{host.id}/guest").json() == []
        assert not cards_in([each for each in sent if "format" not in each]) & hidden
        assert all(each["deals"] == [] for each in sent if "format" in each)  # its rules name cards
        for token in (each.token for each in (*people, asker, late)):
            assert token not in json.dumps(sent)
            assert hashlib.sha256(token.encode()).hexdigest() not in json.dumps(sent)
        clock.skip(5)
        assert host.call("PUT", f"/guests/{asker.guest_id}/seat", seat=lea.number).is_success
        next_of(socket, "company", lambda message: message["company"]["seat"] == lea.number)
    assert asker.state()["hand"] == state["hand"]
    assert lea.call("GET", "").status_code == 403


def test_a_seat_in_duplicate_is_asked_for_unseen_and_gives_no_other_table(client, clock):
    club = Club(client, 8)
    lost, *rest = club.night(rules=SHORT, players=4, duplicate=True).tables[0]
    later = next(
        seat
        for table in club.night(rules=SHORT, players=4).tables
        for seat in table
        if seat.token == lost.token
    )
    hand, asker = lost.state()["hand"], lost.guest()
    rest[0].call("POST", "/chat", text="I have the king")
    assert client.post(f"{lost.path}/guests", json={"name": "Spy"}).status_code == 403
    with client.websocket_connect(f"{lost.path}/seats/live", headers=asker.headers) as socket:
        assert asker.call("PUT", "/guests/mine/request", seat=lost.number).is_success
        assert {asker.call("GET", path).status_code for path in ("", "/company")} == {403}
        clock.skip(5)
        assert rest[0].call("PUT", f"/guests/{asker.guest_id}/seat", seat=lost.number).is_success
        sent = list(
            messages_until(socket.receive_json, lambda m: m["company"]["seat"] == lost.number)
        )
    assert not cards_in(sent)
    assert "king" not in json.dumps(sent)
    assert asker.state()["hand"] == hand
    assert client.get(later.path, headers=asker.headers).status_code == 403
    assert later.state()["seat"] == later.number


def test_each_shuffle_is_promised_before_play_and_can_be_checked_after(client):
    people, promised = friends(client, rules=SHORT), {}

    def note(person, state):
        promised.setdefault(state["deal"]["index"], state["commitment"])
        return state["is_over"]

    assert client.get(f"{people[0].path}/shuffles").json() == []
    play_until(people, note)
    shuffles = client.get(f"{people[0].path}/shuffles").json()
    game = barbu.Game.from_record(client.get(f"{people[0].path}/record").json())
    assert len({each["salt"] for each in shuffles}) == len(promised) == 2
    for index, deal in enumerate(game.to_record()["deals"]):
        text = "|".join([shuffles[index]["salt"], *map(" ".join, deal["hands"])])
        assert hashlib.sha256(text.encode()).hexdigest() == promised[index]


def test_secrets_are_stored_only_as_hashes_and_never_logged(database, tmp_path):
    log = tmp_path / "log"
    with (
        log.open("w") as errors,
        Server(database, stderr=errors) as server,
        httpx2.Client(base_url=server.url) as client,
    ):
        client.get("/api/player")
        seat = Seat(client)
        secrets = [seat.token, client.cookies["barbu_device"]]
        address = f"ws://127.0.0.1:{server.port}{seat.path}/live"
        with connect(address, subprotocols=["barbu", f"bearer.{seat.token}"]) as socket:
            socket.recv()
            socket.send("x" * 5000)
        with closing(sqlite3.connect(database)) as stored:
            dump = "\n".join(stored.iterdump())
            stored.execute("DROP TABLE seats")
        assert seat.call("POST", "/seats/mine/move").status_code == 503
        server.process.terminate()
        printed = server.process.communicate()[0] + log.read_text()
    assert seat.id in dump
    assert not any(secret in dump + printed for secret in secrets)
    assert all(len(secret) >= 43 for secret in secrets)


def test_a_players_routes_show_no_hand_and_no_secret(client, database, caplog, monkeypatch):
    monkeypatch.setattr(BackgroundLoader, "status", lambda self: "warming")
    caplog.set_level("INFO", "barbu")
    phone, laptop, lea = (Browser(client) for _ in range(3))
    host = Seat(phone, SHORT, ["me", "open", "casual"])
    people = [host, host.friend("Léa", lea)]
    play_until(people, lambda person, state: state["deal"]["index"] == 1)
    daily = phone.get("/api/daily/dujardin").json()["id"]
    phone.post(f"/api/contests/{daily}/entries", json={"name": "Zoé"})
    laptop.link(used := phone.code())
    codes = [used, phone.code(), phone.recovery()]
    cookies = [each.cookie for each in (phone, laptop, lea)]
    secrets = [*cookies, *codes, *map(secret_of_code, codes[:2])]
    stored = as_text(contents(database)) + caplog.text
    assert not any(
        each in stored or each.encode().hex() in stored for each in (*secrets, host.token)
    )

    secrets += [hashlib.sha256(each.encode()).hexdigest() for each in (*secrets, host.token)]
    paths = "", "/devices", "/games?finished=false", f"/tables/{host.id}", "/export"
    for reader, own in ((laptop, host), (lea, people[1]), (Browser(client), None)):
        replies = [reader.get(f"/api/player{path}").json() for path in paths]
        replies.append(reader.post("/api/player/code/check", json={"code": codes[1]}).json())
        others = [each.token for each in people if each is not own]
        assert not any(each in json.dumps(replies) for each in secrets + others)
        games = replies.pop(4)["games"]
        assert not cards_in(replies)
        shown = {game["id"]: len(game["record"]["deals"]) for game in games if "record" in game}
        assert shown == ({host.id: 1} if own else {})
        assert len(games) == (own is host) + bool(own)  # the daily deal is still sealed


def test_a_wrong_token_is_told_so(client, seat):
    with client.websocket_connect(f"{seat.path}/live", ["barbu", "bearer.x"]) as socket:
        assert next_of(socket, "error")["code"] == "table.not_your_seat"
        assert socket.receive()["code"] == 4403
