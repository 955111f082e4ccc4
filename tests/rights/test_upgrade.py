"""Who is who in a database of release 0.1.0, where that is odd or damaged."""

import sqlite3
from contextlib import closing

import pytest

from barbu.features.players.sql.older_tokens import AT_ONCE
from barbu.service.tokens import derived, fingerprint
from support.browsers import Browser
from support.clubs import bearing, done, refused
from support.released import SERVER, write_database
from support.store import sql

COOKIES, TABLES, CLUB = SERVER["cookies"], SERVER["tables"], SERVER["club"]
CLUB_PATH = f"/api/clubs/{CLUB['id']}"
OF_PEOPLE = """tables seats pads pens clubs members credentials players entries house_rules mistakes
    review_turns subscriptions turn_notices"""


@pytest.fixture
def old(tmp_path):
    """The released database, with no check of its keys, as in the `sqlite3` program."""
    with closing(
        sqlite3.connect(write_database(tmp_path / "old.sqlite"), isolation_level=None)
    ) as db:
        yield db


@pytest.fixture
def upgrade(serve, tmp_path, old):
    return lambda: serve(tmp_path / "old.sqlite", keep_days=0)


def opens(client, name, number=0):
    table = TABLES[name]
    return client.get(f"/api/tables/{table['id']}", headers=bearing(table["tokens"][number]))


def writes(client, name, number=0):
    pad = SERVER["pads"][name]
    return client.get(f"/api/pads/{pad['id']}/pens", headers=bearing(pad["tokens"][number]))


def test_the_next_cut_off_ends_the_players_old_tokens_and_their_clubs_old_links(upgrade):
    client = upgrade()
    anna = Browser(client, COOKIES["anna"])
    done(anna.cut_off(next(each["id"] for each in anna.devices() if not each["is_this"])))
    assert [opens(client, "waiting", n).status_code for n in (0, 1)] == [403, 200]
    assert [writes(client, "corrected", n).status_code for n in (0, 1)] == [403, 200]
    for link in (CLUB["invitation"], CLUB["personal_link"]):
        joined = client.post(f"{CLUB_PATH}/members", json={"name": "Max", "invitation": link})
        assert refused(joined) == (403, "club.wrong_invitation")
    [token] = anna.tokens(TABLES["waiting"]["id"])
    assert done(client.get(f"/api/tables/{TABLES['waiting']['id']}", headers=bearing(token)))


def test_games_that_were_off_the_list_come_back_and_go_with_their_player(old, upgrade, tmp_path):
    anna, pad = COOKIES["anna"], SERVER["pads"]["corrected"]["id"]
    for table in ("seats", "pens"):
        old.execute(
            f"UPDATE {table} SET device_hash = NULL WHERE device_hash = ?", [fingerprint(anna)]
        )
    for ticket in map(str, range(2 * AT_ONCE)):  # more than one write claims
        pen = [pad, fingerprint(derived(anna, ticket)), ticket]
        old.execute("INSERT INTO pens VALUES (?, ?, NULL, ?, 0)", pen)
    client = upgrade()
    assert opens(client, "passed_round", 1).is_success, "before its cookie has come"
    # That token has an entry of its own by now, as its player has.
    nameless = f"(SELECT player FROM sittings WHERE table_id = '{TABLES['solo']['id']}')"
    entry = f"INSERT INTO entries VALUES ('{SERVER['challenge']}', {nameless}, 'gone')"
    sql(tmp_path / "old.sqlite", entry)

    browser = Browser(client, anna)
    assert browser.ids() == []
    done(browser.request("PUT", f"/api/player/tables/{TABLES['passed_round']['id']}"))
    done(browser.request("PUT", f"/api/player/pads/{pad}"))
    assert set(browser.ids()) == {TABLES["passed_round"]["id"], pad}
    assert opens(client, "passed_round", 1).is_success
    done(browser.request("DELETE", "/api/player"))
    assert {opens(client, name).status_code for name in ("solo", "passed_round")} == {404}
    assert done(writes(client, "corrected", 1))["others"] == 0


def test_a_token_that_two_players_had_listed_still_opens_both_tables(old, upgrade):
    listed = [fingerprint(COOKIES["guest"]), TABLES["rematch"]["id"]]
    old.execute("UPDATE seats SET device_hash = ? WHERE table_id = ? AND seat = 0", listed)
    client = upgrade()
    assert [done(opens(client, name))["seat"] for name in ("finished", "rematch")] == [0, 0]


@pytest.mark.parametrize("junk", ["''", "x'ff00'", "'[[], {}]'"])
def test_junk_in_any_column_does_not_stop_the_upgrade(old, upgrade, junk):
    for table in OF_PEOPLE.split():
        rows = [rowid for (rowid,) in old.execute(f"SELECT rowid FROM {table} ORDER BY 1 DESC")]
        spoilt = rows[: (len(rows) + 1) // 2]
        for n, (_, column, *_) in enumerate(old.execute(f"PRAGMA table_info({table})").fetchall()):
            row = spoilt[n % len(spoilt)] if spoilt else 0
            old.execute(f"UPDATE OR IGNORE {table} SET {column} = {junk} WHERE rowid = {row}")
    client = upgrade()
    assert done(opens(client, "solo"))["seat"] == 0
    assert TABLES["solo"]["id"] in Browser(client, COOKIES["anna"]).ids(finished=True)


def test_damaged_guests_and_rows_deleted_by_hand_do_not_stop_the_upgrade(old, upgrade):
    guest = '{"id": 1, "token_hash": %s, "device_hash": %s, "ticket": null}'
    guests = [
        guest % ("null", '"a"'),
        guest % ('"a\\u0000"', '"\\ud800"'),
        guest % ("[]", "7"),
        "7",
    ]
    for name, each in zip(("held", "latecomer", "phones", "waiting"), guests, strict=True):
        room = [f'{{"guests": [{each}], "chat": [{{"seat": 0, "name": "A"}}]}}', TABLES[name]["id"]]
        old.execute("UPDATE tables SET company = ? WHERE id = ?", room)
    old.execute("DELETE FROM tables WHERE id = ?", [TABLES["slow"]["id"]])
    old.execute("DELETE FROM pads WHERE id = ?", [SERVER["pads"]["club"]["id"]])
    old.executescript("DELETE FROM clubs; DELETE FROM contests")
    client = upgrade()
    assert [opens(client, name).status_code for name in ("solo", "held")] == [200, 410]
    assert writes(client, "corrected").is_success
