"""The games of a player's export come back, once each, and give nobody a seat or a pen."""

import json
from functools import partial

import pytest

from support.api import ONE_DEAL, Seat, finish, next_of
from support.browsers import Browser
from support.clubs import done, refused, seat_at
from support.pads import DUJARDIN, Pad
from support.use_cases import TWO_DEALS


@pytest.fixture
def browser(serve, either_database):
    return partial(Browser, serve(either_database))


def exported(browser):
    return browser.get("/api/player/export").json()["games"]


def send(browser, game):
    return browser.post("/api/player/imports", content=json.dumps(game))


def outcomes(browser, games):
    return [done(send(browser, game))["outcome"] for game in games]


def test_the_players_own_games_are_listed_again_and_never_copied(browser):
    zoe = browser()
    seat, pad = Seat(zoe, ONE_DEAL, ["me", "open", "open"]), Pad(zoe)
    pad.put(0)
    games, before = exported(zoe), zoe.games()
    done(zoe.request("DELETE", pad.path.replace("/api", "/api/device")))
    assert outcomes(zoe, games) == ["relisted", "known"]
    assert (zoe.games(), games[1]["id"]) == (before, seat.id)


def test_a_seat_that_was_given_up_is_a_bots_until_the_game_is_opened(client):
    zoe = Browser(client)
    host = Seat(zoe, "dujardin", ["me", "open", "casual", "casual"])
    friend, games = host.friend("Léa", Browser(client)), exported(zoe)
    done(zoe.request("DELETE", f"/api/device/tables/{host.id}"))
    assert outcomes(zoe, games) == ["relisted"]
    assert friend.company()["players"][0]["is_held"]
    with host.through(client).socket() as socket:
        next_of(socket, "state")
        assert not friend.company()["players"][0]["is_held"]


def test_another_player_gets_copies_which_give_no_right_over_the_originals(browser):
    zoe, lea, new = browser(), browser(), browser()
    host = Seat(zoe, ONE_DEAL, ["me", "open", "casual"])
    finish([host, host.friend("Léa", lea)])
    shared = Pad(lea)
    shared.put(0)
    done(shared.call("POST", "/pens", client=zoe))
    Seat(zoe, ONE_DEAL, ["me", "open", "open"])
    games = exported(zoe)
    assert outcomes(new, games) == ["left_out", "added", "added"]
    assert outcomes(new, games) == ["left_out", "known", "known"]

    def content(games):
        return [(game["played_at"], game.get("pad"), game.get("record")) for game in games]

    copies = exported(new)
    for kind, copy in zip(("pads", "tables"), copies, strict=True):
        done(new.request("DELETE", f"/api/device/{kind}/{copy['id']}"))
    assert (outcomes(new, games[1:]), exported(new)) == (["relisted"] * 2, copies)
    assert content(copies) == content(games[1:])
    assert new.tokens(host.id) == []
    assert new.get(shared.path.replace("/api", "/api/player")).json() == {"token": None}
    assert outcomes(zoe, copies) == outcomes(lea, copies) == ["known"] * 2
    (pad,) = new.games()
    headers = {"Authorization": f"Bearer {pad['token']}"}
    done(new.request("PUT", f"/api/pads/{pad['id']}/deals/1", headers, json=DUJARDIN[1]))
    assert len(shared.state()["deals"]) == 1


def test_a_game_in_play_goes_on_from_its_last_finished_deal(browser):
    zoe, new = browser(), browser()
    seat = Seat(zoe, TWO_DEALS, ["casual", "me", "casual"])
    (unbegun,) = exported(zoe)
    seat.play_until(lambda state: any(state["totals"]))
    (game,) = exported(zoe)
    assert outcomes(new, [unbegun]) == ["added"]
    assert done(send(new, game)) == {"outcome": "updated", "is_redealt": True}
    assert outcomes(new, [unbegun, game]) == ["known"] * 2
    (copy,) = new.games()
    own = seat_at(new, copy["id"], copy["seat"], copy["token"])
    assert own.state()["totals"] == seat.state()["totals"]
    assert [player["bot"] for player in own.finish()["players"]] == ["casual", None, "casual"]


def test_a_later_state_of_a_pad_replaces_its_copy_unless_that_went_on_differently(browser):
    zoe, new, states = browser(), browser(), []
    pad = Pad(zoe)
    for n in range(3):
        pad.put(n)
        states += exported(zoe)
    assert outcomes(new, states[:2] + states[:1]) == ["added", "updated", "known"]
    (copy,) = new.games()
    headers = {"Authorization": f"Bearer {copy['token']}"}
    bonus = {"name": "Bonus", "points": [5, 0, 0, 0]}
    done(new.request("PUT", f"/api/pads/{copy['id']}/deals/2", headers, json=bonus))
    assert outcomes(new, states) == ["known", "known", "second_version"]
    assert len(new.games()) == 2


def test_a_copy_that_went_on_comes_back_as_a_second_version_and_never_a_third(client):
    zoe, new = Browser(client), Browser(client)
    Seat(zoe, ONE_DEAL)
    Pad(zoe).put(0)
    originals = exported(zoe)
    assert outcomes(new, originals) == ["added"] * 2
    for copy in new.games():
        if "seat" in copy:
            seat_at(new, copy["id"], copy["seat"], copy["token"]).finish()
        else:
            headers = {"Authorization": f"Bearer {copy['token']}"}
            done(new.request("PUT", f"/api/pads/{copy['id']}/deals/1", headers, json=DUJARDIN[1]))
    assert outcomes(zoe, exported(new)) == ["second_version"] * 2
    assert outcomes(zoe, exported(new)) == ["known"] * 2
    assert outcomes(new, exported(zoe)) == ["known"] * 4
    assert originals[0] in exported(zoe)


def test_a_game_that_is_changed_anywhere_is_refused_with_a_cause_or_taken(client):
    zoe, new = Browser(client), Browser(client)
    Seat(zoe, ONE_DEAL).finish()
    Pad(zoe).put(0)
    pad, table = exported(zoe)
    assert refused(send(new, [pad])) == (422, "field.not_table")
    for wrong in (None, -1, "\0", [[]], [{}], {"a": 1}):
        changed = [game | {key: wrong} for game in (pad, table) for key in game]
        changed += [pad | {"pad": pad["pad"] | {key: wrong}} for key in (*pad["pad"], "seatings")]
        assert {send(new, game).status_code for game in changed} <= {200, 422}
    assert not any(game.get("is_damaged") for game in new.games() + new.games(finished=True))
