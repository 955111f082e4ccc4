"""A device sends a finished table as its room and log, and the server trusts none of it."""

import json

import pytest

from support.browsers import Browser
from support.clubs import done, refused
from support.device.device_tab import Tab
from support.device.memory_rows import MemoryRows
from support.released import PHONE, SERVER, write_database
from support.store import as_text, contents

pytestmark = pytest.mark.anyio

ORIGIN = PHONE["finished_table"]


@pytest.fixture
async def tab():
    tab = Tab(MemoryRows(PHONE["rows"]))
    yield tab
    tab.device.app.close()


@pytest.fixture
async def table(tab):
    return await tab.call("copy_table", table_id=ORIGIN) | {"played_at": 1000}


def send(browser, table):
    return browser.request("PUT", f"/api/player/finished-tables/{ORIGIN}", json=table)


async def test_the_copy_has_the_same_deals_players_and_aids(client, tab, table):
    phone = Browser(client)
    path = f"/api/tables/{done(send(phone, table))['id']}"
    record = json.loads(await tab.call("read_record", table_id=ORIGIN))
    players = (await tab.call("read_table", table_id=ORIGIN))["players"]
    assert phone.get(f"{path}/record").json() == record
    assert phone.get(path).json()["players"] == players
    (exported,) = phone.get("/api/player/export").json()["games"]
    assert (exported["has_hints"], exported["origin"]) == (True, ORIGIN)


@pytest.mark.parametrize(("kind", "kept"), [("lesson", "lesson"), ("daily", None)])
async def test_a_game_stays_guided_but_joins_no_contest(client, table, kind, kept):
    phone = Browser(client)
    table["room"]["mode"] = {"kind": kind, "contest": None, "sealed_until": 0, "origin": None}
    done(send(phone, table))
    assert [game["occasion"] for game in phone.games(finished=True)] == [kept]


async def test_nothing_of_the_room_that_gives_a_right_is_stored(client, database, table):
    room = table["room"]
    room |= {"code": "forged", "rematch": "forged", "challenge": "forged", "is_shared": True}
    room |= {"club": {"id": "forged"}, "mode": {"kind": "lesson", "contest": "forged"}}
    room |= {"guests": [{"id": 1, "token_hash": "forged"}], "chat": [{"text": "forged"}]}
    for seat in room["seats"]:
        seat |= dict.fromkeys(("token_hash", "device_hash", "ticket"), "forged")
    done(send(Browser(client), table))
    assert "forged" not in as_text(contents(database))


async def test_a_table_that_is_changed_anywhere_is_refused_with_its_cause(client, table):
    phone, seats = Browser(client), table["room"]["seats"]

    def with_seats(*changed):
        return table | {"room": {"seats": changed}}

    def with_first(**facts):
        return with_seats(seats[0] | facts, *seats[1:])

    first, *later = table["log"]
    for code, sent in (
        ("player.not_finished", table | {"log": table["log"][:-1]}),
        ("record.scores_too_soon", table | {"log": [first | {"moves": []}, *later]}),
        ("field.too_many", with_seats(*seats * 100)),
        ("field.too_long", with_first(name="Z" * 200)),
        ("field.unknown_value.far", with_first(bot="x.py:Bot")),
        ("field.not_flag", with_first(had_hint="yes")),
    ):
        assert refused(send(phone, sent)) == (422, code)
    for wrong in (None, -1, "\0", [[]], [{}], {"a": 1}):
        assert {send(phone, table | {key: wrong}).status_code for key in table} == {422}
    assert phone.games(finished=True) == []


async def test_a_game_that_the_release_has_sent_is_not_doubled(serve, tmp_path, table):
    client = serve(write_database(tmp_path / "old.sqlite"), keep_days=0)
    phone = Browser(client, SERVER["cookies"]["phone"])
    before = phone.games(finished=True)
    (copy,) = (game["id"] for game in before if game["origin"] == ORIGIN)
    assert (done(send(phone, table))["id"], phone.games(finished=True)) == (copy, before)
