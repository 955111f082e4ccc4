"""A link, a cut-off or a deletion that overtakes a write, and a deletion that is cut short."""

import asyncio
import threading
from contextlib import closing

import pytest
from sqlalchemy import func, select, text

from barbu.coach.drills.schedule import Schedule
from barbu.features.drills import sql as mistakes
from barbu.features.players.sql import players
from barbu.features.progress import sql as progress
from barbu.server.database.opening import open_database
from barbu.service.people import Actor, newcomer
from rights.people import Circle, device_id, read, second_device, through
from support.api import ONE_DEAL, Seat, eventually, finish
from support.browsers import Browser
from support.clubs import bearing, done, refused
from support.deals import record_with_a_mistake
from support.pads import Pad
from support.store import as_text, contents, overtaken
from worst_cases import as_sent_by_a_device

GONE = 401, "player.gone"
NAME = {"name": "Quentin"}


@pytest.fixture
def slow(serve, either_database):
    """The process whose write is overtaken. Its upkeep does not come round."""
    return serve(either_database, round=600)


@pytest.fixture
def quick(serve, either_database, slow):
    return serve(either_database, round=600)


def delete(client, browser):
    return lambda: done(through(client, browser).request("DELETE", "/api/player"))


def link(client, browser, other):
    code = other.code()
    return lambda: done(through(client, browser).link(code))


def begin_deletion(client, browser):
    """Leaves the database as a kill does that comes right after a deletion's first write."""
    with client.app.state.services.database.writing() as db:
        players.begin_deletion(db, Actor(newcomer(browser.cookie), browser.cookie, 0))


def test_a_draw_seats_its_members_as_they_are_once_it_is_stored(slow, quick):
    club, laptop = Circle(slow, 3), Browser(quick)
    with overtaken(slow, link(quick, club.browsers[1], laptop)):
        table, number = club.seat(done(club.draw()), 1)
    assert read(slow, table, *laptop.tokens(table)).json()["seat"] == number

    lost = device_id(club.browsers[1])
    with overtaken(slow, lambda: done(laptop.cut_off(lost))):
        table, number = club.seat(done(club.draw()), 1)
    assert read(slow, table, club.tokens[1]).status_code == 403
    assert read(slow, table, *laptop.tokens(table)).json()["seat"] == number

    with overtaken(slow, delete(quick, laptop)):
        assert refused(club.draw()) == (422, "club.unknown_member")


def test_what_is_begun_during_a_link_is_on_the_list_of_both_devices(slow, quick):
    laptop = Browser(quick)
    waiting, pad = Seat(Browser(quick), ONE_DEAL, ["me", "open", "open"]), Pad(Browser(quick))
    for begin in (
        lambda phone: Seat(phone).call("GET", ""),
        lambda phone: Pad(phone).call("GET", "/pens"),
        lambda phone: waiting.friend("Léa", phone).call("GET", ""),
        lambda phone: pad.call("POST", "/pens", client=phone),
    ):
        phone, before = Browser(slow), len(laptop.ids())
        with overtaken(slow, link(quick, phone, laptop)):
            done(begin(phone))
        assert (len(laptop.ids()), phone.ids()) == (before + 1, laptop.ids())


def test_nothing_that_is_begun_during_a_deletion_survives_it(slow, quick, either_database):
    waiting, club = Seat(Browser(quick), ONE_DEAL, ["me", "open", "open"]), Circle(quick, 1)
    record = record_with_a_mistake()
    copy = as_sent_by_a_device(record | {"players": ["Quentin", *record["players"][1:]]})
    for method, path, body in (
        ("POST", f"{waiting.path}/seats", NAME),
        ("POST", f"{waiting.path}/guests", NAME),
        ("POST", "/api/tables", {"rules": "dujardin", "seats": ["me", "open", "open"], **NAME}),
        ("PUT", "/api/player/finished-tables/localone", copy),
        ("POST", "/api/pads", {"rules": "dujardin", "players": ["Quentin", "B", "C"]}),
        ("POST", f"{club.path}/members", {"invitation": club.invitation, **NAME}),
        ("PATCH", "/api/player", {"settings": NAME}),
    ):
        phone = Browser(slow)
        with overtaken(slow, delete(quick, phone)):
            assert refused(phone.request(method, path, json=body)) == GONE
    assert "Quentin" not in as_text(contents(either_database))


def test_a_deletion_that_was_killed_has_ended_every_right_and_is_finished_later(
    serve, slow, either_database
):
    phone = Browser(slow)
    solo, host = Seat(phone, **NAME), Seat(phone, ONE_DEAL, ["me", "open", "casual"], **NAME)
    friend = host.friend("Léa", Browser(slow))
    begin_deletion(slow, phone)
    assert {each.call("GET", "").status_code for each in (solo, host)} <= {403, 404}

    restarted = serve(either_database)
    eventually(lambda: "Quentin" not in as_text(contents(either_database)))
    assert friend.through(restarted).finish()["players"][0]["name"] == "?"


@pytest.mark.parametrize("when", ["before", "meanwhile", "half done"])
def test_a_slow_rematch_has_no_seat_for_a_deleted_host(serve, slow, quick, either_database, when):
    phone, seats = Browser(slow), ["me", "open", "casual"]
    host = Seat(phone, ONE_DEAL, seats, **NAME)
    friend = host.friend("Léa", Browser(slow))
    finish([host, friend])
    done(host.call("PATCH", "/company", turn_seconds=24 * 3600))
    if when != "meanwhile":
        delete(quick, phone)() if when == "before" else begin_deletion(slow, phone)
    with overtaken(slow, delete(quick, phone) if when == "meanwhile" else lambda: None):
        friend.path = f"/api/tables/{done(friend.call('POST', '/rematch'))['id']}"
    serve(either_database)
    eventually(lambda: "Quentin" not in as_text(contents(either_database)))
    room = friend.company()
    assert (room["is_slow"], room["players"][0]["is_open"], room["host"]) == (True, True, 1)
    done(friend.call("POST", "/start", bots="casual"))
    assert friend.state()["players"][0]["bot"] == "casual"


def test_a_write_that_names_another_player_outlasts_their_link(slow, quick):
    club, borrower = Circle(slow, 3), Browser(slow)
    pad = done(club.call("POST", "/pads", seats=[{"member": each} for each in club.members]))
    pens, keeper = f"/api/pads/{pad['id']}/pens", club.browsers[0]
    with overtaken(slow, link(quick, keeper, Browser(quick))):
        lent = done(borrower.post(pens, headers=bearing(pad["token"])))["token"]
    with overtaken(slow, link(quick, keeper, Browser(quick))):
        done(keeper.request("DELETE", pens, headers=bearing(lent)))
    assert refused(borrower.get(pens, headers=bearing(lent))) == (403, "pad.not_its_pen")

    seat, laptop = Seat(phone := Browser(slow), ONE_DEAL), Browser(quick)
    seat.finish()
    with overtaken(slow, link(quick, phone, laptop)):
        challenge = done(seat.call("POST", "/challenge", **NAME))["id"]
    assert done(laptop.post(f"/api/contests/{challenge}/entries", json=NAME))["id"] == seat.id


def test_a_review_that_ends_after_its_player_has_gone_keeps_nothing(slow, either_database):
    phone = Browser(slow)
    second_device(phone)
    done(phone.request("DELETE", "/api/player"))
    with slow.app.state.services.database.writing() as db:
        player = newcomer(phone.cookie).player
        mistakes.keep(db, player, {"key": {}}, Schedule.new(0), 10)
        progress.queue(db, player)
    stored = contents(either_database)
    assert stored["mistakes"] == stored["review_turns"] == []


def test_of_two_writes_that_wait_for_each_other_one_is_made_again(postgres):
    holding = {key: threading.Event() for key in (1, 2)}

    def lock_both(db, own, other):
        db.execute(text("SET LOCAL deadlock_timeout = '50ms'"))
        db.execute(select(func.pg_advisory_xact_lock(own)))
        holding[own].set()
        holding[other].wait(30)
        db.execute(select(func.pg_advisory_xact_lock(other)))
        return own

    async def both(database):
        return await asyncio.gather(*(database.write(lock_both, n, 3 - n) for n in holding))

    with closing(open_database(postgres)) as database:
        assert asyncio.run(both(database)) == [1, 2]
