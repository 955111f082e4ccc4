"""Being told why a seat has gone, being sent away, and requests for seats on the home page."""

from functools import partial

import pytest

from support.api import ONE_DEAL, SHORT, Seat, finish, next_of, play_until
from support.browsers import Browser
from support.clubs import Club, bearing, done, refused, seat_at

SENT_AWAY = 403, "parting.sent_away"


@pytest.fixture
def browser(client):
    return partial(Browser, client)


def trio(browser, rules=SHORT, **more):
    zoe = Seat(browser(), rules, ["me", "open", "open"], **more)
    return [zoe, zoe.friend("Léa", browser()), zoe.friend("Béla", browser())]


def parting(person):
    return done(person.client.get(f"/api/player/tables/{person.id}"))["parting"]


def send_away(host, name):
    room = host.company()
    who = next(each["who"] for each in room["players"] + room["guests"] if each["name"] == name)
    return host.call("DELETE", f"/people/{who}")


def requests(person):
    listed = done(person.client.get("/api/player/seat-requests"))
    return [(each["role"], each["guest"]) for each in listed]


def told(person, happening):
    """Gives the words with which the person's socket is closed."""
    with person.socket() as socket:
        next_of(socket, "state")
        done(happening())
        return next_of(socket, "error")["detail"]


def test_each_way_of_losing_a_seat_is_told_for_what_it_is(browser):
    zoe, lea, bela = trio(browser, wait_for_host=True)
    free = partial(zoe.call, "PUT", "/seats", seating=2, seats=[0, "open", 2])
    assert (told(lea, free), parting(lea)) == ("the host has freed your seat", "freed")
    lea = zoe.friend("Léa", lea.client)
    assert parting(lea) is None
    assert "given up" in told(lea, partial(lea.call, "DELETE", "/seats/mine"))
    assert parting(lea) == "left"
    move = partial(bela.through(browser()).call, "POST", "/seats/mine/move")
    assert ("has moved" in told(bela, move), parting(bela)) == (True, "moved")
    assert "has been deleted" in told(zoe, partial(zoe.client.request, "DELETE", "/api/player"))


def test_a_player_who_is_sent_away_is_replaced_by_a_bot_and_cannot_come_back(browser):
    zoe, lea, bela = trio(browser)
    play_until([zoe, lea, bela], lambda person, state: person is lea)
    assert refused(send_away(bela, "Léa")) == (403, "table.host_only")
    assert refused(send_away(zoe, "Zoé")) == (409, "person.is_you")
    assert refused(zoe.call("DELETE", "/people/nobody")) == (404, "person.unknown")
    assert "sent you away" in told(lea, partial(send_away, zoe, "Léa"))

    room, phone = zoe.company(), lea.client
    assert (room["players"][1]["bot"], room["chat"][-1]["kind"]) == ("strong", "sent_away")
    assert (parting(lea), phone.ids()) == ("sent_away", [])
    assert refused(lea.call("POST", "/seats/mine/return")) == (403, "table.not_your_seat")
    assert refused(phone.get(lea.path)) == SENT_AWAY
    for body in ({}, {"name": "Not Léa"}):
        assert refused(phone.post(f"{lea.path}/guests", json=body)) == SENT_AWAY
    assert refused(bela.through(phone).call("POST", "/seats/mine/move")) == SENT_AWAY
    assert phone.request("PUT", f"/api/player/tables/{lea.id}").status_code == 404

    finish([zoe, bela])
    assert refused(send_away(zoe, "Béla")) == (409, "person.game_over")
    rematch = done(zoe.call("POST", "/rematch"))["id"]
    assert refused(phone.post(f"/api/tables/{rematch}/seats", json={"name": "Léa"})) == SENT_AWAY


def test_before_the_start_a_seat_opens_and_a_watcher_can_be_sent_away_too(browser):
    zoe, lea, bela = trio(browser, wait_for_host=True)
    eve = zoe.through(browser()).guest(name="Eve")
    done(bela.call("POST", "/chat", text="Something rude"))
    done(bela.call("DELETE", "/seats/mine"))
    done(zoe.call("DELETE", f"/people/{zoe.company()['chat'][-1]['who']}"))
    assert "sent you away" in told(eve, partial(send_away, zoe, "Eve"))
    done(send_away(zoe, "Léa"))
    room = zoe.company()
    assert ([each["name"] for each in room["players"]], room["guests"]) == (["Zoé", "", ""], [])
    for each in (lea, bela, eve):
        assert refused(each.client.post(f"{zoe.path}/seats", json={"name": "Max"})) == SENT_AWAY
    assert zoe.friend("Max", browser()).number == 1


def test_sending_away_ends_a_take_back_that_waits_for_that_player(browser):
    zoe, lea, bela = people = trio(browser, ONE_DEAL)
    play_until(people, lambda person, state: person is zoe and len(state["legal_moves"]) > 1)
    state = zoe.state()
    choice = done(zoe.move(state["seq"], state["legal_moves"][0]))["last_choice"]
    with lea.socket() as socket:
        next_of(socket, "state")
        done(send_away(zoe, "Béla"))
        done(zoe.call("POST", "/take-back", seq=choice))
        assert zoe.company()["take_back"]["awaited"] == [1]
        done(send_away(zoe, "Léa"))
    assert (zoe.state()["hand"], parting(bela)) == (state["hand"], "sent_away")


def test_a_host_cannot_send_a_rival_out_of_a_game_that_counts_at_a_club(browser):
    club = Club(browser(), 1)
    opened = done(club.call("POST", "/tables", rules=ONE_DEAL, players=3))
    host = seat_at(club.client, opened["id"], 0, opened["token"])
    host.friend("Léa", browser())
    done(host.call("POST", "/start", bots="casual"))
    assert refused(send_away(host, "Léa")) == (409, "person.at_club")


def test_a_request_for_a_seat_is_on_the_home_pages_and_is_answered_from_there(
    serve, either_database
):
    browser = partial(Browser, serve(either_database))
    zoe, lea, bela = trio(browser)
    stranger, tablet = (zoe.through(browser()).guest() for _ in range(2))
    assert requests(zoe) == []
    done(tablet.call("PUT", "/guests/mine/request", seat=1))
    assert [requests(each) for each in (tablet, zoe, lea, bela, stranger)] == [
        [("asks", 2)],
        [("answers", 2)],
        [("holds", 2)],
        [("answers", 2)],  # since the host is not at the table
        [],
    ]
    with zoe.socket() as socket:
        next_of(socket, "state")
        assert requests(bela) == []
        done(zoe.call("PUT", "/guests/2/seat", seat=None))
    (ended,) = done(tablet.client.get("/api/player/seat-requests"))
    assert (ended["company"]["guests"][1]["outcome"], requests(zoe)) == ("refused", [])

    done(tablet.call("PUT", "/guests/mine/request", seat=1))
    (asked,) = done(zoe.client.get("/api/player/seat-requests"))
    path, headers = f"/api/tables/{asked['table_id']}/guests/2/seat", bearing(asked["token"])
    done(zoe.client.request("PUT", path, json={"seat": 1}, headers=headers))
    assert [requests(each) for each in (tablet, zoe, lea)] == [[]] * 3
    assert (tablet.client.ids(), lea.client.ids(), parting(lea)) == ([zoe.id], [], "moved")
