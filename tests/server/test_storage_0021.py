"""Revision 0021 has devices, sittings and grants, the owner's reports and bars, and codes."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from barbu.server.database.backup import restore
from support.api import eventually
from support.browsers import GREEDY, Browser
from support.clubs import bearing, done, refused

DUMP = Path(__file__).parents[1] / "fixtures/databases/database-0021.sql"
DUMPED_AT = 1_798_845_000
TABLE, CLUB = "dg7u42jbp2ngzz", "vqm7efcm4cqy2n"


@pytest.fixture
def stored(either_database, clock, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript(DUMP.read_text(encoding="utf-8"))
    restore(tmp_path / "old.sqlite", either_database)
    clock.error = DUMPED_AT - time.time()
    return either_database


def test_a_database_of_revision_0021_still_opens(serve, stored):
    client = serve(stored, keep_days=0)
    zoe, laptop, lost, bela = (Browser(client, each) for each in ("zoe", "laptop", "lost", "bela"))
    assert zoe.ids() == laptop.ids() == [TABLE]
    assert lost.ids() == []
    assert done(bela.get(f"/api/player/tables/{TABLE}"))["parting"] == "sent_away"

    host = bearing("Qin-sFZ38t1JVxZaQ0jv_4Pl7U6v1m0JblEwieM5ItY")
    assert done(client.put(f"/api/tables/{TABLE}/code", headers=host)) == {"code": "469885"}
    done(Browser(client).link("ghwJ6z9I4qBkyWnPbTu1h3s_RBj_6xXMzvJsJqRdISo"))
    joining = {"name": "Emma", "invitation": "hzJ7zoPe7LPgoJ3WQzMzWLnIn_5tbCgwlsN4vXyjkVg"}
    done(client.post(f"/api/clubs/{CLUB}/members", json=joining))
    lines = done(client.get(f"/api/clubs/{CLUB}/standings"))["standings"]
    assert [(each["name"], each["rating"]) for each in lines[:2]] == [("Béla", 1047), ("Anna", 964)]

    barred = Browser(client, "zoe", GREEDY)
    assert eventually(lambda: barred.get("/api/rules").status_code == 429)
    assert refused(barred.get("/api/rules"))[1] == "limit.barred"
