"""What was removed comes back whole, and only for whoever may still have it."""

from functools import partial

import pytest

from support.api import ONE_DEAL, Seat
from support.browsers import Browser
from support.clubs import Club, done, refused
from support.pads import Pad

TWO_AND_A_BOT = ["me", "open", "casual"]


@pytest.fixture
def browser(serve, either_database):
    return partial(Browser, serve(either_database))


def remove(browser, game):
    done(browser.request("DELETE", game.path.replace("/api", "/api/device")))


def restore(browser, game):
    return browser.request("PUT", game.path.replace("/api", "/api/player"))


def test_games_come_back_as_they_were_listed_on_any_of_the_players_devices(browser, clock):
    phone, laptop, stranger = browser(), browser(), browser()
    laptop.link(phone.code())
    passed_round = Seat(phone, ONE_DEAL, ["casual", "me", "me"], companions=["Léa"])
    over, pad = Seat(phone, ONE_DEAL), Pad(phone)
    over.finish()
    pad.put(0)
    before = phone.games(), phone.games(finished=True)
    clock.skip(3600)
    for game, code in ((over, "seat"), (passed_round, "seat"), (pad, "pen")):
        remove(phone, game)
        assert refused(restore(stranger, game)) == (404, f"home.{code}_gone")
    assert laptop.ids() == laptop.ids(finished=True) == stranger.ids() == []
    for game in (over, passed_round, pad) * 2:
        done(restore(laptop, game))
    assert (phone.games(), phone.games(finished=True)) == before
    assert pad.call("GET", "/pens").json()["is_keeper"]


def test_a_seat_among_friends_is_a_bots_until_the_game_is_restored(browser):
    zoe, lea = browser(), browser()
    host = Seat(zoe, "dujardin", TWO_AND_A_BOT)
    friend = host.friend("Léa", lea)
    remove(zoe, host)
    assert friend.company()["players"][0]["is_held"]
    done(restore(zoe, host))
    assert not friend.company()["players"][0]["is_held"]
    assert zoe.tokens(host.id) == [host.token]


def test_with_only_bots_left_at_a_shared_table_nobody_plays_on_for_the_player(browser):
    zoe = browser()
    host = Seat(zoe, "dujardin", TWO_AND_A_BOT)
    done(host.call("POST", "/start", bots="casual"))
    remove(zoe, host)
    assert not zoe.get(f"{host.path}/company").json()["players"][0]["is_held"]


def test_a_seat_or_a_pen_that_has_gone_to_another_is_not_restored(browser):
    zoe, lea = browser(), browser()
    seat, pad = Seat(zoe, ONE_DEAL), Pad(zoe)
    done(pad.call("POST", "/pens", client=lea))
    remove(zoe, seat)
    remove(lea, pad)
    done(seat.through(lea).call("POST", "/seats/mine/move"))
    done(pad.call("DELETE", "/pens"))
    assert refused(restore(zoe, seat)) == (404, "home.seat_gone")
    assert refused(restore(lea, pad)) == (404, "home.pen_gone")
    assert lea.ids() == [seat.id]


def test_a_member_has_no_rights_while_removed_and_all_of_them_once_restored(browser):
    bela = browser()
    club = Club(bela.client, 3)
    club.client = bela
    done(club.join("Dani", club.new_invitation()))
    path = f"/members/{club.members[3]}"
    done(club.call("PATCH", path, is_organiser=True))
    club.pad([0, 1, 3]).enter([4, 0, 6])
    link = done(club.call("POST", f"{path}/link"))["invitation"]

    def shown():
        return club.standings(), done(club.call("GET", "", None)) | {"edition": None}

    before = shown()

    done(club.call("DELETE", path))
    assert "Dani" not in club.standings()
    for by in (3, None):
        assert refused(club.call("POST", f"{path}/return", by)) == (403, "club.members_only")
    assert refused(club.join("Dani", link)) == (403, "club.wrong_invitation")
    assert refused(club.call("POST", f"{path}/return", 1)) == (403, "club.organisers_only")
    for _ in range(2):
        done(club.call("POST", f"{path}/return"))
    assert shown() == before
    assert club.call("PUT", "/invitation", 3).is_success


def test_nobody_is_restored_who_left_joined_again_or_was_deleted(browser):
    dani = browser()
    club = Club(dani.client, 3)

    def back(place):
        return refused(club.call("POST", f"/members/{club.members[place]}/return"))

    done(club.call("DELETE", f"/members/{club.members[1]}", 1))
    assert back(1) == (409, "club.has_left")
    done(club.call("DELETE", f"/members/{club.members[2]}"))
    done(club.join("Cili", club.new_invitation()))
    assert back(2) == (409, "club.name_reused")
    club.client = dani
    done(club.join("Dani", club.new_invitation()))
    done(club.call("DELETE", f"/members/{club.members[4]}"))
    done(club.join("Daniel", club.new_invitation()))
    assert back(4) == (409, "club.has_rejoined")
    done(dani.request("DELETE", "/api/player"))
    assert back(4) == (404, "club.unknown_member")


def test_a_token_that_was_cut_off_during_a_removal_stays_dead(browser):
    phone, laptop = browser(), browser()
    laptop.link(phone.code())
    club = Club(phone.client, 1)
    club.client = phone
    done(club.join("Béla"))
    club.client, path = laptop, f"/members/{club.members[1]}"
    done(club.call("DELETE", path))
    done(laptop.cut_off(next(each["id"] for each in laptop.devices() if not each["is_this"])))
    done(club.call("POST", f"{path}/return"))
    assert [club.call("PATCH", path, by, name="Bé").status_code for by in (1, None)] == [403, 204]
