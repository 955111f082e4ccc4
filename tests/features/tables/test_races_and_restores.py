"""Two processes at one table, and a database that goes back in time under them."""

import pytest

from barbu.server.database.backup import back_up, restore
from support.api import ONE_DEAL, Seat, before_the_last_card, eventually, friends, in_turn, next_of
from support.store import contents, overtaken, put_back, sql


def trio(client):
    return friends(client, 3, ONE_DEAL, players=3)


def move_on(people, choice=0):
    person, state = in_turn(people)
    reply = person.move(state["seq"], state["legal_moves"][choice])
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_leaving_during_the_last_move_leaves_the_game_finished(serve, either_database):
    one, two = serve(either_database, round=60), serve(either_database, round=60)
    people = trio(one)
    last, state = before_the_last_card(people)
    leaver = people[last.number - 1].through(two)
    with overtaken(two, lambda: last.move(state["seq"], state["legal_moves"][0])):
        assert leaver.call("DELETE", "/seats/mine").status_code == 204
    assert last.state()["is_over"]
    assert sql(either_database, "SELECT is_over FROM tables") == [(True,)]


def test_a_move_does_not_go_in_once_its_seat_has_moved_elsewhere(serve, either_database):
    one, two = serve(either_database, round=60), serve(either_database, round=60)
    person, state = in_turn(trio(one))
    with overtaken(one, lambda: person.through(two).call("POST", "/seats/mine/move")):
        assert person.move(state["seq"], state["legal_moves"][0]).status_code == 403
    assert two.get(person.path).json()["seq"] == state["seq"]


def test_a_player_who_polls_at_one_process_is_not_gone_at_another(serve, either_database, clock):
    one, two = serve(either_database, gone=30), serve(either_database, gone=30)
    host = Seat(two, seats=["me", "open", "open"])
    lea, bela = host.friend("Léa").through(one), host.friend("Béla")
    clock.skip(40)
    lea.state()
    query, database = "SELECT 1 FROM presence WHERE process = :id", one.app.state.services.database
    eventually(lambda: sql(either_database, query, id=database.process))
    assert host.call("PUT", f"/seats/{lea.number}/stand-in").json()["code"] == "table.still_here"
    assert host.call("PUT", f"/seats/{bela.number}/stand-in").status_code == 204


def test_after_a_restore_no_move_leaves_a_gap_and_play_goes_on(serve, either_database):
    people = trio(serve(either_database, round=60))
    kept = move_on(people)["seq"]
    earlier = contents(either_database)
    move_on(people)
    people[0].call("POST", "/chat", text="lost")
    person, state = in_turn(people)
    with person.socket("?company=true") as socket:
        next_of(socket, "chat")
        put_back(either_database, earlier)
        refused = person.move(state["seq"], state["legal_moves"][0])
        assert (refused.status_code, refused.json()["params"].get("seq")) == (409, kept)
        assert next_of(socket, "state")["state"] == person.state()
        assert next_of(socket, "chat")["lines"] == []
        assert move_on(people)["seq"] == next_of(socket, "move")["seq"] == kept + 1
    assert sql(either_database, "SELECT seq FROM events ORDER BY seq") == [
        (seq,) for seq in range(kept + 2)
    ]


def test_chat_goes_on_after_a_restore(serve, either_database):
    host, *_ = trio(serve(either_database, round=60))
    earlier = contents(either_database)
    host.call("POST", "/chat", text="lost")
    put_back(either_database, earlier)
    assert host.call("POST", "/chat", text="kept").status_code == 204
    assert [line["text"] for line in host.company()["chat"]] == ["kept"]


@pytest.mark.parametrize("moves_since", [1, 2])
def test_a_history_that_forked_at_a_restore_replaces_the_one_in_memory(
    serve, database, moves_since
):
    people = trio(serve(round=60))
    earlier = contents(database)
    move_on(people, 0)
    person, state = in_turn(people)
    put_back(database, earlier)
    other = serve()
    for _ in range(moves_since):
        move_on([each.through(other) for each in people], -1)
    assert person.move(state["seq"], state["legal_moves"][0]).status_code == 409
    assert person.state() == person.through(other).state()


def test_a_server_follows_its_file_when_a_restore_replaces_it(serve, database, tmp_path):
    people = trio(serve(round=60))
    back_up(str(database), tmp_path / "backup")
    move_on(people)
    person, state = in_turn(people)
    for file in tmp_path.glob(f"{database.name}*"):
        file.unlink()
    assert person.move(state["seq"], state["legal_moves"][0]).status_code == 503
    restore(tmp_path / "backup", str(database))
    assert person.move(state["seq"], state["legal_moves"][0]).status_code == 409
    assert move_on(people)["seq"] == sql(database, "SELECT max(seq) FROM events")[0][0]


def test_a_table_that_a_restore_brings_back_opens_at_once(serve, database):
    host, *_ = trio(serve(round=60))
    earlier = contents(database)
    put_back(database, earlier | {"tables": [], "seats": [], "events": []})
    assert host.call("GET", "").status_code == 404
    put_back(database, earlier)
    assert host.call("GET", "").status_code == 200
