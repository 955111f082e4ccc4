"""A damaged row harms only its own game."""

import json
import sqlite3
from contextlib import closing

import pytest

from barbu.kernel.loading import BackgroundLoader
from barbu.refusals import StorageError
from barbu.server.database.backup import back_up, restore
from barbu.service.sql.packing import pack
from barbu.service.tokens import mark
from support.api import ONE_DEAL, Seat, eventually, finish, friends, listed_tables
from support.store import age, contents, put_back_as_of, sql

WAITING = ["me", "open", "open"]
DAMAGE = [
    "UPDATE tables SET rules = :junk WHERE id = :id",
    "UPDATE tables SET company = :junk WHERE id = :id",
    "UPDATE events SET data = :junk WHERE table_id = :id",
]


def junk_for(location):
    """PostgreSQL holds valid JSON only."""
    shapes = ["null", "[1]", '"classic"', '{"host": 9, "totals": "x", "move": 1}']
    return shapes if "://" in str(location) else [*shapes, "{oops", b"\xff"]


def browser(serve, location, **options):
    client = serve(location, **options)
    client.cookies.set("barbu_device", "a device")
    return client


def listed(client):
    return {game["id"]: game for game in listed_tables(client)}


def test_a_damaged_table_is_named_logged_and_kept(serve, either_database, caplog):
    client = browser(serve, either_database)
    cases = [(change, junk) for change in DAMAGE for junk in junk_for(either_database)]
    cases += [
        ("DELETE FROM events WHERE table_id = :id", None),
        ("UPDATE events SET seq = seq + 100 WHERE table_id = :id", None),
        ("DELETE FROM seats WHERE table_id = :id AND seat > 0", None),
    ]
    damaged = [Seat(client, seats=WAITING) for _ in cases]
    client.cookies.clear()
    for seat in damaged:
        seat.friend("Léa").friend("Béla")
    abandoned = Seat(client, seats=WAITING)
    for seat, (change, junk) in zip(damaged, cases, strict=True):
        sql(either_database, change, id=seat.id, junk=junk)
    age(either_database, 200)

    client = browser(serve, either_database)
    eventually(
        lambda: not sql(either_database, "SELECT 1 FROM tables WHERE id = :id", id=abandoned.id)
    )
    for seat in damaged:
        refused = seat.through(client).call("GET", "")
        assert (refused.status_code, refused.json()["code"]) == (410, "storage.damaged_game")
        assert f"Damaged: table {mark(seat.id)}" in caplog.text
        assert seat.id not in caplog.text
    assert set(listed(client)) == {seat.id for seat in damaged}
    assert client.delete(f"/api/device/tables/{damaged[0].id}").status_code == 204
    assert damaged[0].id not in listed(client)


def test_a_damaged_summary_is_rebuilt_from_the_log(serve, either_database):
    client = browser(serve, either_database)
    seat = Seat(client, seats=WAITING)
    sound = listed(client)[seat.id] | {"played_at": 0}
    for junk in junk_for(either_database):
        sql(either_database, "UPDATE tables SET summary = :junk", junk=junk)
        assert listed(client)[seat.id] | {"played_at": 0} == sound
    sql(either_database, "UPDATE tables SET summary = '1', rules = '1'")
    assert listed(client)[seat.id]["is_damaged"]


def test_an_unreadable_summary_does_not_stop_upkeep(serve, database):
    client = serve()
    recent, abandoned = (Seat(client, seats=WAITING) for _ in range(2))
    pads = [
        client.post("/api/pads", json={"rules": "classic", "players": list("ABCD")}).json()["id"]
        for _ in range(2)
    ]
    age(database, 200)
    recent.call("POST", "/chat", text="still here")
    sql(database, "UPDATE tables SET summary = '{oops' WHERE id = :id", id=recent.id)
    sql(database, "UPDATE pads SET rules = '{oops' WHERE id = :id", id=min(pads))
    serve()
    eventually(lambda: sql(database, "SELECT id FROM pads") == [(min(pads),)])
    assert (recent.call("GET", "").status_code, abandoned.call("GET", "").status_code) == (200, 404)


def stored_as_unfinished(client, location):
    people = friends(client, 3, ONE_DEAL, players=3)
    [(early,)] = sql(location, "SELECT summary FROM tables WHERE id = :id", id=people[0].id)
    finish(people)
    early = early if isinstance(early, str) else json.dumps(early)
    change = "UPDATE tables SET summary = :early, is_over = FALSE WHERE id = :id"
    sql(location, change, early=early, id=people[0].id)
    return people[0].id


def test_upkeep_never_deletes_a_game_whose_log_is_complete(serve, either_database):
    table_id = stored_as_unfinished(serve(either_database), either_database)
    age(either_database, 200)
    serve(either_database)
    eventually(lambda: not sql(either_database, "SELECT 1 FROM tables WHERE NOT is_over"))
    assert sql(either_database, "SELECT id FROM tables") == [(table_id,)]


def test_practice_goes_after_a_day_unless_it_was_finished(serve, database):
    client = serve()
    ordinary, unfinished = (Seat(client, seats=WAITING) for _ in range(2))
    finished = stored_as_unfinished(client, database)
    sql(database, "UPDATE tables SET is_practice = TRUE WHERE id != :id", id=ordinary.id)
    ordinary.friend("practice").call("POST", "/chat", text="practice")
    age(database, 2)
    serve()
    eventually(lambda: unfinished.call("GET", "").status_code == 404)
    assert set(sql(database, "SELECT id FROM tables")) == {(ordinary.id,), (finished,)}


def test_the_upgrade_repairs_finished_games_and_survives_damaged_ones(
    serve, either_database, tmp_path
):
    old = tmp_path / "old.sqlite"
    client = serve(old)
    table_id, damaged = stored_as_unfinished(client, old), Seat(client, seats=WAITING)
    sql(old, f"UPDATE tables SET summary = '[]', company = '[]' WHERE id = '{damaged.id}'")
    put_back_as_of("0005", either_database, contents(old))
    serve(either_database, keep_days=0)
    assert sql(either_database, "SELECT id FROM tables WHERE is_over") == [(table_id,)]


def test_the_daily_deal_goes_on_without_a_damaged_entry(serve, either_database, monkeypatch):
    monkeypatch.setattr(BackgroundLoader, "status", lambda self: "warming")
    client = browser(serve, either_database)
    daily = client.get("/api/daily/dujardin").json()["id"]
    client.post(f"/api/contests/{daily}/entries", json={"name": "Zoé"})
    stranger = serve(either_database)
    for junk in junk_for(either_database):
        change = "UPDATE tables SET is_over = TRUE, summary = :junk, rules = :junk"
        sql(either_database, change, junk=junk)
        assert stranger.get("/api/daily/dujardin").json()["finished"] == 0
        assert client.get("/api/daily/dujardin").status_code == 200

    for junk in junk_for(either_database):
        sql(either_database, "UPDATE contests SET data = :junk, pack = NULL", junk=junk)
        for path in ("/api/daily/dujardin", f"/api/contests/{daily}"):
            assert stranger.get(path).json()["code"] == "storage.damaged_game"
    assert stranger.get("/api/daily/classic").json()["id"].endswith("-classic")


def test_a_damaged_review_is_worked_out_again_and_a_record_is_named(client, database):
    people = friends(client, 3, ONE_DEAL, players=3)
    finish(people)
    record = people[0].call("GET", "/record").json()
    del record["deals"][0]["moves"][1:], record["deals"][0]["scores"]
    path = f"/api/reviews/{client.post('/api/reviews', json=record).json()['id']}"
    eventually(lambda: client.get(path).json()["is_done"], seconds=120)
    sql(database, "UPDATE reviews SET pack = :junk", junk=pack({"decisions": [1]}))
    assert not client.get(f"{path}?wait=false").json()["is_done"]
    eventually(lambda: client.get(path).json()["is_done"])
    assert client.get(f"{path}?wait=false").json()["is_done"]
    sql(database, "UPDATE records SET pack = substr(pack, 1, 99)")
    assert client.get(path).json()["code"] == "storage.damaged_game"


def test_damaged_presence_is_ignored(serve, either_database):
    host, lea = friends(serve(either_database))
    row = "INSERT INTO presence (table_id, process, people, watchers, expires_at)"
    sql(either_database, f"{row} VALUES (:id, 'other', '7', 1, 1e12)", id=host.id)
    assert host.through(serve(either_database)).company()["watchers"] == 0
    assert host.call("PUT", f"/seats/{lea.number}/stand-in").status_code == 204


def zero_a_page(file):
    with closing(sqlite3.connect(file)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'events'")
        [(size,)] = db.execute("PRAGMA page_size")
    with file.open("rb+") as opened:
        opened.seek((page - 1) * size)
        opened.write(bytes(size))


@pytest.mark.parametrize(
    "harm",
    [
        zero_a_page,
        lambda file: file.write_bytes(file.read_bytes()[:10_000]),
        lambda file: sql(file, "DROP TABLE events"),
        lambda file: sql(file, "DELETE FROM tables"),
    ],
    ids=["page", "cut short", "table", "orphans"],
)
def test_a_damaged_database_is_neither_backed_up_nor_restored(seat, database, tmp_path, harm):
    damaged, target = tmp_path / "damaged", tmp_path / "target"
    back_up(str(database), damaged)
    harm(damaged)
    for copy in (lambda: back_up(str(damaged), target), lambda: restore(damaged, str(target))):
        with pytest.raises(StorageError) as refusal:
            copy()
        assert str(refusal.value).startswith(f"{damaged}: this database is damaged")
        assert not target.exists()


def test_one_damaged_game_does_not_cost_the_others_their_backup(
    serve, postgres, database, tmp_path
):
    client = serve()
    damaged, sound = (Seat(client, seats=WAITING) for _ in range(2))
    sql(database, "UPDATE tables SET rules = '{oops' WHERE id = :id", id=damaged.id)
    assert (
        back_up(str(database), tmp_path / "backup") == restore(tmp_path / "backup", postgres) == 2
    )
    restored = serve(postgres)
    assert [restored.get(seat.path).status_code for seat in (damaged, sound)] == [410, 200]
