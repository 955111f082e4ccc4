from contextlib import ExitStack

import pytest

from barbu.errors import SetupError
from barbu.features.tables.live.open_tables import OpenTables
from barbu.server.limits import address_of
from barbu.service.settings import Limits
from support.api import ONE_DEAL, Seat, eventually, friends, next_of, play_until

FAMILY = "203.0.113.7"  # only the name that the test client gives itself
NEW_TABLE = {"rules": "dujardin", "seats": ["me", "casual", "casual"]}


def first_refusal(ask, most):
    return next(reply for _ in range(most) if (reply := ask()).status_code in (429, 503))


def test_a_family_behind_one_address_meets_no_limit(serve):
    client = serve(address=FAMILY)
    tables = [friends(client, 4, ONE_DEAL) for _ in range(3)]
    with ExitStack() as stack:
        for person in (person for people in tables for person in people * 2):
            assert stack.enter_context(person.socket()).receive_json()["type"] == "state"
            assert client.get("/api/codes/000000").status_code == 404
            assert person.call("POST", "/chat", text="👏").status_code == 204
        assert play_until(tables[0], lambda person, state: state["is_over"])


@pytest.mark.parametrize(
    ("limit", "method", "path", "body", "code"),
    [
        ("requests_per_second", "GET", "/api/health", None, "limit.requests"),
        ("new_games_per_hour", "POST", "/api/tables", NEW_TABLE, "limit.new_games"),
        ("wrong_codes_per_hour", "GET", "/api/codes/000000", None, "limit.wrong_codes"),
    ],
)
def test_a_rate_limit_says_when_to_try_again(serve, clock, limit, method, path, body, code):
    client = serve(limits={limit: 2}, address=FAMILY)
    refused = first_refusal(lambda: client.request(method, path, json=body), 200)
    assert (refused.status_code, refused.json()["code"]) == (429, code)
    assert int(refused.headers["Retry-After"]) == refused.json()["params"]["count"] >= 1
    clock.skip(int(refused.headers["Retry-After"]))
    assert client.request(method, path, json=body).status_code != 429


def test_a_right_code_is_not_counted(serve):
    client = serve(limits={"wrong_codes_per_hour": 2}, address=FAMILY)
    host = Seat(client, seats=["me", "open", "open"])
    assert {client.get(f"/api/codes/{host.code}").status_code for _ in range(6)} == {200}


def test_one_chatterer_is_stopped_and_the_others_are_not(client):
    host, lea = friends(client)
    talker, asker = host.guest(name="Cili"), host.guest()
    for send, most in (
        (lambda: talker.call("POST", "/chat", text="!"), 30),
        (lambda: asker.call("PUT", "/guests/mine/request", seat=1), 6),
        (lambda: host.call("POST", "/chat", text="!"), 30),
    ):
        assert first_refusal(send, most).status_code == 429
    assert lea.call("POST", "/chat", text="shh").status_code == 204


def test_a_crowd_of_watchers_keeps_no_player_out(serve):
    seat = Seat(serve(limits={"watchers": 1, "sockets": 2}))

    def first_message(socket):
        message = socket.receive_json()
        return message.get("code", message["type"])

    with seat.client.websocket_connect(f"{seat.path}/live") as first:
        assert first_message(first) == "state"
        with seat.client.websocket_connect(f"{seat.path}/live") as second:
            assert first_message(second) == "limit.sockets"
        with seat.socket() as own:
            assert first_message(own) == "state"
            with seat.socket() as third:
                assert first_message(third) == "limit.server_full"
    eventually(lambda: seat.client.get("/api/server").json()["sockets"] == 0)


@pytest.mark.parametrize("limit", ["tables_in_memory", "unfinished_tables"])
def test_a_full_server_refuses_new_tables_and_serves_its_own(serve, limit):
    client = serve(limits={limit: 1})
    seat = Seat(client, ONE_DEAL)
    refused = first_refusal(lambda: client.post("/api/tables", json=NEW_TABLE), 2)
    assert (refused.status_code, refused.json()["code"]) == (503, "limit.server_full")
    assert seat.finish()["is_over"]


def test_idle_tables_leave_memory_and_come_back_as_they_were(client, clock):
    watched, idle = Seat(client), Seat(client)
    state = idle.wait()
    with watched.socket() as socket:
        next_of(socket, "state")
        clock.skip(61)
        eventually(
            lambda: list(client.app.state.services.app[OpenTables].in_memory) == [watched.id]
        )
    assert idle.state() == state


def test_a_household_on_ipv6_is_one_address():
    assert address_of("2001:db8::1") == address_of("2001:db8::2") != address_of("2001:db8:1::1")
    assert address_of("::ffff:203.0.113.7") == address_of(FAMILY)
    assert [address_of(host).is_own for host in ("127.0.0.1", "::1", FAMILY)] == [True, True, False]


def test_limits_are_changed_by_name():
    assert Limits().with_changes(["bot-threads=3", "watchers=7"]) == Limits(
        bot_threads=3, watchers=7
    )
    with pytest.raises(SetupError, match="did you mean “watchers”"):
        Limits().with_changes(["watcher=7"])
    with pytest.raises(SetupError, match="watchers: expected a whole number"):
        Limits().with_changes(["watchers"])
