"""What revision 0006 added to the database still opens."""

import sqlite3
from contextlib import closing
from pathlib import Path

from barbu.server.database.backup import restore
from support.api import eventually, listed_pads, listed_tables
from support.pads import DUJARDIN

FIXTURE = Path(__file__).parents[1] / "fixtures/databases/database-0006.sql"


def test_a_database_of_revision_0006_still_opens(serve, either_database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as old:
        old.executescript(FIXTURE.read_text(encoding="utf-8"))
    restore(tmp_path / "old.sqlite", either_database)
    client = serve(either_database, keep_days=0)
    client.cookies.set("barbu_device", "keeper")
    (pad,), (table,) = listed_pads(client), listed_tables(client)

    path, headers = f"/api/pads/{pad['id']}", {"Authorization": f"Bearer {pad['token']}"}
    state = client.put(
        f"{path}/deals/0", json=DUJARDIN[0] | {"edit": "first"}, headers=headers
    ).json()
    assert (state["totals"], state["player_ids"]) == ([-75, -25, -10, -30], [1, 0, 2, 3])
    assert (state["rev"], state["deals"][3]["id"]) == (4, "own")
    assert client.get(f"{path}/pens", headers=headers).json() == {"others": 1, "is_keeper": True}

    copies = client.get("/api/device/house-rules").json()
    assert [copy["draft"] for copy in copies] == [None, '{"name":"Győző"}']
    company = f"/api/tables/{table['id']}/company"
    eventually(lambda: client.get(company).json()["take_back"] is None)
    said, lapsed = client.get(company).json()["chat"]
    assert (said["text"], lapsed["kind"]) == ("Szia", "lapsed")
