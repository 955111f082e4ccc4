"""What revisions 0013 and 0014 added to the database opens, and is filled in for older ones."""

import sqlite3
from contextlib import closing
from pathlib import Path

from barbu.server.database.backup import restore
from support.browsers import Browser
from support.store import sql

FIXTURES = Path(__file__).parents[1] / "fixtures"


def restore_fixture(revision, location, folder):
    with closing(sqlite3.connect(folder / "old.sqlite")) as old:
        old.executescript(
            (FIXTURES / f"databases/database-{revision}.sql").read_text(encoding="utf-8")
        )
    restore(folder / "old.sqlite", location)


def test_runs_of_moves_and_changes_of_chairs_still_open(serve, either_database, tmp_path):
    restore_fixture("0014", either_database, tmp_path)
    phone = Browser(serve(either_database, keep_days=0), "phone")
    (copy,), (pad,) = phone.ids(finished=True), phone.ids()
    assert phone.get(f"/api/tables/{copy}").json()["totals"] == [-360, 370, 180, -190]
    pad = phone.get(f"/api/pads/{pad}").json()
    assert [pad["players"][row["declarer"]] for row in pad["deals"]] == ["Anna", "Béla"]


def test_the_tables_of_an_older_database_are_given_their_size(either_database, tmp_path):
    restore_fixture("0012", either_database, tmp_path)
    query = "SELECT size, (SELECT count(*) FROM events WHERE table_id = id) FROM tables"
    sizes = sql(either_database, query)
    assert sizes
    assert all(110 * events < size < 110 * events + 10_000 for size, events in sizes)
