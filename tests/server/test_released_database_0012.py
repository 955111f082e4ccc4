"""A database with every table of revision 0012, and each kind of secret that opens part of it."""

import json
import time

import pytest

from barbu.server.database.backup import restore
from support.api import eventually, finish, in_turn
from support.browsers import Browser
from support.clubs import bearing, done, seat_at
from support.notices import to_next_turn_of
from support.push_service import Apple
from support.released import FIXTURES, SERVER, differences, facts_in, write_database

CLUB, COOKIES = SERVER["club"], SERVER["cookies"]
CLUB_PATH = f"/api/clubs/{CLUB['id']}"


@pytest.fixture
def upgrade(serve, tmp_path, monkeypatch):
    """Starts today's server on that database, a minute after the release was killed."""
    real_time, behind = time.time, time.time() - SERVER["at"] - 60
    monkeypatch.setattr(time, "time", lambda: real_time() - behind)

    def upgrade(location=None, service=None):
        old = write_database(tmp_path / "old.sqlite", service)
        if location:
            restore(old, location)
        services = [service.url if service else "https://push.invalid"]
        limits = {"requests_per_second": 10**6}
        return serve(location or old, limits, keep_days=0, push_services=tuple(services), gone=600)

    return upgrade


def people_at(client, name):
    table = SERVER["tables"][name]
    people = [seat_at(client, table["id"], None, token) for token in table["tokens"]]
    for person in people:
        person.number = person.state()["seat"]
    return people


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_every_game_club_and_player_is_as_the_release_showed_and_exported_it(
    upgrade, kind, request
):
    client, found = upgrade(request.getfixturevalue(kind) if kind == "postgres" else None), []
    export = json.loads((FIXTURES / "browser/player-v1.json").read_bytes())
    exported = Browser(client, COOKIES["anna"]).get("/api/player/export").json()
    for file in (export, exported):
        file["mistakes"].sort(key=json.dumps)  # they come in no set order
    found += differences(export, exported, "export")
    for asked in SERVER["replies"]:
        path, device = asked["path"], Browser(client, asked["device"] or "stranger")
        reply = device.get(path, headers=bearing(asked["token"]))
        assert reply.status_code == 200, (path, reply.text)
        found += differences(facts_in(asked["reply"]), reply.json(), path)
    # A record may now be written in a later version, and a club's results now name their guests.
    gains = (" version: ", "name: was '', is 'Guest'")
    assert [each for each in found if not any(gain in each for gain in gains)] == []


def test_a_clubs_results_gain_holders_and_margins_and_are_the_same_when_counted_again(upgrade):
    client = upgrade()
    anna = Browser(client, COOKIES["anna"])
    seasons = [each["number"] for each in client.get(f"{CLUB_PATH}/standings").json()["seasons"]]

    def read(end):
        return [done(client.get(f"{CLUB_PATH}/{end}?season={n}")) for n in seasons]

    games, standings = read("games"), [each["standings"] for each in read("standings")]
    for game in (each for season in games for each in season):
        path = f"{CLUB_PATH}/games/{game['id']}"
        seats = [only for (only,) in done(client.get(path))["holders"]]
        assert [each["member"] for each in seats] == [each["member"] for each in game["players"]]
        assert all(each["name"] for each in seats)
        same = [[{"member": s["member"]} if s["member"] else {"guest": s["name"]}] for s in seats]
        done(anna.request("PATCH", path, json={"holders": same}))
    assert any(game["players"][0]["margin"] is not None for season in games for game in season)
    assert (read("games"), [each["standings"] for each in read("standings")]) == (games, standings)


def test_every_token_and_pen_still_plays_and_writes(upgrade):
    client = upgrade()
    for name in ("waiting", "rematch"):
        assert people_at(client, name)[0].call("POST", "/start", bots="casual").is_success
    guest = seat_at(client, SERVER["tables"]["slow"]["id"], None, SERVER["guest"]["token"])
    assert guest.call("POST", "/chat", text="Encore là").is_success
    assert people_at(client, "held")[1].call("POST", "/seats/mine/return").is_success

    over = set()
    for name in SERVER["tables"].keys() - {"waiting", "rematch"}:
        person, state = in_turn(people_at(client, name))
        if state["is_over"]:
            over.add(name)
        else:
            assert person.move(state["seq"], state["legal_moves"][0]).is_success, name
    assert over == {"solo", "challenge", "finished"}
    finish(people_at(client, "duplicate"))
    assert len(client.get(f"{CLUB_PATH}/nights/{CLUB['night']}").json()["ranking"]) == 6

    for pad in SERVER["pads"].values():
        for token in pad["tokens"]:
            path = f"/api/pads/{pad['id']}"
            before = client.get(path).json()
            row = {"name": "Bonus", "points": [1] * len(before["players"]), "rev": before["rev"]}
            path += f"/deals/{len(before['deals'])}"
            after = done(client.put(path, json=row, headers=bearing(token)))
            assert after["totals"] == [total + 1 for total in before["totals"]]


def test_every_link_and_code_that_was_given_out_still_works(upgrade):
    client = upgrade()
    waiting = SERVER["tables"]["waiting"]["id"]
    assert client.get(f"/api/codes/{SERVER['table_code']}").json()["id"] == waiting
    entered = Browser(client).post(
        f"/api/contests/{SERVER['challenge']}/entries", json={"name": "X"}
    )
    assert entered.is_success

    for secret in (SERVER["link_code"], SERVER["recovery"]):
        device = Browser(client)
        done(device.link(secret))
        [token] = device.tokens(waiting)
        assert seat_at(client, waiting, None, token).state()["seat"] == 0

    def join(invitation):
        body = {"name": "Inès", "invitation": invitation}
        return done(Browser(client).post(f"{CLUB_PATH}/members", json=body))["member"]

    assert join(CLUB["personal_link"]) == CLUB["personal_member"]
    assert join(CLUB["invitation"]) in [
        m["member"] for m in client.get(CLUB_PATH).json()["members"]
    ]

    device, table, pad = Browser(client), SERVER["tables"]["slow"], SERVER["pads"]["corrected"]
    seat_link, pen_link = bearing(table["tokens"][1]), bearing(pad["tokens"][0])
    done(device.post(f"/api/tables/{table['id']}/seats/mine/move", headers=seat_link))
    done(device.post(f"/api/pads/{pad['id']}/pens", headers=pen_link))
    assert set(device.ids()) == {table["id"], pad["id"]}


def test_what_was_taken_away_stays_so(upgrade):
    client = upgrade()
    for name in ("cut_off", "deleted"):
        refusal = Browser(client, COOKIES[name]).post("/api/player/code", json={"device": "Old"})
        assert refusal.json()["code"] == "player.gone"
    renamed = client.patch(CLUB_PATH, json={"name": "X"}, headers=bearing(CLUB["removed_token"]))
    assert renamed.status_code == 403


def test_stored_subscriptions_get_what_was_put_off_and_nothing_twice(upgrade, clock):
    with Apple(clock.now) as service:
        stored = SERVER["push"]["inboxes"]
        inboxes = {name: service.new_inbox(each) for name, each in stored.items()}
        (key,) = (each["reply"]["key"] for each in SERVER["replies"] if "/push/" in each["path"])
        for inbox in inboxes.values():
            inbox.server_key = key
        client = upgrade(service=service)
        clock.skip(3600)  # which the service had asked the laptop's notice to wait
        (notice,) = eventually(lambda: inboxes["laptop"].shown)
        assert list(differences(stored["laptop"]["notices"][0], notice, "notice")) == []
        assert (inboxes["anna"].pushes, inboxes["phone"].pushes) == ([], [])

        people = people_at(client, "slow")
        to_next_turn_of(people[0], people)
        opened = eventually(lambda: inboxes["anna"].shown)[0]["notification"]["navigate"]
        assert opened == f"https://barbu.example.org/table/{people[0].id}"
