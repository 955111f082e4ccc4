import pytest

import barbu
from support.api import ONE_DEAL, Seat, listed_tables

SEATS = ["me", "casual", "random", "casual"]


def test_a_whole_game_leaves_a_record_that_replays(client):
    seat = Seat(client, seats=["gentle", "random", "me"])
    over = seat.finish()
    game = barbu.Game.from_record(client.get(f"{seat.path}/record").json())
    assert (seat.number, game.players[2], sum(over["totals"])) == (2, "Zoé", -40)
    assert (list(game.totals), list(game.winners)) == (over["totals"], over["winners"])
    assert seat.move(over["seq"], "pass").json()["code"] == "move.game_over"


def test_a_move_answers_with_the_new_state(seat):
    before = seat.wait()
    card = before["legal_moves"][0]
    after = seat.move(before["seq"], card.lower()).json()
    assert after["seq"] == before["seq"] + 1
    assert after["hand"] == [held for held in before["hand"] if held != card]


def test_a_move_sent_twice_is_played_once(seat):
    state = seat.wait()
    first, second = (seat.move(state["seq"], state["legal_moves"][0]) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 409)
    assert len(seat.wait()["hand"]) == 7


def test_a_refused_move_changes_nothing_and_says_why(client, seat):
    state = seat.play_until(lambda state: state["refusals"])
    seq, card, path = state["seq"], state["legal_moves"][0], f"{seat.path}/moves"
    barred = next(iter(state["refusals"]))

    def post(headers=seat.headers, **options):
        return client.post(path, headers=headers, **options)

    as_json = seat.headers | {"Content-Type": "application/json"}
    replies = [
        (seat.move(seq, barred), 422, state["refusals"][barred]["code"]),
        (seat.move(seq, "ZZ"), 422, "move.unreadable"),
        (seat.move(seq + 1, card), 409, "table.stale"),
        (seat.move(str(seq), card), 422, "request.malformed"),
        (seat.move(10**30, card), 422, "request.malformed"),
        (post(json={"seq": seq}), 422, "request.malformed"),
        (post(json=[seq, card]), 422, "request.not_json"),
        (post(as_json, content="{"), 422, "request.not_json"),
        (post(as_json, content="[" * 100_000), 400, "request.not_json"),
        (post(as_json, content=f'{{"seq": {seq}, "move": "\\ud800"}}'), 422, "move.unreadable"),
        (post({}, json={"seq": seq, "move": card}), 401, "table.no_token"),
        (post(Seat(client).headers, json={"seq": seq, "move": card}), 403, "table.not_your_seat"),
    ]
    for reply, status, code in replies:
        assert (reply.status_code, reply.json()["code"]) == (status, code)
        assert reply.json()["detail"]
    assert seat.state() == state


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"rules": "nope"}, "no built-in rules"),
        ({"rules": "src/barbu/rules/presets/dujardin.toml"}, "no built-in rules"),
        ({"rules": {"extends": "src/barbu/rules/presets/dujardin.toml"}}, "only extend built-in"),
        ({"rules": 7}, "expected a table"),
        ({"seats": SEATS[:2]}, "for 3, 4 or 5 players, not 2"),
        ({"seats": ["casual"] * 4}, "exactly one seat"),
        ({"seats": ["me", "me", "casual"]}, "exactly one seat"),
        ({"seats": ["me", "benchmarks/yardstick.py:Yardstick", "casual"]}, "is not an option"),
        ({"name": " "}, "name: must not be empty"),
        ({"name": "\u200b"}, "name: must not be empty"),
        ({"name": "x" * 41}, "the limit is 40"),
        ({"name": "a\x1b[2J"}, "control character"),
        ({"nmae": "Zoé"}, "nmae"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(client, change, says):
    reply = client.post(
        "/api/tables", json={"rules": "dujardin", "name": "Zoé", "seats": SEATS} | change
    )
    assert reply.status_code == 422
    assert says in reply.json()["detail"]


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length(client):
    for content in (b"x" * 200_000, iter([b"x" * 100_000] * 2)):
        reply = client.post("/api/tables", content=content)
        assert (reply.status_code, reply.json()["code"]) == (413, "request.too_big")


def test_a_full_table_seats_nobody(client, seat):
    assert client.post(f"{seat.path}/seats", json={"name": "Léa"}).status_code == 409


@pytest.mark.parametrize(
    "path", ["/api/tables/nope", "/api/tables/%00/record", "/api/rules/x", "/api/x"]
)
def test_what_is_not_there_is_404(client, path):
    reply = client.get(path)
    assert (reply.status_code, bool(reply.json()["detail"])) == (404, True)


def test_a_table_can_be_read_as_it_stood_earlier(client, seat):
    opening = client.get(f"{seat.path}?at=0", headers=seat.headers).json()
    seat.play_until(lambda state: state["deal"]["index"] == 1)
    assert client.get(f"{seat.path}?at=0", headers=seat.headers).json() == opening
    assert (opening["seq"], len(opening["hand"])) == (0, 8)
    assert client.get(f"{seat.path}?at=9999").status_code == 409


def test_a_device_finds_its_games_and_their_tokens_again(client):
    client.get("/api/player")
    seat = Seat(client, ONE_DEAL)
    over = seat.finish()
    (listed,) = listed_tables(client)
    assert (listed["token"], listed["totals"]) == (seat.token, over["totals"])
    assert client.get(seat.path).json()["seat"] is None, "the cookie is no token"

    assert client.delete(f"/api/device/tables/{seat.id}").status_code == 204
    assert listed_tables(client) == []


def test_another_device_finds_nothing(client):
    client.get("/api/player")
    Seat(client)
    assert len(listed_tables(client)) == 1
    client.cookies.clear()
    assert listed_tables(client) == []


def test_pages_come_with_a_policy_that_allows_no_other_host(client):
    reply = client.get("/table/anything")
    assert "<title>Barbu</title>" in reply.text
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "/api/tables/{table_id}/moves" in client.get("/openapi.json").json()["paths"]
