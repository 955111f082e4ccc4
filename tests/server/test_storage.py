import sqlite3
from contextlib import closing
from pathlib import Path

import httpx2
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from fastapi.testclient import TestClient

from barbu.server import schema
from barbu.server.app import create_app
from barbu.server.database import open_database
from support.api import Seat
from support.server import Server

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_the_migrations_lead_to_the_schema(database):
    engine = open_database(f"sqlite:///{database}")
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []
    engine.dispose()


def test_a_killed_server_resumes_on_the_same_card(database):
    with Server(database) as server, httpx2.Client(base_url=server.url) as client:
        seat = Seat(client, "hungarian")
        before = seat.play_until(lambda state: state["deal"]["index"] == 1)
        server.kill()
        server.start()
        assert seat.state() == before

        acknowledged = seat.move(before["seq"], before["legal_moves"][0]).json()
        server.kill()
        server.start()
        assert seat.wait()["seq"] >= acknowledged["seq"]
        assert (
            client.get(f"{seat.path}?at={acknowledged['seq']}", headers=seat.headers).json()
            == acknowledged
        )


def test_a_locked_database_refuses_the_move_until_it_is_free(database, seat):
    state = seat.wait()
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = seat.move(state["seq"], state["legal_moves"][0])
        assert (refused.status_code, seat.state()) == (503, state)
        assert "database is locked" in refused.json()["detail"]
    assert seat.move(state["seq"], state["legal_moves"][0]).status_code == 200


def test_of_two_servers_on_one_file_only_one_takes_a_move(database, client, seat):
    state = seat.wait()
    with TestClient(create_app(str(database))) as other:
        other.get(seat.path)
        assert seat.move(state["seq"], state["legal_moves"][0]).status_code == 200
        seat.client = other
        assert seat.move(state["seq"], state["legal_moves"][-1]).status_code == 409
        assert state["legal_moves"][0] not in seat.state()["hand"]


def test_secrets_are_stored_only_as_hashes(database, client):
    client.get("/api/device/tables")
    seat = Seat(client)
    with closing(sqlite3.connect(database)) as stored:
        dump = "\n".join(stored.iterdump())
    assert seat.id in dump
    assert seat.token not in dump
    assert client.cookies["barbu_device"] not in dump


def test_a_database_of_revision_0001_still_opens(database):
    with closing(sqlite3.connect(database)) as stored:
        stored.executescript((FIXTURES / "database-0001.sql").read_text(encoding="utf-8"))
    with TestClient(create_app(str(database)), cookies={"barbu_device": "fixture"}) as client:
        (listed,) = client.get("/api/device/tables").json()
        headers = {"Authorization": f"Bearer {listed['token']}"}
        state = client.get(f"/api/tables/{listed['id']}", headers=headers).json()
    assert (state["seq"], state["totals"], state["hand"]) == (
        62,
        [-20, -40, 0, 0],
        ["3S", "QS", "KS", "TH", "JH", "QH", "AH", "3D", "JD", "JC", "QC", "KC"],
    )
    assert listed["totals"] == state["totals"]
