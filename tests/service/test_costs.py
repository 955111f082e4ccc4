"""What users can make large neither runs on the event loop nor stays in memory."""

import gc
import sys
import weakref
from contextlib import contextmanager

import pytest
from fastapi.exceptions import RequestValidationError

from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.room import Seat as RoomSeat
from barbu.service.people import new_person
from support.api import Seat, eventually, friends, in_turn, next_of
from support.rigging import store_table
from support.store import contents, put_back
from worst_cases import nested_salads, played

FEW_CALLS = 100  # one state of one table takes more


def stored_game(database, game):
    """All but its last move. Gives its path, its `seq`, and that move with its player's token."""
    people = [RoomSeat(name, None, new_person()) for name in game.players]
    last = game.finished_deals[-1]
    events = log_of(game.finished_deals, len(last.history) - 1)
    table_id = store_table(database, game.rules, people, events)
    seat, move = last.history[-1]
    return table_id, len(events) - 1, move, people[seat].person


@contextmanager
def little_on_the_event_loop(client):
    """Counts calls into the game's code, which unlike time does not depend on the machine."""
    calls = []

    def count(frame, event, argument):
        module = frame.f_globals.get("__name__", "")
        if event == "call" and module.startswith(("barbu.engine", "barbu.rules")):
            calls.append(frame.f_code.co_qualname)

    client.portal.call(sys.setprofile, count)
    try:
        yield
    finally:
        client.portal.call(sys.setprofile, None)
    assert len(calls) < FEW_CALLS, sorted(set(calls))


def test_a_long_game_is_replayed_off_the_event_loop(serve, database):
    table_id, seq, *_ = stored_game(database, played("dujardin", 4))
    client, path, whole = serve(round=60), f"/api/tables/{table_id}", contents(database)
    put_back(database, whole | {"events": whole["events"][:1]})
    client.get(path)
    put_back(database, whole)
    with little_on_the_event_loop(client):
        assert client.get(f"{path}/company").is_success  # which has to catch up
    with little_on_the_event_loop(client), client.websocket_connect(f"{path}/live?seq=0") as socket:
        assert [socket.receive_json()["seq"] for _ in range(seq)] == list(range(1, seq + 1))


def test_costly_rules_are_worked_out_off_the_event_loop(serve, database):
    rules = nested_salads(6, play=["c5", "c5"])
    table_id, seq, move, token = stored_game(database, played(rules, 4))
    client, path, whole = serve(round=60), f"/api/tables/{table_id}", contents(database)
    client.headers["Authorization"] = f"Bearer {token}"
    put_back(database, whole | {"events": whole["events"][:1]})
    client.get(path)
    put_back(database, whole)
    review, new = f"/api/reviews/{table_id}", {"rules": rules, "seats": ["me", *["open"] * 3]}
    for method, address, body in [
        ("GET", path, None),  # which has to catch up
        ("POST", f"{path}/moves", {"seq": seq, "move": move}),
        *(("GET", path + end, None) for end in ("?at=2", "/rules", "/record", "/shuffles")),
        *(("GET", review + end, None) for end in ("?wait=false", "/rules", "/deals/0")),
        ("POST", f"{review}/practice", {"deal": 1, "index": 0}),
        ("POST", f"{path}/rematch", None),
        ("POST", "/api/tables", new),
        ("POST", "/api/rules/check", {"rules": rules}),
    ]:
        with little_on_the_event_loop(client):
            assert client.request(method, address, json=body).is_success, address


def test_an_earlier_state_is_the_one_that_was_sent_at_the_time(client, database):
    table_id, seq, *_ = stored_game(database, played("dujardin", 4))
    with client.websocket_connect(f"/api/tables/{table_id}/live?seq=0") as socket:
        sent = [socket.receive_json() for _ in range(seq)]
    for end in [message["seq"] for message in sent if "ended" in message][:3]:
        for at in (end - 1, end, end + 1):
            state = client.get(f"/api/tables/{table_id}?at={at}").json()
            assert state == state | sent[at - 1]["state"]
            assert state["deals"] == [m["ended"]["result"] for m in sent[:at] if "ended" in m]


def test_a_body_of_many_faults_is_not_searched_for_all_of_them(client, monkeypatch):
    counts, errors = [], RequestValidationError.errors
    monkeypatch.setattr(
        RequestValidationError, "errors", lambda it: counts.append(len(errors(it))) or errors(it)
    )
    body = {"rules": "classic", "seats": [0] * 1000} | dict.fromkeys(map(str, range(1000)))
    assert (client.post("/api/tables", json=body).status_code, counts) == (422, [1])


def test_tables_in_memory_are_limited_by_their_size_too(serve):
    client, seats = serve(limits={"table_megabytes": 1}), ["me", "open", "open", "open"]
    for _ in range(3):
        Seat(client, seats=seats)
    Seat(client, nested_salads(20), seats)
    refused = client.post("/api/tables", json={"rules": "classic", "seats": seats})
    assert (refused.status_code, refused.json()["code"]) == (503, "limit.server_full")


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


def test_a_table_that_is_let_go_is_freed_without_the_collector(serve, no_collector):
    client = serve()
    tables = client.app.state.services.app[OpenTables]
    host, lea = people = friends(client, turn_seconds=600)
    table = weakref.ref(tables.in_memory[host.id])
    with host.socket("?company=true") as hosts, lea.socket() as leas:
        next_of(hosts, "chat")
        person, state = in_turn(people)
        assert person.move(state["seq"], "nonsense").status_code == 422
        assert person.move(state["seq"], state["legal_moves"][0]).status_code == 200
        assert lea.call("POST", "/start", bots="casual").status_code == 403
        assert lea.call("POST", "/seats/mine/move").status_code == 200
        while leas.receive_json()["type"] != "error":
            pass

    def is_freed():
        client.portal.call(tables.release_idle, 0)
        return table() is None

    eventually(is_freed)
