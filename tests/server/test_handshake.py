"""The server turns away every other version of the browser app, and no other program."""

import pytest
from starlette.websockets import WebSocketDisconnect

from barbu.server.http.guards import BODY_BYTES
from barbu.server.http.handshake import installed_version
from support.pads import DUJARDIN, NAMES

OWN = installed_version()
EARLIER, LATER = f"{OWN.built_at - 1}-EARLIER", f"{OWN.built_at + 1}-LATER"
BUILT_ELSEWHERE = f"{OWN.built_at + 1}-{OWN.digest}"

# What a browser adds to the calls of the app of 0.1.0.
BROWSER = {"User-Agent": "Mozilla/5.0 (iPhone)", "Accept": "*/*", "Accept-Language": "fr-FR"}
OVER_HTTPS = BROWSER | {"Sec-Fetch-Site": "same-origin"}
OVER_HTTP = BROWSER | {"Cookie": "barbu_device=secret"}
SOCKET = BROWSER | {"Origin": "http://localhost"}


@pytest.fixture
def pad(client):
    return client.post("/api/pads", json={"rules": "dujardin", "players": NAMES[:4]}).json()


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Barbu-App": EARLIER}, "app.updating"),
        ({"Barbu-App": LATER}, "app.updating"),
        ({"Barbu-App": "9" * 5000 + "-nonsense"}, "app.updating"),
        (OVER_HTTPS, "device.outdated"),
        (OVER_HTTP, "device.outdated"),
    ],
    ids=["earlier", "later", "nonsense", "0.1.0 over https", "0.1.0 over http"],
)
def test_another_version_gets_503_whatever_it_asks_and_changes_nothing(client, pad, headers, code):
    headers = headers | {"Authorization": f"Bearer {pad['token']}"}
    row = f"/api/pads/{pad['id']}/deals/0"
    replies = [
        client.put(row, headers=headers, json=DUJARDIN[0]),
        client.put(row, headers=headers, json={"a_key_of_another_version": True}),
        client.put("/api/a-route-that-is-gone", headers=headers, content=b" " * (BODY_BYTES + 1)),
        client.post("/api/tables/any/moves", headers=headers, json={"seq": 1, "move": "AS"}),
        client.get("/api/pads/unknown", headers=headers),
    ]
    assert {(each.status_code, each.json()["code"]) for each in replies} == {(503, code)}
    assert client.get(f"/api/pads/{pad['id']}").json()["deals"] == []
    assert client.get("/", headers=headers).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        pytest.param({"Barbu-App": str(OWN)} | OVER_HTTPS, id="this app"),
        pytest.param({"Barbu-App": BUILT_ELSEWHERE}, id="another build of this app"),
        pytest.param({}, id="a program"),
        pytest.param({"Cookie": "barbu_device=secret"}, id="a program with a cookie"),
        pytest.param({"User-Agent": "node", "Accept-Language": "*"}, id="node"),
        pytest.param({"User-Agent": "Mozilla/5.0 PowerShell/7.5"}, id="powershell"),
        pytest.param(BROWSER, id="a program that copies a browser"),
        pytest.param(OVER_HTTPS | {"Referer": "http://localhost/mine"}, id="another page"),
        pytest.param(OVER_HTTP | {"Sec-Fetch-Site": "none"}, id="an extension"),
        pytest.param(OVER_HTTP | {"Accept": "text/html,*/*"}, id="the address bar"),
    ],
)
def test_this_app_and_other_programs_are_answered(client, headers):
    reply = client.get("/api/server", headers=headers)
    assert (reply.status_code, reply.headers["Barbu-App"]) == (200, str(OWN))


@pytest.mark.parametrize(
    ("address", "code"),
    [
        (f"/api/tables/any/live?app={EARLIER}", "app.updating"),
        (f"/api/a-socket-that-is-gone?app={LATER}", "app.updating"),
        ("/api/tables/any/live?company=true&moves=true&seq=3", "device.outdated"),
        ("/api/tables/any/seats/live?company=true&moves=true&seq=0", "device.outdated"),
        ("/api/pads/any/live", "device.outdated"),
    ],
    ids=["earlier", "later", "0.1.0 at a table", "0.1.0 asking for a seat", "0.1.0 at a pad"],
)
def test_another_versions_socket_is_closed_with_a_code_that_is_not_final(client, address, code):
    with client.websocket_connect(address, ["barbu"], headers=dict(SOCKET)) as socket:
        assert (socket.accepted_subprotocol, socket.receive_json()["code"]) == ("barbu", code)
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
    assert closed.value.code == 4503


def test_the_sockets_of_this_app_and_of_other_programs_are_served(client, pad, seat):
    live = f"/api/pads/{pad['id']}/live"
    for address, protocols, headers in [
        (f"{live}?app={OWN}", ["barbu"], SOCKET),
        (live, None, SOCKET),
        (live, ["barbu"], {"Origin": "http://localhost"}),
        (live, ["barbu"], SOCKET | {"Origin": "https://scores.example"}),
        (f"{seat.path}/live?moves=true", ["barbu"], SOCKET),
    ]:
        with client.websocket_connect(address, protocols, headers=dict(headers)) as socket:
            assert socket.receive_json()["type"] != "error"


def test_an_old_process_does_not_give_its_service_worker_to_a_later_app(client):
    assert client.get(f"/service-worker.js?app={LATER}").status_code == 503
