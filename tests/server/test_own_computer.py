"""Only the computer that runs the server has its larger limits, and may let the Wi-Fi in."""

import asyncio
import socket
from contextlib import ExitStack

import httpx2
import pytest

from barbu.refusals import ConflictError
from barbu.server import listening
from barbu.server.home_network import HomeNetwork
from barbu.server.http.handshake import installed_version
from support.api import Seat
from support.server import ON_WIFI, WIFI, Server

PUBLIC = "cards.example.org"
VISITORS = {
    "a proxy that names the visitor": {"X-Forwarded-For": "203.0.113.7"},
    "a proxy behind a tunnel": {"X-Forwarded-For": "127.0.0.1"},
    "a proxy that names only the scheme": {"X-Forwarded-Proto": "https"},
    "the standard header": {"Forwarded": "for=203.0.113.7"},
    "a proxy that names itself": {"Via": "1.1 proxy"},
    "nginx's usual header": {"X-Real-IP": "203.0.113.7"},
    "a tunnel that names its visitor": {"Host": PUBLIC, "X-Forwarded-For": "203.0.113.7"},
    "a link on another site": {"Referer": f"https://{PUBLIC}/"},
    "another site's page": {"Origin": f"https://{PUBLIC}"},
    "another port's page": {"Origin": "http://localhost:3000"},
    "a page with no origin": {"Origin": "null"},
}
SILENT_TUNNELS = {
    "one that adds nothing": {"Host": PUBLIC},
    "a name that only begins like ours": {"Host": f"localhost.{PUBLIC}"},
    "one that rewrites the host": {
        "Referer": f"https://{PUBLIC}/",
        "Barbu-App": str(installed_version()),
    },
}
ONE_GAME = {"new_games_per_hour": 1}


def second_game(client, headers):
    body = {"rules": "dujardin", "seats": ["me", "open", "open", "open"], "name": "Zoé"}
    assert client.post("/api/tables", json=body, headers=headers).status_code == 201
    return client.post("/api/tables", json=body, headers=headers).status_code


@pytest.mark.parametrize("headers", VISITORS.values(), ids=VISITORS)
def test_a_visitor_who_arrives_on_loopback_has_a_visitors_limits(serve, headers):
    client = serve(limits=ONE_GAME)
    assert second_game(client, headers) == 429
    own = {"Origin": "http://localhost", "Referer": "http://localhost/table/1"}
    assert second_game(client, own) == 201


@pytest.mark.parametrize("headers", SILENT_TUNNELS.values(), ids=SILENT_TUNNELS)
def test_once_a_tunnel_that_adds_no_header_is_seen_nobody_is_the_owner(serve, headers, caplog):
    client = serve(limits=ONE_GAME)
    assert second_game(client, headers) == 429
    body = {"rules": "dujardin", "seats": ["me", "open", "open", "open"], "name": "Zoé"}
    assert client.post("/api/tables", json=body, headers={"Host": "localhost"}).status_code == 429
    assert caplog.text.count("A tunnel or a proxy passes visitors on") == 1


def test_with_a_public_address_nobody_is_the_owner_and_everybody_is_told_it(serve):
    client = serve(limits=ONE_GAME, public_url=f"https://{PUBLIC}")
    assert second_game(client, {}) == 429
    for headers in ({}, {"Host": "192.168.1.20"}):
        assert client.get("/api/server", headers=headers).json()["address"] == f"https://{PUBLIC}"


def test_only_its_own_computer_lets_the_wifi_in_and_the_table_goes_on(database):
    with Server(database, ON_WIFI) as server, ExitStack() as stack:
        address = f"http://{WIFI}:{server.port}/"
        own, phone = (stack.enter_context(httpx2.Client(base_url=u)) for u in (server.url, address))

        def told(client, headers=None):
            facts = client.get("/api/server", headers=headers).json()
            return facts["address"], facts["may_open_wifi"]

        host = Seat(own, seats=["me", "open", "casual", "casual"])
        for headers in VISITORS.values():
            assert own.post("/api/wifi", headers=headers).json()["code"] == "wifi.not_here"
        assert told(own) == (None, True)
        with pytest.raises(httpx2.ConnectError):
            phone.get("/")

        with socket.create_server((WIFI, server.port)):
            assert own.post("/api/wifi").json()["code"] == "wifi.cannot_listen"
        assert [own.post("/api/wifi").status_code for _ in range(2)] == [204, 204]
        assert told(own) == (address, True)
        assert told(phone) == (None, False)
        assert phone.post("/api/wifi").status_code == 403
        assert host.friend("Léa", phone).number == 1
        assert told(own) == (address, True)

        assert told(own, {"Host": PUBLIC}) == told(own) == (None, False)
        assert own.post("/api/wifi").json()["code"] == "wifi.not_here"


def test_a_server_that_was_told_where_to_listen_stays_there(client):
    assert client.get("/api/server").json()["may_open_wifi"] is False
    assert client.post("/api/wifi").status_code == 403


def test_a_laptop_that_changes_network_is_asked_again_and_never_opens_to_the_internet(monkeypatch):
    ips, stack = [WIFI], ExitStack()
    monkeypatch.setattr(listening, "own_ips", lambda: ips)

    async def serve(listener):
        stack.enter_context(listener)

    async def move_about():
        home = HomeNetwork(stack.enter_context(listening.listen("127.0.0.1", 0)), may_open=True)
        home.serve = serve
        await asyncio.gather(home.open(), home.open())
        ips[:] = ["127.0.0.3"]
        assert home.address() is None
        await home.open()
        assert home.address().startswith("http://127.0.0.3:")
        for ips[:] in ([], ["11.0.0.1"]):
            with pytest.raises(ConflictError) as refused:
                await home.open()
            assert refused.value.code == "wifi.no_network"

    with stack:
        asyncio.run(move_about())
