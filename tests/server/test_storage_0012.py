"""What revisions 0007 to 0012 added to the database still opens."""

import sqlite3
from contextlib import closing
from pathlib import Path

from barbu.server.database.backup import restore
from support.api import finish
from support.browsers import Browser
from support.clubs import seat_at
from support.store import sql

FIXTURE = Path(__file__).parents[1] / "fixtures/databases/database-0012.sql"


def test_a_database_of_revision_0012_still_opens(serve, either_database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as old:
        old.executescript(FIXTURE.read_text(encoding="utf-8"))
    restore(tmp_path / "old.sqlite", either_database)
    client = serve(either_database, keep_days=0)
    phone, laptop = Browser(client, "phone"), Browser(client, "laptop")
    assert laptop.get("/api/player").json()["settings"] == {"name": "Anna"}
    assert (len(laptop.devices()), laptop.ids(True)) == (2, phone.ids(True))
    assert len(laptop.get("/api/mistakes").json()) == 1
    assert sql(either_database, "SELECT service, language FROM subscriptions") == [
        ("push.invalid", "fr")
    ]
    companies = (laptop.get(f"/api/tables/{each}/company").json() for each in laptop.ids())
    assert 24 * 3600 in [company["turn_seconds"] for company in companies]

    (club,) = laptop.get("/api/clubs").json()
    path = f"/api/clubs/{club['id']}"
    best = client.get(f"{path}/standings").json()["standings"][0]
    assert (best["name"], best["games"], best["wins"]) == ("Béla", 1, 1)
    assert client.get(f"{path}/members/{best['member']}").json()["rivals"][0]["ahead"] == 1
    (night,) = client.get(path).json()["nights"]
    done, playing = client.get(f"{path}/nights/{night['id']}").json()["tables"]
    assert client.get(f"/api/tables/{done['id']}").json()["code"] == "night.sealed"

    link, seats = {"name": "Anybody"}, []
    for number, seat in enumerate(playing["seats"]):
        link |= laptop.post(f"{path}/members/{seat['member']}/link").json()
        token = client.post(f"{path}/members", json=link).json()["token"]
        seats.append(seat_at(client, playing["id"], number, token))
    finish(seats)
    assert len(client.get(f"{path}/nights/{night['id']}").json()["ranking"]) == 6
