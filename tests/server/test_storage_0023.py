"""Revision 0023 packs logs, reviews, records, contests and drills."""

import sqlite3
from contextlib import closing
from pathlib import Path

from barbu.coach.drills.puzzle import key_of
from barbu.coach.verdicts import DealReview
from barbu.features.drills import sql as drills
from barbu.features.reviews.sql import find_results
from barbu.server.database.backup import restore
from support.clubs import done
from support.store import sql

FIXTURES = Path(__file__).parents[1] / "fixtures"
TABLE, RECORD, CHALLENGE = "73yj59tbju3w7z", "b7g5k9c4cn6vzg", "a92709c83dc6e79a"


def test_a_database_of_revision_0023_still_opens(serve, either_database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript((FIXTURES / "databases/database-0023.sql").read_text(encoding="utf-8"))
    restore(tmp_path / "old.sqlite", either_database)
    client = serve(either_database, keep_days=0)
    state = done(client.get(f"/api/tables/{TABLE}"))
    assert (state["seq"], state["totals"]) == (74, [80, -10, 280, -30])
    uploaded = done(client.get(f"/api/reviews/{RECORD}?wait=false"))
    assert sum(deal["score"] for deal in uploaded["deals"]) == 80
    assert "Zoé" in str(done(client.get(f"/api/contests/{CHALLENGE}")))
    keys = [key for (key,) in sql(either_database, "SELECT id FROM reviews")]
    [(player, key)] = sql(either_database, "SELECT player, key FROM mistakes")
    with client.app.state.services.database.reading() as db:
        assert {each["par"] for each in find_results(db, keys, DealReview).values()} == {0.5, 2.43}
        assert key_of(drills.find(db, player, key)) == key
