import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text

from barbu.server.database.opening import open_database
from support.api import eventually, listed_pads, next_of
from support.pads import DUJARDIN, NAMES, Pad


def test_a_whole_game_is_kept_through_a_restart(serve, either_database):
    pad = Pad(serve(either_database))
    assert [pad.put(n).status_code for n in range(8)] == [200] * 8
    state = serve(either_database).get(pad.path).json()
    assert state == pad.state()
    assert (state["deals"][5]["scores"][0], state["totals"]) == (-200, [-300, 100, 200, 0])
    assert (state["is_over"], state["winners"], state["to_come"]) == (True, [2], [])


def test_the_pad_says_who_deals_what_is_left_and_what_to_take_out(client):
    reply = client.post("/api/pads", json={"rules": "dujardin-choice", "players": NAMES[:3]})
    path, token = f"/api/pads/{reply.json()['id']}", reply.json()["token"]
    entry = {"contract": "domino", "declarer": 2, "order": [0, 1]}
    headers = {"Authorization": f"Bearer {token}"}
    state = client.put(f"{path}/deals/0", json=entry, headers=headers).json()
    assert (state["removed"], state["deck"]) == (["7S", "7C"], 30)
    assert [(turn["dealer"], turn["declarer"]) for turn in state["to_come"][:2]] == [(2, 0), (0, 1)]
    assert [slots.count("domino") for slots in state["unused"]] == [2, 2, 1]


def test_only_the_pen_writes(client):
    pad, other = Pad(client), Pad(client)
    for headers, status in (({}, 401), (other.headers, 403)):
        tries = [
            client.put(f"{pad.path}/deals/0", json=DUJARDIN[0], headers=headers),
            client.delete(f"{pad.path}/deals/0", headers=headers),
            client.patch(pad.path, json={"is_ended": True}, headers=headers),
            client.post(f"{pad.path}/pens", headers=headers),
        ]
        assert [reply.status_code for reply in tries] == [status] * 4
    assert client.get("/api/pads/nothing").status_code == 404


@pytest.mark.parametrize(
    "changes",
    [
        {"counts": {"no_tricks.trick": [9, 0, 0, 0]}},
        {"counts": None},
        {"counts": [1]},
        {"declarer": 4},
        {"contract": "no_hearts"},
        {"doubles": [[1]]},
        {"order": "x"},
        {"rev": "0"},
        {"score": 3},
    ],
)
def test_a_refused_entry_changes_nothing(client, changes):
    pad = Pad(client)
    before = pad.state()
    assert (pad.put(0, **changes).status_code, pad.state()) == (422, before)


@pytest.mark.parametrize("players", [["A", "B"], ["A", "B", "C", "a"], ["A", "B", " "], "ABC"])
def test_bad_players_are_refused(client, players):
    reply = client.post("/api/pads", json={"rules": "dujardin", "players": players})
    assert reply.status_code == 422


def test_of_two_who_saw_the_same_pad_one_is_told_and_followers_hear_of_it(serve, either_database):
    clients = [serve(either_database), serve(either_database)]
    pad = Pad(clients[0])
    with clients[1].websocket_connect(f"{pad.path}/live") as socket:
        for n in range(4):
            with ThreadPoolExecutor() as pool:
                replies = [pool.submit(pad.put, n, client, rev=n) for client in clients]
            assert sorted(reply.result().status_code for reply in replies) == [200, 409]
        assert pad.call("DELETE", "/deals/0?rev=3").status_code == 409
        replaced = pad.put(0, counts={"no_tricks.trick": [8, 0, 0, 0]}, rev=4).json()
        assert next_of(socket, "pad", lambda said: said["pad"]["rev"] == 5)["pad"] == replaced


def test_a_game_ends_early_with_every_winner_and_can_go_on(client):
    pad = Pad(client)
    pad.put(0, counts={"no_tricks.trick": [1, 1, 3, 3]})
    assert pad.call("PATCH", body={"is_ended": True}).json()["winners"] == [0, 1]
    assert pad.put(1).status_code == 422
    assert pad.call("PATCH", body={"is_ended": False}).json()["winners"] == []
    assert pad.put(1).status_code == 200


def test_a_device_lists_its_pads_and_those_whose_pen_it_was_given(serve):
    own, other = serve(), serve()
    for client in (own, other):
        client.get("/api/player")
    pad, _ = Pad(own), Pad(own)
    tokens = {pad.call("POST", "/pens", client=other).json()["token"] for _ in range(2)}
    assert [{each["token"]} for each in listed_pads(other)] == [tokens]
    own.delete(pad.path.replace("/api", "/api/device"))
    assert len(listed_pads(own)) == 1
    pad.headers = {"Authorization": f"Bearer {tokens.pop()}"}
    assert pad.put(0).status_code == 200


def test_an_abandoned_pad_goes_in_time_and_a_finished_one_stays(serve, either_database):
    abandoned, finished = (Pad(serve(either_database)) for _ in range(2))
    finished.call("PATCH", body={"is_ended": True})
    with closing(open_database(either_database)) as database, database.writing() as db:
        db.execute(text("UPDATE pads SET changed_at = :then"), {"then": time.time() - 2e5})
    serve(either_database, keep_days=2)
    eventually(lambda: abandoned.call("GET").status_code == 404)
    assert finished.call("GET").status_code == 200
