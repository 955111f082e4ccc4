"""A finished game's log is packed, and nothing that anybody can read changes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from barbu.features.tables.sql import packing, rows, tables
from barbu.server.database.backup import restore
from barbu.server.database.opening import open_database
from barbu.service.sql.packing import unpack
from barbu.service.use_case import USE_CASES
from support.api import (
    ONE_DEAL,
    Seat,
    before_the_last_card,
    eventually,
    finish,
    friends,
    in_turn,
    messages_until,
    next_of,
    play_until,
)
from support.browsers import Browser
from support.clubs import done
from support.released import write_database
from support.store import contents, sql

TWO_DEALS = {"extends": "dujardin", "play": ["no_king_of_hearts", "no_tricks"]}
QUIET = {"limits": {"requests_per_second": 10**6}, "round": 600, "keep_days": 0}


@pytest.fixture
def unpacked(monkeypatch):
    """Leaves the packing to the test."""
    monkeypatch.setattr(packing, "WAIT_SECONDS", 10**10)


def pack_all(location):
    with closing(open_database(str(location))) as database:
        while True:
            with database.reading() as db:
                packed = packing.prepare(db, 10**10)
            if not packed:
                return
            with database.writing() as db:
                packing.keep(db, packed)


def logs(location):
    with closing(open_database(str(location))) as database, database.reading() as db:
        return {
            id_: tables.load(db, id_, None) for (id_,) in sql(location, "SELECT id FROM tables")
        }


def everything_about(browser, person):
    """Asks every route that reads this table or its player, with each `seq` where it takes one."""
    last = person.through(browser).state()["seq"]
    values = {"table_id": person.id, "review_id": person.id, "number": 1}
    paths = [f"{person.path}?at={seq}" for seq in range(last + 1)]
    for case in USE_CASES.values():
        method, _, path = (case.route or "").partition(" ")
        is_known = path.count("{") == sum(f"{{{key}}}" in path for key in values)
        if method == "GET" and is_known and ("{" in path or path.startswith("/player")):
            paths.append(f"/api{path.format(**values)}?wait=false&finished=true")
    replies = {path: browser.get(path, headers=person.headers) for path in paths}
    found = {path: (reply.status_code, reply.text) for path, reply in replies.items()}
    assert sum(reply.is_success for reply in replies.values()) > last + 15
    for seq in (0, 25, last - 1):
        with person.through(browser).socket(f"?seq={seq}") as socket:
            found[seq] = messages_until(socket.receive_json, lambda each: each["seq"] == last)
    return found


def test_every_route_answers_as_before(serve, either_database, unpacked, monkeypatch):
    monkeypatch.setattr(rows, "EVENTS_IN_A_PACK", 25)
    phone = Browser(serve(either_database, **QUIET))
    host = Seat(phone, TWO_DEALS, ["me", "open", "casual"])
    people = [host, host.friend("Léa", Browser(phone.client))]
    asker, state = play_until(people, lambda _, state: state["last_choice"])
    done(asker.call("POST", "/take-back", seq=state["last_choice"]))
    people[1 - asker.number].call("POST", "/take-back/answer", seq=state["last_choice"], agree=True)
    finish(people)
    kinds = sql(either_database, "SELECT DISTINCT kind FROM events")
    assert {"open", "start", "move", "take_back"} <= {kind for (kind,) in kinds}

    def read():
        return everything_about(Browser(serve(either_database, **QUIET), phone.cookie), host)

    before, stored = read(), logs(either_database)
    pack_all(either_database)
    assert sql(either_database, "SELECT DISTINCT kind FROM events") == [("pack",)]
    assert logs(either_database) == stored
    assert read() == before


def test_the_games_of_the_release_are_packed_whole(either_database, tmp_path):
    restore(write_database(tmp_path / "old.sqlite"), either_database)
    stored = logs(either_database)
    over = {id_ for (id_,) in sql(either_database, "SELECT id FROM tables WHERE is_over")}
    pack_all(either_database)
    assert logs(either_database) == stored
    packed = sql(either_database, "SELECT table_id FROM events WHERE kind = 'pack'")
    assert {id_ for (id_,) in packed} == over


def test_a_pack_keeps_the_time_of_each_move_to_the_second(client, database, unpacked):
    finish(friends(client, 3, ONE_DEAL, players=3))
    sql(database, "UPDATE events SET at = at + 3 * seq")
    times = {seq: round(at) for seq, at in sql(database, "SELECT seq, at FROM events")}
    pack_all(database)
    [(at, packed)] = sql(database, "SELECT at, pack FROM events")
    seconds = unpack(packed)["seconds"]
    assert {seq: round(at) - sum(seconds[seq:]) for seq in times} == times


def test_upkeep_packs_finished_games_and_leaves_the_others(serve, database, clock):
    client = serve(round=0.05)
    damaged, finished, playing = (friends(client, 3, ONE_DEAL, players=3) for _ in range(3))
    finish(damaged), finish(finished), before_the_last_card(playing)
    clock.skip(-60)
    sql(database, "UPDATE events SET data = '7' WHERE table_id = :id AND seq = 5", id=damaged[0].id)
    others = [row for row in contents(database)["events"] if row["table_id"] != finished[0].id]
    clock.skip(60 + packing.WAIT_SECONDS)
    eventually(lambda: len(sql(database, "SELECT 1 FROM tables WHERE is_packed")) == 2)
    assert [row for row in contents(database)["events"] if row["kind"] != "pack"] == others
    with finished[0].socket("?company=true") as socket:
        next_of(socket, "chat")
        done(finished[1].call("POST", "/chat", text="Again?"))
        assert not next_of(socket, "chat")["is_past"]  # as it would be if the table were reloaded


def test_of_two_processes_one_packs(serve, either_database, unpacked):
    finish(friends(serve(either_database), 3, ONE_DEAL, players=3))
    stored = logs(either_database)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(pack_all, [either_database] * 2))
    assert logs(either_database) == stored
    assert sql(either_database, "SELECT count(*) FROM events") == [(1,)]


def test_a_process_that_is_behind_adds_no_move_to_a_packed_game(
    serve, either_database, unpacked, monkeypatch
):
    people = friends(serve(either_database, **QUIET), 3, ONE_DEAL, players=3)
    person, state = in_turn(people)
    late = person.through(serve(either_database, **QUIET))
    assert late.state() == state
    last = finish(people)["seq"]
    monkeypatch.setattr(rows, "EVENTS_IN_A_PACK", state["seq"] + 1)  # a pack ends where it stands
    pack_all(either_database)
    stored = logs(either_database)
    assert late.move(state["seq"], state["legal_moves"][0]).status_code == 409
    assert (logs(either_database), late.state()["seq"]) == (stored, last)
