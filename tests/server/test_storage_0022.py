"""Revision 0022 marks the seats of outside bots."""

import sqlite3
from contextlib import closing
from pathlib import Path

from barbu.server.database.backup import restore
from support.clubs import done

FIXTURES = Path(__file__).parents[1] / "fixtures"
TABLE = "36ctkwdfdeh9c4"


def test_a_database_of_revision_0022_still_opens(serve, either_database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript((FIXTURES / "databases/database-0022.sql").read_text(encoding="utf-8"))
    restore(tmp_path / "old.sqlite", either_database)
    client = serve(either_database, keep_days=0)
    assert done(client.get(f"/api/tables/{TABLE}/record"))["players"][:2] == ["Zoé", "Duck (bot)"]
    (cookie,) = (FIXTURES / "joined-v1").iterdir()
    client.cookies.set("barbu_device", cookie.read_text().strip())
    assert done(client.get(f"/api/player/tables/{TABLE}"))["seats"][0]["seat"] == 1
