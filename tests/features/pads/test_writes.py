"""Writes that are repeated, come out of turn, or meet a damaged or restored pad."""

import json
from contextlib import closing

import pytest
from sqlalchemy import text

from barbu.server.database.opening import open_database
from barbu.service.tokens import mark
from support.api import listed_pads, next_of
from support.pads import DUJARDIN, Pad

MISDEAL = {"name": "Misdeal", "points": [0, -20, 0, 0]}


def overwrite(location, pad, **columns):
    changes = ", ".join(f'"{name}" = :{name}' for name in columns)
    with closing(open_database(str(location))) as database, database.writing() as db:
        query = text(f"UPDATE pads SET {changes} WHERE id = :id")
        db.execute(query, columns | {"id": pad.path.rpartition("/")[2]})


def kinds(state):
    return [row["kind"] for row in state["deals"]]


def test_a_repeated_write_counts_once_whatever_has_happened_since(serve, either_database):
    pad = Pad(serve(either_database))
    assert pad.put(0, rev=0, edit="first").json()["rev"] == 1
    pad.undo(0)
    again = pad.put(0, rev=0, edit="first")
    assert (again.status_code, again.json()["rev"], again.json()["deals"]) == (200, 2, [])

    for place in range(2):
        pad.call("PUT", f"/deals/{place}", MISDEAL)
    for _ in range(2):
        assert kinds(pad.call("DELETE", "/deals/0?rev=4&edit=second").json()) == ["free"]


def test_a_write_without_a_rev_may_add_and_nothing_more(client):
    pad = Pad(client)
    pad.put(1)
    pad.put(0)
    before = pad.call("PUT", "/deals/2", MISDEAL).json()
    assert kinds(before) == ["deal", "deal", "free"]
    for reply in (
        pad.put(0, counts={"no_tricks.trick": [8, 0, 0, 0]}),
        pad.put(0, counts={"no_tricks.trick": [8, 0, 0, 0]}, rev=None, edit="new"),
        pad.put(2),
        pad.call("PUT", "/deals/2", MISDEAL),  # it may be a second penalty
        pad.call("DELETE", "/deals/0"),
        pad.call("DELETE", "/deals/2?edit=new"),
    ):
        assert (reply.status_code, reply.json()["code"]) == (409, "pad.row_needs_rev")
        assert "send its “rev” (now 3)" in reply.json()["detail"]
    assert pad.state() == before


def test_a_write_without_a_rev_is_harmless_when_it_is_repeated(client):
    pad = Pad(client)
    for n, row in enumerate([DUJARDIN[0], MISDEAL | {"id": "mine"}, MISDEAL | {"edit": "once"}]):
        first, again = (pad.call("PUT", f"/deals/{n}", row).json() for _ in range(2))
        assert again["deals"] == first["deals"]


def test_a_refused_write_may_be_made_again_under_its_id(client):
    pad = Pad(client)
    assert pad.put(0, rev=5, edit="mine").status_code == 409
    assert kinds(pad.put(0, rev=0, edit="mine").json()) == ["deal"]
    assert pad.put(0, edit="not an id").status_code == 422


def test_free_rows_that_read_alike_keep_their_own_ids(client):
    pad = Pad(client)
    pad.call("PUT", "/deals/0", MISDEAL)
    first, second = pad.call("PUT", "/deals/1", MISDEAL | {"id": "mine"}).json()["deals"]
    assert first["id"] != second["id"] == "mine"
    assert pad.call("PUT", "/deals/2", MISDEAL | {"id": "mine"}).status_code == 422
    pad.undo(0)
    (row,) = pad.call("PUT", "/deals/0", MISDEAL | {"name": "Revoke", "rev": pad.rev}).json()[
        "deals"
    ]
    assert (row["id"], row["name"]) == ("mine", "Revoke")


def test_free_rows_stored_without_ids_get_ones_that_last(client, database):
    pad = Pad(client)
    overwrite(database, pad, rows=json.dumps([MISDEAL] * 2))
    ids = [row["id"] for row in pad.state()["deals"]]
    assert len(set(ids)) == 2
    assert [row["id"] for row in pad.undo(0).json()["deals"]] == ids[1:]


def test_a_deal_may_skip_others_but_not_past_the_end_and_a_free_row_may_not(client):
    pad = Pad(client)
    pad.put(0)
    assert pad.put(3, declarer=1).json()["code"] == "entry.wrong_declarer"
    assert kinds(pad.put(3).json()) == ["deal", "gap", "gap", "deal"]
    for place, entry in ((10**9, DUJARDIN[7]), (8, DUJARDIN[7]), (6, MISDEAL)):
        assert pad.call("PUT", f"/deals/{place}", entry).status_code == 422


@pytest.mark.parametrize(
    "columns",
    [
        {"rows": "[{"},
        {"rows": '[{"contract": "no_tricks"}]'},
        {"rows": '[{"name": "Misdeal", "points": [1]}]'},
        {"rules": '"dujardin"'},
        {"players": "[1, 2, 3, 4]"},
        {"player_ids": "[0, 0, 1, 2]"},
        {"seatings": '[{"order": [0, 1], "until": 1}]'},
    ],
    ids=str,
)
def test_a_damaged_pad_is_named_and_harms_no_other(client, database, columns, caplog):
    client.get("/api/player")
    damaged, sound = Pad(client), Pad(client)
    damaged.call("PATCH", body={"is_ended": True})
    overwrite(database, damaged, **columns, summary="[")
    for reply in (damaged.call("GET"), damaged.put(0), damaged.call("GET", "/csv")):
        assert reply.json()["code"] == "storage.damaged_game"
    assert mark(damaged.path.rpartition("/")[2]) in caplog.text
    listed = listed_pads(client)
    assert sorted(each.get("is_damaged", False) for each in listed) == [False, True]
    assert sound.call("GET", "/statistics").status_code == 200


def test_followers_go_back_with_a_database_that_is_restored(client, database):
    pad = Pad(client)
    pad.put(0)
    with client.websocket_connect(f"{pad.path}/live") as socket:
        assert next_of(socket, "pad")["pad"]["rev"] == 1
        overwrite(database, pad, rev=0, rows="[]")
        assert next_of(socket, "pad")["pad"]["deals"] == []
