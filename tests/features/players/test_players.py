"""One player on several devices: linking, cutting off, recovery, history, export and deleting."""

import asyncio
from functools import partial

import pytest

import barbu
from barbu.features.players.sql import games
from barbu.kernel.loading import BackgroundLoader
from support.api import ONE_DEAL, Seat, finish, next_of, play_until
from support.browsers import Browser
from support.clubs import bearing
from support.pads import Pad
from support.store import as_text, contents
from worst_cases import as_sent_by_a_device

TWO_AND_A_BOT = ["me", "open", "casual"]


@pytest.fixture
def browser(serve, either_database):
    return partial(Browser, serve(either_database))


def code_of(reply):
    return reply.status_code, reply.json()["code"]


def finished_record(names=("Zoé", "Judith", "Hector")):
    game = barbu.Game.new(barbu.load_rules(ONE_DEAL), players=list(names), seed=1)
    while not game.is_over:
        game = game.play(game.legal_moves[0])
    return game.to_record()


def send_table(browser, record=None, bots=(None, "casual", "strong")):
    table = as_sent_by_a_device(record or finished_record(), bots, played_at=1000)
    return browser.request("PUT", "/api/player/finished-tables/localone", json=table)


def test_linking_merges_two_players_and_loses_nothing(browser, monkeypatch):
    monkeypatch.setattr(BackgroundLoader, "status", lambda self: "warming")
    phone, laptop, tablet, lea = (browser() for _ in range(4))
    tablet.link(laptop.code())
    shared = Seat(phone, ONE_DEAL, TWO_AND_A_BOT)
    shared.friend("Léa", lea)
    passed = Seat(laptop, ONE_DEAL, ["me", "me", "casual"], companions=["Béla"])
    pad = Pad(phone)
    pad.call("POST", "/pens", client=laptop)
    daily = laptop.get("/api/daily/dujardin").json()["id"]
    entry = laptop.post(f"/api/contests/{daily}/entries", json={"name": "Zoé"}).json()["id"]
    for each, key, settings in (
        (phone, "a", {"name": "Zoé"}),
        (laptop, "b", {"name": "Z", "felt": "blue"}),
    ):
        each.request("PUT", f"/api/device/house-rules/{key}", json={"draft": "{}", "changed_at": 1})
        each.request("PATCH", "/api/player", json={"settings": settings})
        send_table(each)
    code = phone.code()
    typed = f" {code[:5]} - {code[5:]}".upper()
    assert laptop.post("/api/player/code/check", json={"code": typed}).json()["name"] == "Zoé"
    assert laptop.link(typed).status_code == 204

    for each in (phone, laptop, tablet):
        assert sorted(each.ids()) == sorted([shared.id, passed.id, entry, pad.path.split("/")[-1]])
        assert len(each.ids(finished=True)) == 1
        [token] = each.tokens(shared.id)
        assert each.get(shared.path, headers=bearing(token)).json()["seat"] == 0
        assert len(each.tokens(passed.id)) == 2
        assert each.get(f"/api/contests/{daily}").json()["own"]["table"] == entry
        assert each.get("/api/player").json()["settings"] == {"name": "Zoé", "felt": "blue"}
        assert len(each.get("/api/device/house-rules").json()) == 2
        assert [device["is_this"] for device in each.devices()].count(True) == 1
    assert code_of(browser().link(code)) == (404, "player.unknown_code")


def test_two_seats_of_one_game_in_play_are_not_merged(client):
    phone, laptop = Browser(client), Browser(client)
    host = Seat(phone, ONE_DEAL, TWO_AND_A_BOT)
    people, code = [host, host.friend("Zoé", laptop)], phone.code()
    assert code_of(laptop.link(code)) == (409, "player.same_table")
    finish(people)
    assert laptop.link(code).status_code == 204
    assert laptop.ids(finished=True) == [host.id]


def test_codes_expire_and_guessing_is_limited(serve, clock):
    client = serve(limits={"wrong_codes_per_hour": 2}, address="192.0.2.1")
    phone, laptop = Browser(client), Browser(client)
    code = phone.code()
    clock.skip(601)
    assert code_of(laptop.link(code)) == (404, "player.code_expired")
    assert code_of(laptop.link("123456")) == (422, "player.code_shape")
    assert code_of(laptop.link(phone.cookie)) == (404, "player.unknown_recovery")
    assert code_of(laptop.link(phone.code())) == (429, "limit.wrong_codes")


def test_a_device_that_is_cut_off_keeps_nothing_even_if_it_was_the_first(browser):
    phone, laptop, lea = browser(), browser(), browser()
    host = Seat(phone, ONE_DEAL, TWO_AND_A_BOT)
    finish([host, host.friend("Léa", lea)])
    rematch = host.call("POST", "/rematch").json()["id"]
    guest = Seat(lea, ONE_DEAL, TWO_AND_A_BOT).through(phone)
    token = phone.post(f"{guest.path}/guests", json={"name": "Zoé"}).json()["token"]
    guest.headers = {"Authorization": f"Bearer {token}"}
    unlisted, pad = Seat(phone, ONE_DEAL), Pad(phone)
    phone.request("DELETE", f"/api/device/tables/{unlisted.id}")
    recovery, first = phone.recovery(), phone.devices()[0]["id"]
    assert code_of(phone.cut_off(first)) == (409, "player.last_device")
    laptop.link(recovery)
    spare, stolen = phone.code(), Browser(phone.client, phone.cookie)
    assert code_of(lea.cut_off(first)) == (404, "player.unknown_device")
    with host.socket() as socket:
        next_of(socket, "state")
        assert laptop.cut_off(first).status_code == 204
        assert next_of(socket, "error")["code"] == "table.seat_gone"

    assert [each.call("GET", "").status_code for each in (host, unlisted, guest)] == [403] * 3
    assert pad.put(0).status_code == 403
    assert stolen.ids() == stolen.tokens(host.id) == []
    assert code_of(stolen.post("/api/player/code", json={"device": "x"})) == (401, "player.gone")
    assert [browser().link(each).status_code for each in (recovery, spare)] == [404, 404]
    assert phone.get("/api/player").json()["ended"] == "cut_off"
    assert phone.cookie != stolen.cookie
    (token,) = laptop.tokens(host.id)
    assert laptop.tokens(rematch) == [token] != [host.token]
    pen = laptop.get(pad.path.replace("/api", "/api/player")).json()["token"]
    pad.headers = {"Authorization": f"Bearer {pen}"}
    assert pad.call("GET", "/pens", client=laptop).json()["is_keeper"]


def test_a_recovery_link_lasts_until_it_is_replaced_or_a_device_that_opened_it_is_cut_off(client):
    phone, laptop, tablet = (Browser(client) for _ in range(3))
    replaced, recovery = phone.recovery(), phone.recovery()
    assert code_of(laptop.link(replaced)) == (404, "player.unknown_recovery")
    tablet.link(phone.code())
    phone.cut_off(phone.devices()[1]["id"])
    assert [each.link(recovery).status_code for each in (laptop, Browser(client))] == [204, 204]
    phone.cut_off(phone.devices()[1]["id"])
    assert Browser(client).link(recovery).status_code == 404


def test_a_request_that_a_cut_off_overtakes_is_given_no_token(client, monkeypatch):
    phone, laptop = Browser(client), Browser(client)
    Seat(phone)
    laptop.link(phone.code())
    first, database = phone.devices()[0]["id"], client.app.state.services.database
    read = database.read

    async def overtaken(query, *arguments):
        if query is games.listed:
            await asyncio.to_thread(laptop.cut_off, first)
        return await read(query, *arguments)

    monkeypatch.setattr(database, "read", overtaken)
    assert phone.games() == []


def test_a_move_does_not_look_the_cookie_up(client, monkeypatch):
    seat = Seat(Browser(client))
    state = seat.wait()
    monkeypatch.setattr("barbu.features.players.sql.players.find_device", None)
    assert seat.move(state["seq"], state["legal_moves"][0]).status_code == 200


def test_deleting_leaves_an_anonymous_seat_and_no_name(browser, either_database):
    phone, laptop, lea = browser(), browser(), browser()
    name = {"name": "Quentin"}
    laptop.link(phone.code())
    phone.request("PATCH", "/api/player", json={"settings": name})
    solo = Seat(phone, ONE_DEAL, ["me", "casual", "casual"], **name)
    solo.finish()
    challenge = solo.call("POST", "/challenge", **name).json()["id"]
    hosts = [
        Seat(phone, ONE_DEAL, seats, **name)
        for seats in (TWO_AND_A_BOT,) * 2 + (["me", "open", "open"],)
    ]
    over, in_play, waiting = (host.friend("Léa", lea) for host in hosts)
    finish([hosts[0], over])
    for host in hosts:
        host.call("POST", "/chat", text="Quentin here")
    phone.request("DELETE", f"/api/device/tables/{over.id}")
    watched = Seat(lea, ONE_DEAL, TWO_AND_A_BOT)
    assert phone.post(f"{watched.path}/guests", json=name).is_success
    own_pad, shared_pad = Pad(phone), Pad(phone)
    shared_pad.call("POST", "/pens", client=lea)
    send_table(phone, record=finished_record(["Quentin", "A", "B"]))

    assert laptop.request("DELETE", "/api/player").status_code == 204
    assert "Quentin" not in as_text(contents(either_database))
    assert [each.get("/api/player").json()["ended"] for each in (phone, laptop)] == ["deleted"] * 2
    assert lea.get(f"/api/contests/{challenge}").json()["setter"]["name"] == "?"
    assert over.call("GET", "/record").json()["players"][:2] == ["?", "Léa"]
    assert waiting.company()["players"][0]["is_open"]
    assert in_play.finish()["players"][0]["name"] == "?"
    gone, kept = (solo.path, own_pad.path), shared_pad.path
    assert [lea.get(path).status_code for path in (*gone, kept)] == [404, 404, 200]


def test_games_finished_on_a_device_join_the_history_once_and_are_exported(browser):
    phone, laptop = browser(), browser()
    laptop.link(phone.code())
    record = finished_record()
    assert code_of(send_table(phone, record=record | {"deals": []})) == (422, "player.not_finished")
    assert code_of(send_table(phone, bots=["casual"] * 3)) == (422, "player.seats_differ")
    moves = record["deals"][0]["moves"]
    forged = record | {"deals": [record["deals"][0] | {"moves": moves[::-1]}]}
    assert send_table(phone, record=forged).status_code == 422
    (table_id,) = {send_table(phone).json()["id"] for _ in range(2)}
    pad = Pad(phone)
    pad.put(0)
    copy = pad.call("GET", "/copy").json() | {"is_ended": True}
    for at, players in ((2000, "ABCD"), (3000, "EFGH"), (2500, "IJKL")):
        body = copy | {"played_at": at, "players": list(players)}
        pad_id = phone.request("PUT", "/api/player/finished-pads/localtwo", json=body).json()["id"]

    listed = [(game["id"], game["origin"], game["played_at"]) for game in laptop.games(True)]
    assert listed == [(pad_id, "localtwo", 3000), (table_id, "localone", 1000)]
    assert laptop.get(f"/api/player/pads/{pad_id}").json() == {"token": None}
    assert laptop.get(f"/api/reviews/{table_id}?wait=false").json()["seat"] == 0
    _, copied, table = laptop.get("/api/player/export").json()["games"]
    assert (copied["pad"]["players"], table["record"]) == (list("EFGH"), record)
    laptop.request("DELETE", f"/api/device/tables/{table_id}")
    send_table(phone)
    assert phone.ids(finished=True) == [pad_id]
    laptop.request("DELETE", f"/api/device/pads/{pad_id}")
    assert phone.get(f"/api/pads/{pad_id}").status_code == 404


def test_the_list_comes_in_pages_with_own_turns_first(browser, clock):
    zoe, lea, waiting = browser(), browser(), []
    for seconds in (None, 86_400, 7200):
        host = Seat(zoe, ONE_DEAL, TWO_AND_A_BOT, turn_seconds=seconds)
        play_until([host, host.friend("Léa", lea)], lambda person, state: person.client is zoe)
        waiting.append(host.id)
    clock.skip(1)
    pad = Pad(zoe).path.split("/")[-1]
    assert zoe.ids() == [*waiting[::-1], pad]
    assert not any(game["is_own_turn"] for game in lea.games())
    pages = [zoe.get(f"/api/player/games?finished=false&most=2&skip={n}").json() for n in (0, 2)]
    assert [page["has_more"] for page in pages] == [True, False]
    assert [game["id"] for page in pages for game in page["games"]] == zoe.ids()


def test_a_devices_copy_and_the_export_keep_the_moves_that_a_bot_made(browser):
    phone, record = browser(), finished_record()
    deal = barbu.Game.from_record(record).finished_deals[0]
    marked = [n for n, (seat, _) in enumerate(deal.history) if seat == 0][1:]
    record["deals"][0]["by_bot"] = marked
    copy = send_table(phone, record=record).json()["id"]
    assert phone.get(f"/api/tables/{copy}/aids").json()["used"] == ["finisher"]
    (game,) = phone.get("/api/player/export").json()["games"]
    assert game["record"]["deals"][0]["by_bot"] == marked
