"""A move that comes over the socket, and one that is stored in a batch with others."""

import asyncio
import json

import pytest

from barbu.features.tables.use_cases.tables import make_move
from barbu.refusals import ConflictError
from barbu.service.app import Caller
from support.api import ONE_DEAL, friends, in_turn, next_of
from support.store import sql

MALFORMED = [
    "",
    "[]",
    '{"seq": 1',
    '{"seq": 1}',
    '{"seq": "1", "move": "pass"}',
    '{"seq": -1, "move": "pass"}',
    '{"seq": 1, "move": "pass", "seat": 2}',
]


def at_first_move(client):
    people = friends(client, 3, ONE_DEAL, players=3)
    person, state = in_turn(people)
    return people, person, {"seq": state["seq"], "move": state["legal_moves"][0]}


def test_a_move_sent_twice_on_a_socket_and_then_by_request_is_made_once(client):
    _, person, move = at_first_move(client)
    with person.socket() as socket:
        socket.send_json(move)
        made = next_of(socket, "move")
        socket.send_json(move)
        refused = socket.receive_json()
    assert (made["seq"], made["seat"], made["move"]) == (
        move["seq"] + 1,
        person.number,
        move["move"],
    )
    repeated = person.move(**move)
    assert repeated.json()["code"] == "table.stale"
    assert refused == {"type": "refused", "status": 409, "seq": move["seq"], **repeated.json()}
    assert person.state()["seq"] == made["seq"]


def test_only_the_seat_in_turn_moves_by_its_socket(client):
    people, person, move = at_first_move(client)
    watcher = person.through(client)
    watcher.headers = {}
    for other, status in [(people[person.number - 1], 403), (watcher, 401), (person.guest(), 401)]:
        with other.socket() as socket:
            socket.send_json(move)
            refused = next_of(socket, "refused")
        assert (refused["status"], refused["code"]) == (status, other.move(**move).json()["code"])
    assert person.state()["seq"] == move["seq"]


def test_a_socket_cannot_move_for_a_seat_that_has_gone_elsewhere(serve):
    one, two = serve(round=60), serve(round=60)
    _, person, move = at_first_move(one)
    with person.socket() as socket:
        socket.receive_json()
        assert person.through(two).call("POST", "/seats/mine/move").is_success
        socket.send_json(move)
        assert socket.receive_json()["type"] in ("refused", "error")
    assert two.get(person.path).json()["seq"] == move["seq"]


def test_a_bad_message_is_refused_as_a_request_is_and_the_socket_stays_open(client):
    _, person, move = at_first_move(client)
    headers = person.headers | {"Content-Type": "application/json"}
    with person.socket() as socket:
        for text in [*MALFORMED, json.dumps(move | {"move": "ZZ"})]:
            socket.send_text(text)
            reply = client.post(f"{person.path}/moves", content=text, headers=headers)
            refused = next_of(socket, "refused")
            assert (refused["status"], reply.status_code) == (422, 422)
            assert reply.json().items() <= refused.items()
        socket.send_bytes(b"\xff")
        assert socket.receive_json()["code"] == "request.not_json"
        socket.send_json(move)
        assert socket.receive_json()["type"] == "move"


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_in_a_batch_only_the_move_of_a_table_that_has_changed_fails(
    serve, either_database, is_overtaken
):
    one, two = serve(either_database, round=60), serve(either_database, round=60)
    turns = [at_first_move(one)[1:] for _ in range(3)]
    if is_overtaken:
        assert turns[1][0].through(two).move(**turns[1][1]).is_success

    async def all_at_once():
        app = one.app.state.services.app
        moves = (make_move(Caller(app, token=each.token), each.id, move) for each, move in turns)
        return await asyncio.gather(*moves, return_exceptions=True)

    outcomes = [type(each) for each in one.portal.call(all_at_once)]
    assert outcomes == [dict, ConflictError if is_overtaken else dict, dict]
    for person, move in turns:
        state = person.through(two).state()
        assert state["seq"] == move["seq"] + 1
        stored = sql(
            either_database, "SELECT turn, turn_seq FROM tables WHERE id = :id", id=person.id
        )
        assert stored == [(state["turn"], state["seq"])]
