"""A database that is silent, down or merely busy, and what a new one is made with."""

import os
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from barbu.refusals import StorageError
from support.api import Seat, eventually, friends, in_turn
from support.proxy import Proxy
from support.store import sql, transaction

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


def health(client):
    return client.get("/api/health").status_code


def test_a_silent_postgresql_refuses_moves_and_play_resumes(serve, postgres, monkeypatch):
    with Proxy(postgres) as proxy:
        client = serve(proxy.location, round=60)
        person, state = in_turn(friends(client, 3, players=3))
        move = state["seq"], state["legal_moves"][0]
        with monkeypatch.context() as impatient, ThreadPoolExecutor() as pool:
            impatient.setattr("barbu.service.sql.deadlines.ANSWER_SECONDS", 0.3)
            proxy.is_silent = True
            for reply in pool.map(lambda _: person.move(*move), range(3)):
                assert (reply.status_code, reply.json()["code"]) == (503, "storage.no_answer")
            eventually(lambda: health(client) == 503)
        proxy.is_silent = False
        eventually(lambda: person.move(*move).status_code == 200)
        eventually(lambda: health(client) == 200)
        assert not any(b"options" in greeting for greeting in proxy.greetings), "for PgBouncer"


def test_health_follows_postgresql_down_and_up(serve, cluster, postgres):
    client = serve(postgres, round=60)
    cluster.stop()
    try:
        eventually(lambda: health(client) == 503)
    finally:
        cluster.start()
    eventually(lambda: health(client) == 200)


def test_a_database_that_is_merely_busy_is_healthy(serve, either_database):
    client = serve(either_database)
    with transaction(either_database) as db:
        is_postgres = db.dialect.name == "postgresql"
        db.execute(text("LOCK TABLE tables, events" if is_postgres else "DELETE FROM events"))
        assert [health(client) for _ in range(3)] == [200] * 3


def modes(*paths):
    return {stat.S_IMODE(path.stat().st_mode) for path in paths}


@posix_only
def test_a_new_database_is_private(serve, tmp_path):
    folder = tmp_path / "new" / "too"
    Seat(serve(folder / "barbu.sqlite"))
    assert len(files := list(folder.iterdir())) == 3
    assert (modes(*files), modes(folder, folder.parent)) == ({0o600}, {0o700})


@posix_only
@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o640, 0o640)])
def test_a_database_that_everybody_may_read_is_made_private(seat, serve, tmp_path, before, after):
    for file in tmp_path.iterdir():
        file.chmod(before)
    serve()
    assert modes(*tmp_path.iterdir()) == {after}


@posix_only
def test_another_programs_database_keeps_its_permissions(serve, database):
    sql(database, "CREATE TABLE theirs (x)")
    database.chmod(0o644)
    with pytest.raises(StorageError, match="another program"):
        serve()
    assert modes(database) == {0o644}


def test_sqlite_before_3_35_is_refused_at_the_start(serve, tmp_path, monkeypatch):
    database = tmp_path / "new.sqlite"
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(StorageError, match=r"SQLite 3\.34\.1, and Barbu needs 3\.35"):
        serve(database)
    assert not database.exists()


def test_sqlite_is_told_to_flush_the_drive_on_macos(client):
    with client.app.state.services.database.reading() as db:
        assert db.scalar(text("PRAGMA fullfsync")) == 1
