"""Slow games: what is stored of a turn, and the deadline with nobody connected."""

import asyncio

from barbu.features.tables.live.open_tables import OpenTables
from support.api import Seat, eventually, friends, in_turn, play_until
from support.store import sql

DAY = 86_400


def stored_turn(location, person):
    query = "SELECT turn, turn_seq, due_at FROM tables WHERE id = :id"
    return sql(location, query, id=person.id)[0]


def test_whose_turn_it_is_is_stored_with_each_move_of_a_shared_table(serve, either_database, clock):
    client = serve(either_database)
    assert stored_turn(either_database, Seat(client)) == (None, None, None)
    host, _ = people = friends(client)
    for _ in range(3):
        person, state = in_turn(people)
        assert stored_turn(either_database, host) == (person.number, state["seq"], None)
        person.move(state["seq"], state["legal_moves"][0])
    in_turn(people)
    clock.skip(5 * DAY)
    host.call("PATCH", "/company", turn_seconds=DAY)
    assert DAY - 60 < stored_turn(either_database, host)[2] - clock.now() <= DAY


def test_two_processes_with_the_table_out_of_memory_make_one_move(serve, either_database, clock):
    clients = serve(either_database), serve(either_database)
    host, _ = people = friends(clients[0], turn_seconds=DAY)
    late, state = in_turn(people)
    clock.skip(DAY / 2)
    eventually(lambda: not clients[0].app.state.services.app[OpenTables].in_memory)
    assert stored_turn(either_database, host)[:2] == (late.number, state["seq"])
    clock.skip(30 * DAY)
    eventually(lambda: (stored_turn(either_database, host)[1] or 0) > state["seq"])
    moves = [str(data) for (data,) in sql(either_database, "SELECT data FROM events")]
    assert sum("timer" in move for move in moves) == 1
    assert DAY - 60 < host.company()["clock"]["seconds"] <= DAY


def test_a_bots_move_that_its_process_never_made_is_made_by_another(serve, database, clock):
    client = serve(round=60)
    people = friends(client, turn_seconds=DAY)
    person, state = play_until(people, lambda person, state: len(state["legal_moves"]) > 1)
    client.app.state.services.app.thinker.choose = lambda *_, **__: asyncio.Event().wait()
    person.call("DELETE", "/seats/mine")
    assert stored_turn(database, person)[:2] == (None, None)
    serve()
    clock.skip(30)
    assert eventually(lambda: stored_turn(database, person)[1]) > state["seq"]


def test_a_wrong_deadline_is_mended_and_a_damaged_game_delays_no_other(client, database):
    damaged, sound = (in_turn(friends(client, turn_seconds=DAY))[0] for _ in range(2))
    client.portal.call(client.app.state.services.app[OpenTables].in_memory.clear)
    sql(database, "UPDATE events SET data = '1' WHERE table_id = :id", id=damaged.id)
    sql(database, "UPDATE tables SET due_at = 1 + (id = :id)", id=sound.id)
    eventually(lambda: stored_turn(database, sound)[2] > DAY)
