"""Work is charged before it is done, by its size, and so is what is stored."""

import json
from functools import cache

import pytest

from barbu.features.pads.sizes import pad_bytes
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.sizes import table_bytes
from barbu.features.tables.sql import rows, tables
from barbu.rules.loading import load_rules
from support.api import Seat, finish, friends
from support.browsers import GREEDY, NEIGHBOUR, Browser
from support.pads import DUJARDIN, NAMES, Pad, entry_of
from support.store import contents, sql
from worst_cases import as_sent_by_a_device, nested_salads, played

NEW_TABLE = {"rules": "hungarian", "seats": ["me", "open", "open", "open"]}


@cache
def game():
    return played("hungarian", 4)


def copy(browser, origin, content=None):
    path = f"/api/player/finished-tables/local{origin}"
    return browser.request(
        "PUT", path, content=content or json.dumps(as_sent_by_a_device(game().to_record()))
    )


def upload(browser, _):
    return browser.post("/api/reviews", content=json.dumps(game().to_record()))


def open_table(browser, _):
    return browser.post("/api/tables", json=NEW_TABLE)


def open_pad(browser, _):
    return browser.post("/api/pads", json={"rules": "classic", "players": NAMES[:4]})


def keep_house_rules(browser, key):
    body = {"draft": "x" * 90_000, "changed_at": 1}
    return browser.request("PUT", f"/api/device/house-rules/h{key}", json=body)


def found_club(browser, _):
    return browser.post("/api/clubs", json={"name": "Club", "organiser": "Zoé"})


@pytest.mark.parametrize("send", [copy, upload])
def test_a_game_that_is_refused_is_not_read(serve, monkeypatch, send):
    browser = Browser(serve(limits={"new_games_per_hour": 1}), address=GREEDY)
    assert send(browser, 1).is_success
    for module in ("players.imports", "reviews.use_cases"):
        monkeypatch.setattr(f"barbu.features.{module}.parse_record", None)
    assert send(browser, 2).status_code == 429


def test_a_body_is_charged_by_its_size_before_it_is_read(client):
    browser, padded = Browser(client, address=GREEDY), b" " * 1_400_000
    assert browser.post("/api/reviews", content=padded).status_code == 422
    for content in (padded, iter([padded])):  # with its length, and without
        assert browser.post("/api/reviews", content=content).json()["code"] == "limit.requests"
    assert browser.get("/api/health").is_success


def test_the_largest_request_can_be_paid_for_and_leaves_room_for_the_next(client):
    browser = Browser(client, address=GREEDY)
    record = json.dumps(as_sent_by_a_device(game().to_record())).ljust(2_000_000)
    assert browser.get(f"/api/tables/{copy(browser, 1, record).json()['id']}").is_success


def test_a_pad_is_charged_by_its_counts(client):
    rules = nested_salads(20, play=["c19"])
    pad = Pad(client, rules)
    assert pad.call("PUT", "/deals/0", entry_of(played(rules, 4).deal)).is_success
    meters, spent = client.app.state.services.meters, []
    meters.spend = lambda address, budget, amount=1: spent.append(amount)
    pad.state()
    assert spent == [1, 2]  # the request, and its 1,280 counts


def test_an_export_is_charged_by_what_the_player_has(client, database):
    browser = Browser(client, address=GREEDY)
    copy(browser, 1)
    assert {browser.get("/api/player/export").status_code for _ in range(3)} == {200}
    sql(database, "UPDATE tables SET size = 50000000")
    assert [browser.get("/api/player/export").status_code for _ in range(2)] == [200, 429]


@pytest.mark.parametrize(
    "store", [copy, upload, open_table, open_pad, keep_house_rules, found_club]
)
def test_an_address_stores_only_so_many_bytes_a_day(serve, clock, store):
    client = serve(limits={"megabytes_per_day": 1, "requests_per_second": 1000})
    greedy, neighbour = Browser(client, address=GREEDY), Browser(client, address=NEIGHBOUR)
    refused = next(reply for n in range(25) if not (reply := store(greedy, n)).is_success)
    assert (refused.status_code, refused.json()["code"]) == (429, "limit.bytes")
    assert store(neighbour, "next").is_success
    clock.skip(int(refused.headers["Retry-After"]))
    assert store(greedy, "later").is_success


def test_what_is_refused_takes_nothing_of_the_allowance(serve):
    client = serve(limits={"megabytes_per_day": 1, "new_games_per_hour": 1})
    browser = Browser(client, address=GREEDY)
    assert {copy(browser, n, b"[]".ljust(100_000)).status_code for n in range(4)} == {422}
    assert copy(browser, "sound").is_success


def test_a_player_stores_only_so_many_bytes_and_games_under_way_go_on(serve, either_database):
    client = serve(either_database, limits={"megabytes_per_player": 1})
    browser = Browser(client, address=GREEDY)
    seat, pad = Seat(browser), Pad(browser)
    refused = next(reply for _ in range(9) if not (reply := open_table(browser, 0)).is_success)
    assert (refused.status_code, refused.json()["code"]) == (429, "limit.player_bytes")
    state = seat.wait()
    assert seat.move(state["seq"], state["legal_moves"][0]).is_success
    assert pad.put(0).is_success
    assert open_table(Browser(client, address=GREEDY), 0).is_success
    browser.request("DELETE", f"/api/device/tables/{browser.ids()[2]}")
    assert open_table(browser, 0).is_success


def test_the_estimates_cover_what_is_stored(client, database):
    def stored(*names):
        return sum(len(str(list(row.values()))) for n in names for row in contents(database)[n])

    rules = {"extends": "dujardin", "play": ["no_tricks", "domino"]}
    finish(friends(client, 2, rules))
    assert 1 < table_bytes(load_rules(rules), 4) / stored("tables", "seats", "events") < 3
    pad = Pad(client)
    for number in range(len(DUJARDIN)):
        pad.put(number)
    assert 1 < pad_bytes(load_rules("dujardin"), 4) / stored("pads", "pens") < 3


@pytest.fixture
def small_packs(monkeypatch):
    monkeypatch.setattr(rows, "EVENTS_IN_A_PACK", 256)


def test_a_copy_is_stored_in_a_few_rows_and_read_back_from_any_move(
    serve, either_database, small_packs
):
    client = serve(either_database)
    table_id, deals = copy(Browser(client), 1).json()["id"], game().finished_deals
    assert sql(either_database, "SELECT count(*) FROM events")[0][0] < 10
    log = log_of(deals, len(deals[-1].history), [0])
    with client.app.state.services.database.reading() as db:
        for after, last in [(-1, len(log) - 1), (-1, 0), (0, 1), (3, 9), (255, 257), (256, 700)]:
            found = tables.events_between(db, table_id, after, last)
            assert _plain(found) == _plain(log[after + 1 : last + 1])


def _plain(log):
    return json.loads(json.dumps(log, default=lambda e: [getattr(e, n) for n in e.__slots__]))


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM events WHERE seq = 255",
        "DELETE FROM events WHERE seq = 511",
        "UPDATE events SET pack = NULL WHERE seq = 511",
        "UPDATE events SET pack = 'text' WHERE seq = 511",
        "UPDATE events SET pack = substr(pack, 1, length(pack) - 1) WHERE seq = 511",
        "UPDATE events SET kind = 'moves', data = '[]' WHERE seq = 511",
        "UPDATE events SET kind = 'moves', data = '[7]' WHERE seq = 511",
    ],
)
def test_a_damaged_run_of_moves_is_named_as_damage(client, database, damage, small_packs):
    table_id = copy(Browser(client), 1).json()["id"]
    sql(database, damage)
    assert client.get(f"/api/tables/{table_id}").json()["code"] == "storage.damaged_game"
