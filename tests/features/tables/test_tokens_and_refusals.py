"""Cookies and tokens stay with their owners, and a refused request changes nothing."""

import pytest

from barbu.features.tables.sql import tables as stored
from barbu.kernel.loading import BackgroundLoader
from barbu.refusals import StorageError
from support.api import ONE_DEAL, Seat, finish, friends, in_turn, listed_tables, next_of
from support.store import contents

PAGE = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"


@pytest.mark.parametrize(
    ("headers", "gets_one"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Accept": PAGE}, False),
        ({"Upgrade-Insecure-Requests": "1"}, False),
        ({"Sec-Fetch-Site": "same-origin", "Sec-Fetch-Mode": "cors"}, True),
        ({}, True),
    ],
)
def test_a_link_from_another_site_gets_no_new_cookie(client, headers, gets_one):
    assert ("set-cookie" in client.get("/api/player", headers=headers).headers) == gets_one


def at(person, table_id):
    there = person.through(person.client)
    there.id, there.path = table_id, f"/api/tables/{table_id}"
    return there


def test_a_seat_moves_along_the_whole_chain_of_rematches(serve, either_database):
    client, phone = serve(either_database, round=60), serve(either_database, round=60)
    people = friends(client, 3, ONE_DEAL, players=3)
    chain = [people[0].id]
    for _ in range(2):
        finish([at(person, chain[-1]) for person in people])
        asked = [at(person, chain[-1]).call("POST", "/rematch").json() for person in people]
        chain.append(asked[0]["id"])
        at(people[0], chain[-1]).call("POST", "/start", bots="casual")
    phone.get("/api/player")

    old = people[1]
    for table_id in chain:
        with at(old, chain[-1]).through(phone).socket() as socket:
            assert next_of(socket, "state")["state"]["hand"]
            new = old.through(client).take(
                at(old, table_id).through(phone).call("POST", "/seats/mine/move")
            )
            assert next_of(socket, "error")["code"] == "table.seat_gone"
        assert at(old, chain[-1]).move(0, "AS").json()["code"] == "table.not_your_seat"
        assert [at(old, each).call("GET", "").status_code for each in chain] == [403] * 3
        assert [at(new, each).state()["seat"] for each in chain] == [1] * 3
        assert [game["token"] for game in listed_tables(phone)] == [new.token] * 3
        old = new


def test_only_a_move_that_is_accepted_takes_a_seat_back(serve, database, monkeypatch):
    # The stand-in never moves, so that it stays the absent player's turn.
    monkeypatch.setattr("barbu.features.tables.live.autoplay.Autoplay.schedule", lambda *_: None)
    person, state = in_turn(friends(serve(), 3, players=3))
    person.call("DELETE", "/seats/mine")
    before = contents(database)
    assert person.move(state["seq"] - 1, state["legal_moves"][0]).status_code == 409
    assert person.move(state["seq"], "nonsense").status_code == 422
    assert contents(database) == before
    assert person.move(state["seq"], state["legal_moves"][0]).status_code == 200
    assert not person.company()["players"][person.number]["is_held"]


def test_a_refused_entry_to_a_contest_is_not_stored(serve, database, monkeypatch):
    monkeypatch.setattr(BackgroundLoader, "status", lambda self: "warming")
    client = serve(limits={"tables_in_memory": 1})
    client.get("/api/player")
    Seat(client, seats=["me", "open", "open"])
    daily = client.get("/api/daily/dujardin").json()["id"]
    before = contents(database)
    assert client.post(f"/api/contests/{daily}/entries", json={"name": "Zoé"}).status_code == 503
    assert contents(database) == before


def test_a_challenge_that_fails_half_way_is_not_stored(client, database, monkeypatch):
    def fail(*arguments):
        raise StorageError("storage.failed", reason="disk full")

    seat = Seat(client, ONE_DEAL, ["me", "random", "random"])
    seat.finish()
    before = contents(database)
    monkeypatch.setattr(stored, "update_row", fail)
    assert seat.call("POST", "/challenge", name="Zoé").status_code == 503
    assert contents(database) == before
