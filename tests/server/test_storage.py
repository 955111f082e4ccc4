"""The store, on SQLite and on PostgreSQL."""

import json
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from barbu.refusals import StorageError
from barbu.server.database.backup import back_up, restore
from barbu.server.database.opening import REVISION, open_database
from barbu.service.sql.schema import metadata
from support.api import (
    ONE_DEAL,
    Seat,
    eventually,
    friends,
    in_turn,
    listed_pads,
    listed_tables,
    play_until,
)
from support.store import age, sql

FIXTURES = Path(__file__).parents[1] / "fixtures"


@contextmanager
def connected(location):
    with closing(open_database(str(location))) as database, database.writing() as db:
        yield db


def from_fixture(name, database):
    with closing(sqlite3.connect(database)) as stored:
        stored.executescript((FIXTURES / "databases" / name).read_text(encoding="utf-8"))
    return database


def seat_of_device(client, device):
    client.cookies.set("barbu_device", device)
    listed = listed_tables(client)[0]
    return listed, {"Authorization": f"Bearer {listed['token']}"}


@pytest.mark.slow
def test_the_migrations_lead_to_the_schema_however_many_start_at_once(either_database):
    if "://" in either_database:
        sql(either_database, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    start = "import sys; from barbu.server.database.opening import *; open_database(sys.argv[1])"
    starts = [subprocess.Popen([sys.executable, "-c", start, either_database]) for _ in range(2)]
    assert [each.wait(120) for each in starts] == [0, 0]
    with connected(either_database) as db:
        context = MigrationContext.configure(db)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []


def test_a_table_loads_as_it_was_stored(serve, either_database):
    host, lea = people = friends(serve(either_database), turn_seconds=600)
    lea.call("POST", "/chat", text="Szia! ő \\u0000 %s :x")
    play_until(people, lambda person, state: state["deal"]["index"] == 1)
    elsewhere = host.through(serve(either_database))
    assert (elsewhere.state(), elsewhere.company()) == (host.state(), host.company())


def test_two_processes_agree_at_once_and_only_one_takes_a_move(serve, either_database):
    one, two = serve(either_database, round=60), serve(either_database, round=60)
    host = Seat(one, seats=["me", "open", "open"])
    two.get(host.path)
    people = [
        host.through(two),
        host.friend("Léa", two).through(one),
        host.friend("Béla").through(two),
    ]
    for _ in range(6):
        person, state = in_turn(people)
        moves = state["legal_moves"][0], state["legal_moves"][-1]
        with ThreadPoolExecutor() as pool:
            rivals = person.through(one), person.through(two)
            replies = list(pool.map(Seat.move, rivals, [state["seq"]] * 2, moves))
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        assert rivals[0].state() == rivals[1].state()
        assert rivals[0].state()["seq"] == state["seq"] + 1


def test_of_many_who_race_for_the_last_seats_each_gets_their_own_or_none(serve, either_database):
    clients = [serve(either_database), serve(either_database)]
    host = Seat(clients[0], seats=["me", "open", "open", "open"])

    def sit(number):
        return clients[number % 2].post(f"{host.path}/seats", json={"name": f"P{number}"})

    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(sit, range(8)))
    assert sorted(reply.status_code for reply in replies) == [201] * 3 + [409] * 5
    seated = [host.through(clients[1]).take(reply) for reply in replies if reply.is_success]
    assert sorted(person.state()["seat"] for person in seated) == [1, 2, 3]


def test_a_locked_database_refuses_the_move_until_it_is_free(serve, either_database, monkeypatch):
    for module in ("server.database.engines", "service.sql.database"):
        monkeypatch.setattr(f"barbu.{module}.LOCK_WAIT_SECONDS", 0.2)
    seat = Seat(serve(either_database))
    state = seat.wait()
    with connected(either_database) as other:
        if other.dialect.name == "postgresql":
            other.execute(text("LOCK TABLE events IN EXCLUSIVE MODE"))
        refused = seat.move(state["seq"], state["legal_moves"][0])
        assert (refused.status_code, seat.state()) == (503, state)
        assert "lock" in refused.json()["detail"]
    assert seat.move(state["seq"], state["legal_moves"][0]).status_code == 200
    assert seat.wait()["seq"] > state["seq"]


def test_only_abandoned_tables_are_removed_and_only_in_their_time(serve, either_database):
    client = serve(either_database)
    finished, abandoned, revived = (Seat(client, ONE_DEAL) for _ in range(3))
    unstarted = Seat(client, seats=["me", "open", "open"])
    finished.finish()
    abandoned.wait()
    state = revived.wait()
    age(either_database, 30)

    patient = serve(either_database, keep_days=31)
    eventually(lambda: unstarted.through(patient).company()["code"] is None)
    assert abandoned.call("GET", "").status_code == 200
    # Not through the first server, to which the ageing looks like a restore.
    assert revived.through(patient).move(state["seq"], state["legal_moves"][0]).status_code == 200

    serve(either_database, keep_days=29)
    eventually(lambda: abandoned.call("GET", "").status_code == 404)
    found = [seat.call("GET", "").status_code for seat in (finished, revived, unstarted)]
    assert found == [200, 200, 404]


def test_a_backup_made_during_play_is_whole_and_restores_anywhere(serve, either_database, tmp_path):
    host, lea = people = friends(serve(either_database), rules=ONE_DEAL)
    lea.call("POST", "/chat", text="kept")
    _, before = play_until(people, lambda person, state: state["seq"] > 10)
    file = tmp_path / "backup.sqlite"
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play_until, people, lambda person, state: state["is_over"])
        assert back_up(either_database, file) == 1
        playing.result()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert [path.name for path in tmp_path.glob("backup*")] == [file.name]

    restore(file, str(tmp_path / "restored.sqlite"))
    restored = serve(tmp_path / "restored.sqlite")
    copies = [person.through(restored) for person in people]
    at = f"?at={before['seq']}"
    assert copies[0].call("GET", at).json() == host.call("GET", at).json()
    assert copies[0].company()["chat"] == host.company()["chat"]
    assert play_until(copies, lambda person, state: state["is_over"])

    with pytest.raises(StorageError, match="never replaces"):
        back_up(either_database, file)
    with pytest.raises(StorageError, match="already holds games"):
        restore(file, either_database)


def test_a_database_of_revision_0001_still_opens(serve, either_database, tmp_path):
    old = from_fixture("database-0001.sql", tmp_path / "old.sqlite")
    restore(old, either_database)
    [(summary,)] = sql(either_database, "SELECT CAST(summary AS TEXT) FROM tables")
    assert json.loads(summary)["people"] == [0], "it need not be rebuilt from the log"
    for client in (serve(either_database, keep_days=1), serve(old, keep_days=1)):
        listed, headers = seat_of_device(client, "fixture")
        state = client.get(f"/api/tables/{listed['id']}", headers=headers).json()
        assert (state["seq"], state["totals"], state["hand"], state["commitment"]) == (
            62,
            [-20, -40, 0, 0],
            ["3S", "QS", "KS", "TH", "JH", "QH", "AH", "3D", "JD", "JC", "QC", "KC"],
            None,
        )
        assert listed["totals"] == state["totals"]
        move = {"seq": 62, "move": state["legal_moves"][0]}
        assert client.post(
            f"/api/tables/{listed['id']}/moves", json=move, headers=headers
        ).is_success


def test_a_database_of_revision_0004_still_opens(serve, either_database, tmp_path):
    restore(from_fixture("database-0004.sql", tmp_path / "old.sqlite"), either_database)
    client = serve(either_database, keep_days=0)
    listed, headers = seat_of_device(client, "host")
    state = client.get(f"/api/tables/{listed['id']}", headers=headers).json()
    company = client.get(f"/api/tables/{listed['id']}/company", headers=headers).json()
    assert (state["seq"], " ".join(state["hand"])) == (4, "TS 8H 9H TH JH QH AH QD AD 9C")
    assert (company["turn_seconds"], company["chat"][0]["text"]) == (600, "Szia ő")

    (pad,) = listed_pads(client)
    kept = client.get(f"/api/pads/{pad['id']}").json()
    assert [row["kind"] for row in kept["deals"]] == ["deal", "gap", "deal", "free", "deal"]
    assert kept["totals"] == [-110, -75, -20, -40]
    pen = {"Authorization": f"Bearer {pad['token']}"}
    row = f"/api/pads/{pad['id']}/deals/3?rev={kept['rev']}"
    assert client.delete(row, headers=pen).is_success

    review = client.get("/api/reviews/r5vq3hsaqsf366?wait=false").json()
    assert review["deals"][0]["score"] == -80
    listed, _ = seat_of_device(client, "challenger")
    contest = client.get("/api/contests/bafd49e1137011ac").json()
    assert (contest["setter"]["total"], contest["own"]["table"]) == (-80, listed["id"])


def test_postgresql_that_cannot_be_opened_is_named_without_its_password(postgres):
    with pytest.raises(StorageError, match="does not exist") as refusal:
        open_database(postgres.replace("barbu@/", "barbu:hunter2@/no_"))
    assert "hunter2" not in str(refusal.value)
