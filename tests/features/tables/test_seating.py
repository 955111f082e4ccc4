"""Getting in, arranging seats, leaving and coming back."""

import pytest

from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.decide import decide
from barbu.features.tables.model.hosting import check_host
from support.api import (
    ONE_DEAL,
    SHORT,
    Seat,
    eventually,
    friends,
    in_turn,
    listed_tables,
    next_of,
    play_until,
)
from support.store import sql

OPEN = ["me", "open", "open", "open"]


def names(seat):
    return [player["name"] for player in seat.state()["players"]]


def test_play_starts_when_no_seat_is_open(client):
    host = Seat(client, seats=["open", "me", "open", "casual"])
    waiting = host.state()
    assert [waiting[key] for key in ("seq", "turn", "hand", "deal")] == [0, None, [], None]
    assert host.move(0, "7S").json()["code"] == "table.not_started"
    assert host.call("GET", "/record").json()["deals"] == []
    with host.socket("?seq=0") as socket:
        lea = host.friend("Léa")
        assert host.state()["hand"] == []
        bela = host.friend("Béla")
        started = next_of(socket, "state", lambda message: message["seq"] == 1)["state"]
    assert (lea.number, host.number, bela.number, len(started["hand"])) == (0, 1, 2, 8)
    assert names(host) == ["Léa", "Zoé", "Béla", "Lancelot"]
    assert client.post(f"{host.path}/seats", json={"name": "Late"}).status_code == 409
    assert client.get(host.path).json()["hand"] == []
    assert host.call("GET", "?at=0").json()["deal"] is None


def test_a_code_finds_the_table_however_it_is_typed(client):
    host = Seat(client, seats=OPEN)
    for typed in (
        host.code,
        f"{host.code[:3]} {host.code[3:]}",
        f" {host.code[:3]}-{host.code[3:]}",
    ):
        assert client.get(f"/api/codes/{typed}").json() == {"id": host.id}
    for wrong in ("000000", "abc", "%00", "١٢٣٤٥٦"):
        assert client.get(f"/api/codes/{wrong}").json()["code"] == "table.unknown_code"
    assert Seat(client).code is None


def test_nobody_shares_a_name_with_a_person_or_a_bot(client):
    host = Seat(client, seats=["me", "open", "open", "casual"])
    host.friend("zoé")
    host.friend("Lancelot")
    assert names(host) == ["Zoé", "zoé 2", "Lancelot", "Ogier"]


def test_a_browser_that_asks_twice_gets_one_seat(client):
    host = Seat(client, seats=OPEN)
    client.get("/api/player")
    first, second = host.friend("Léa"), host.friend("Léa")
    assert (first.number, first.token) == (second.number, second.token)
    assert names(host) == ["Zoé", "Léa", "", ""]


def test_the_host_arranges_the_seats_and_starts(client):
    host = Seat(client, seats=OPEN, wait_for_host=True)
    lea, bela, cili = (host.friend(name) for name in ("Léa", "Béla", "Cili"))
    seating = host.company()["seating"]
    assert host.state()["deal"] is None

    with cili.socket() as socket:
        next_of(socket, "state")
        arranged = host.call("PUT", "/seats", seating=seating, seats=[2, "random", 0, "open", 1])
        assert arranged.status_code == 204
        assert next_of(socket, "error")["code"] == "table.seat_gone"
    assert cili.call("GET", "").status_code == 403
    assert (bela.state()["seat"], lea.state()["seat"], host.company()["host"]) == (0, 4, 2)

    assert lea.call("POST", "/start", bots="casual").json()["code"] == "table.host_only"
    assert host.call("POST", "/start", bots="casual").status_code == 204
    state = lea.state()
    assert [player["bot"] for player in state["players"]] == [None, "random", None, "casual", None]
    assert len(state["hand"]) == 6
    assert host.call("POST", "/start", bots="casual").json()["code"] == "table.started"


@pytest.mark.parametrize(
    ("change", "status", "says"),
    [
        ({"seating": 0}, 409, "just changed"),
        ({"seats": [0, 1]}, 422, "for 3, 4 or 5 players"),
        ({"seats": [0, 1, 1]}, 422, "given twice"),
        ({"seats": [0, 1, 3]}, 422, "not an option"),
        ({"seats": [0, 1, -1]}, 422, "not an option"),
        ({"seats": [1, "open", "open"]}, 422, "host must keep"),
        ({"seats": [0, 1, "bot.py:Bot"]}, 422, "not an option"),
    ],
)
def test_a_bad_arrangement_changes_nothing(client, change, status, says):
    host = Seat(client, seats=OPEN)
    host.friend("Léa")
    before = host.company()
    reply = host.call("PUT", "/seats", **{"seating": 1, "seats": [1, 0, "open"]} | change)
    assert (reply.status_code, says in reply.json()["detail"]) == (status, True)
    assert host.company() == before


def test_a_seat_moves_to_another_device_and_the_old_token_dies(client):
    host, lea = friends(client)
    hand, old = lea.state()["hand"], lea.through(client)
    client.get("/api/player")
    with old.socket() as socket:
        next_of(socket, "state")
        lea.take(lea.call("POST", "/seats/mine/move"))
        assert next_of(socket, "error")["code"] == "table.seat_gone"
    assert lea.state()["hand"] == hand
    assert [
        old.call(*request).status_code for request in [("GET", ""), ("POST", "/seats/mine/move")]
    ] == [403, 403]
    assert [game["token"] for game in listed_tables(client)] == [lea.token]
    assert host.call("POST", "/seats/mine/move").json()["code"] == "table.device_seated"


def test_a_host_who_leaves_before_the_start_frees_the_seat_and_hands_over(client):
    host = Seat(client, seats=OPEN)
    lea = host.friend("Léa")
    host.call("DELETE", "/seats/mine")
    assert (names(lea), lea.company()["host"]) == (["", "Léa", "", ""], 1)
    lea.call("DELETE", "/seats/mine")
    assert host.friend("Béla").company()["host"] == 0


def test_a_host_who_stays_away_is_replaced_by_somebody_who_is_here(client, clock):
    host, _, bela = friends(client, 3)
    with bela.socket("?company=true") as socket:
        assert next_of(socket, "company")["company"]["host"] == 0
        clock.skip(60)
        next_of(socket, "company", lambda message: message["company"]["host"] == 2)
    assert host.call("PATCH", "/company", turn_seconds=30).status_code == 403
    assert bela.call("PATCH", "/company", turn_seconds=30).status_code == 204


def test_a_host_who_is_briefly_away_after_a_restart_keeps_the_role(serve, clock, database):
    host, lea = friends(serve(round=600))
    host.state()  # its process reports this request, which is the last before a long evening
    eventually(lambda: sql(database, "SELECT seen FROM presence"))
    clock.skip(1800)
    lea = lea.through(serve())
    with lea.socket("?company=true") as socket:
        next_of(socket, "company")
        clock.skip(10)
        live = lea.client.app.state.services.app[OpenTables].in_memory[lea.id]
        assert decide(live.table, check_host(), live.presence) == []
        assert lea.company()["host"] == 0
        clock.skip(50)
        next_of(socket, "company", lambda message: message["company"]["host"] == 1)


def test_everybody_sees_who_is_connected_and_seq_stays(client):
    host, lea = friends(client)
    seq = in_turn([host, lea])[1]["seq"]

    def shows(connected, watchers):
        def fits(message):
            company = message["company"]
            here = [player["is_connected"] for player in company["players"]]
            return (here[:2], company["watchers"]) == (connected, watchers)

        return next_of(socket, "company", fits)

    with host.socket("?company=true") as socket:
        shows([True, False], 0)
        with lea.socket(), lea.socket(), client.websocket_connect(f"{host.path}/live"):
            shows([True, True], 1)
        shows([True, False], 0)
    assert host.state()["seq"] == seq


def test_a_bot_holds_the_seat_of_somebody_who_is_gone_until_they_return(serve, clock):
    client = serve(gone=50, host=3600)
    host, lea = friends(client, rules=SHORT)
    _, stuck = play_until([host, lea], lambda person, state: person is lea)
    with lea.socket() as socket:
        socket.receive_json()
        clock.skip(50)
        assert host.call("PUT", "/seats/1/stand-in").json()["code"] == "table.still_here"
    assert host.state()["seq"] == stuck["seq"], "the others may simply wait"
    eventually(lambda: client.get("/api/server").json()["sockets"] == 0)
    assert host.call("PUT", "/seats/1/stand-in").json()["code"] == "table.still_here"
    clock.skip(50)
    assert host.call("PUT", "/seats/1/stand-in").status_code == 204
    host.play_until(lambda state: state["deal"]["index"] == 1)

    with lea.socket(f"?seq={stuck['seq']}") as socket:
        assert next_of(socket, "move")["by"] == "stand_in"
    assert [line["kind"] for line in host.company()["chat"]] == ["held", "returned"]
    assert play_until([host, lea], lambda person, state: person is lea)[1]["legal_moves"]
    assert host.call("PUT", "/seats/9/stand-in").status_code == 422
    assert host.client.put(f"{host.path}/seats/1/stand-in").status_code == 401


def test_a_game_that_everybody_has_left_waits_for_them(client):
    host, lea = friends(client)
    host.call("DELETE", "/seats/mine")
    assert lea.company()["host"] == 1
    before = lea.wait()
    lea.call("DELETE", "/seats/mine")
    with client.websocket_connect(f"{host.path}/live") as socket:
        socket.send_text("ping")
        next_of(socket, "pong")
    assert lea.state() == before
    assert lea.move(before["seq"], before["legal_moves"][0]).status_code == 200
    assert [player["is_held"] for player in lea.company()["players"][:2]] == [True, False]


def test_taking_a_game_off_the_list_does_not_keep_the_others_waiting(client):
    host = Seat(client, ONE_DEAL, ["me", "open", "casual"])
    client.get("/api/player")
    host.friend("Léa")
    client.delete(f"/api/device/tables/{host.id}")
    assert listed_tables(client) == []
    assert host.finish()["is_over"]


def test_a_rematch_seats_the_same_company_once(client):
    host, lea = people = friends(client, rules=SHORT, turn_seconds=90)
    assert host.call("POST", "/rematch").json()["code"] == "table.not_over"
    _, over = play_until(people, lambda person, state: state["is_over"])
    again = lea.call("POST", "/rematch").json()["id"]
    assert host.call("POST", "/rematch").json()["id"] == host.company()["rematch"] == again
    assert client.post(f"{host.path}/rematch").status_code == 401

    host.path = lea.path = f"/api/tables/{again}"
    assert lea.state()["deal"] is None
    assert host.call("POST", "/start", bots="casual").is_success
    state = lea.state()
    assert (state["seat"], state["players"], state["deals"]) == (1, over["players"], [])
    assert (state["deal_count"], lea.company()["turn_seconds"]) == (2, 90)
