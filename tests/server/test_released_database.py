"""A database with everything that release 0.1.0 can store, and what that release said of it.

Both fixtures were written by running that release, and are never to be changed.
"""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from barbu.cli import run
from support.api import Seat, eventually, in_turn, listed_pads, listed_tables
from support.pads import DUJARDIN
from support.released import differences, facts_in

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = json.loads((FIXTURES / "databases/database-0004-replies.json").read_bytes())

# That release's coach priced moves otherwise, so its reviews are worked out again.
PASSING = {"is_done", "lost"}
LISTS = [each for each in RELEASED["replies"] if each["path"].startswith("/api/device/")]


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as stored:
        stored.executescript(
            (FIXTURES / "databases/database-0004-whole.sql").read_text(encoding="utf-8")
        )
    return tmp_path / "old.sqlite"


@pytest.fixture(params=["sqlite", "postgres"])
def client(request, serve, old):
    """SQLite is upgraded where it lies, and PostgreSQL gets the games as a backup."""
    location = str(old)
    if request.param == "postgres":
        location = request.getfixturevalue("postgres")
        assert run(["restore", str(old), "--db", location]) == 0
    return serve(location, limits={"requests_per_second": 10**6}, keep_days=0)


def bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def on_device(client, device):
    client.cookies.clear()
    if device:
        client.cookies.set("barbu_device", device)
    return client


def people_at(client, name):
    table, people = RELEASED["tables"][name], []
    for token in table["tokens"]:
        person = Seat.__new__(Seat)
        person.client, person.path = client, f"/api/tables/{table['id']}"
        person.headers = bearing(token)
        person.number = person.state()["seat"]
        people.append(person)
    return people


def test_every_game_has_the_cards_scores_and_people_that_the_release_showed(client):
    found = []
    for asked in (each for each in RELEASED["replies"] if each not in LISTS):
        path = asked["path"]
        reply = on_device(client, asked["device"]).get(path, headers=bearing(asked["token"]))
        assert reply.status_code == 200, (path, reply.text)
        now = reply.json()
        if path.endswith("/company"):  # a take-back that had no deadline lapses
            now["chat"] = [line for line in now["chat"] if line["kind"] != "lapsed"]
        found += differences(facts_in(asked["reply"], PASSING), now, path)
    assert found == []


def test_every_device_has_its_games_and_their_tokens(client):
    for asked in LISTS:
        on_device(client, asked["device"])
        practice = [game for game in asked["reply"] if game.get("occasion") == "practice"]
        then = [game for game in asked["reply"] if game not in practice]
        now = (listed_tables if asked["path"].endswith("tables") else listed_pads)(client)
        assert list(differences(facts_in(then), now, asked["device"])) == []
        for game in asked["reply"] if asked["path"].endswith("tables") else ():
            (own,) = client.get(f"/api/player/tables/{game['id']}").json()["seats"]
            for token in (own["token"], game["token"]):
                state = client.get(f"/api/tables/{game['id']}", headers=bearing(token)).json()
                assert state["seat"] == game["seat"]


def test_play_goes_on_at_every_table(client):
    host, _ = people_at(client, "waiting")
    assert host.call("POST", "/start", bots="casual").is_success
    deserted = RELEASED["tables"]["deserted"]["id"]
    assert client.post(f"/api/tables/{deserted}/seats", json={"name": "Emma"}).is_success

    people = people_at(client, "take_backs")
    before = people[0].state()
    eventually(lambda: people[0].company()["take_back"] is None)
    assert people[0].company()["chat"][-1]["kind"] == "lapsed", "it had no deadline"
    assert people[0].state()["hand"] == before["hand"]

    *_, absent = people_at(client, "held")
    assert absent.call("POST", "/seats/mine/return").is_success
    assert absent.call("POST", "/chat", text="Itt vagyok").is_success
    assert [line["kind"] for line in absent.company()["chat"][-2:]] == ["returned", "said"]

    rematch = people_at(client, "finished")[1].call("POST", "/rematch").json()
    assert rematch["id"] == RELEASED["tables"]["rematch"]["id"]

    over = set()
    for name in RELEASED["tables"].keys() - {"deserted"}:
        person, state = in_turn(people_at(client, name))
        if state["is_over"]:
            over.add(name)
        else:
            assert person.move(state["seq"], state["legal_moves"][0]).status_code == 200, name
    assert over == {"finished", "challenged", "challenge", "daily"}

    (challenger,) = people_at(client, "challenged")
    entries = f"/api/contests/{challenger.company()['challenge']}/entries"
    again = on_device(client, "lea").post(entries, json={"name": "Léa"})
    assert again.json()["id"] == RELEASED["tables"]["challenge"]["id"]
    assert on_device(client, "newcomer").post(entries, json={"name": "Emma"}).is_success


def test_every_pen_still_writes(client):
    def write(name, method, path, body=None, pen=0):
        pad = RELEASED["pads"][name]
        address, headers = f"/api/pads/{pad['id']}{path}", bearing(pad["tokens"][pen])
        reply = client.request(method, address, json=body, headers=headers)
        assert reply.status_code == 200, (name, reply.text)
        return reply.json()

    assert write("with_gap", "PUT", "/deals/1", DUJARDIN[1])["totals"] == [-70, -70, -50, -50]
    assert not write("ended_early", "PATCH", "", {"is_ended": False})["is_over"]
    rev = write("identical_free_rows", "GET", "")["rev"]
    revoke = {"name": "Revoke", "points": [0, 0, -5, 0], "rev": rev}
    write("identical_free_rows", "PUT", "/deals/2", revoke)
    rows = write("identical_free_rows", "DELETE", f"/deals/3?rev={rev + 1}")["deals"]
    assert [row.get("name") for row in rows] == ["Misdeal", None, "Revoke"]

    for name, pad in RELEASED["pads"].items():
        for pen in range(len(pad["tokens"])):
            before = write(name, "GET", "")
            row = {"name": "Bonus", "points": [1] * len(before["players"]), "rev": before["rev"]}
            after = write(name, "PUT", f"/deals/{len(before['deals'])}", row, pen)
            assert after["totals"] == [total + 1 for total in before["totals"]]


def test_a_code_given_out_just_before_the_upgrade_still_leads_to_its_table(serve, old):
    waiting = RELEASED["tables"]["waiting"]["id"]
    with closing(sqlite3.connect(old)) as stored, stored:
        stored.execute("UPDATE tables SET company_at = ?", [time.time()])
        (code,) = stored.execute("SELECT code FROM tables WHERE id = ?", [waiting]).fetchone()
    assert serve(old, keep_days=0).get(f"/api/codes/{code}").json()["id"] == waiting
