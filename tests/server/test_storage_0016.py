"""Revision 0016 keeps the facts about a seat in its row, and moves older rooms' there."""

import sqlite3
from contextlib import closing
from pathlib import Path

from barbu.server.database.backup import restore
from barbu.server.database.opening import migrate
from support.browsers import Browser
from support.store import contents, put_back_as_of, transaction

FIXTURES = Path(__file__).parents[1] / "fixtures"
LISTS = {"portraits", "latecomers", "latecomers_since", "unready", "hinted", "took_back", "holds"}


def loaded(name, file):
    with closing(sqlite3.connect(file)) as db:
        db.executescript((FIXTURES / "databases" / name).read_text(encoding="utf-8"))
    return file


def upgraded(rows, location):
    put_back_as_of("0012", location, rows)
    with transaction(location) as db:
        migrate(db, "0016")
    return contents(location)


def test_a_database_of_revision_0016_still_opens(serve, either_database, tmp_path):
    restore(loaded("database-0016.sql", tmp_path / "old.sqlite"), either_database)
    zoe = Browser(serve(either_database, keep_days=0), "zoe")
    (finished,), (rematch,) = zoe.ids(finished=True), zoe.ids()  # but no practice
    assert zoe.get(f"/api/tables/{finished}/aids").json()["used"] == ["hints", "take_backs"]
    first, second = zoe.get(f"/api/tables/{finished}/record").json()["deals"]
    assert ("by_bot" in first, "by_bot" in second) == (True, False)  # a latecomer came between
    room = zoe.get(f"/api/tables/{rematch}/company").json()
    assert [each["portrait"] for each in room["players"]] == ["QH", None, "JS"]
    assert (room["unready"], [each["name"] for each in room["guests"]]) == ([1, 2], ["Max"])


def test_the_upgrade_gives_each_seat_what_its_rooms_lists_said(either_database, tmp_path):
    old = contents(loaded("database-0012-whole.sql", tmp_path / "old.sqlite"))
    rooms, new = (
        {row["id"]: row["company"] for row in old["tables"]},
        upgraded(old, either_database),
    )
    assert all(any(room[key] for room in rooms.values()) for key in LISTS), "the fixture has each"
    for row in new["tables"]:
        room, now = rooms[row["id"]], row["company"]
        seats = [seat for seat in new["seats"] if seat["table_id"] == row["id"]]
        having = {key: [seat["seat"] for seat in seats if seat[key]] for key in seats[0]}
        assert [seat["portrait"] for seat in seats] == (room["portraits"] or [None] * len(seats))
        assert [seats[n]["first_deal"] for n in having["first_deal"]] == room["latecomers_since"]
        assert [having[key] for key in ("first_deal", "is_unready", "had_hint", "took_back")] == [
            room[key] for key in ("latecomers", "unready", "hinted", "took_back")
        ]
        assert now == {key: room[key] for key in room.keys() - LISTS} | {"pauses": room["holds"]}
        assert row["has_guests"] == bool(room["guests"])
        assert row["is_practice"] == (row["summary"]["occasion"] == "practice")


def test_the_upgrade_leaves_a_damaged_room_as_it_is(either_database, tmp_path):
    old = contents(loaded("database-0012-whole.sql", tmp_path / "old.sqlite"))
    junk = [
        [1],
        "text",
        {"portraits": 7},
        {"portraits": ["\0"], "hinted": [0]},
        {"latecomers": [0], "latecomers_since": [10**30]},
        {"occasion": "practice"},
    ]
    for row, room in zip(old["tables"][: len(junk)], junk, strict=True):
        row["company"] = room
    rooms = {row["id"]: row["company"] for row in upgraded(old, either_database)["tables"]}
    assert [rooms[row["id"]] for row in old["tables"][: len(junk)]] == junk
