"""A shared screen finds a table, a pad or a night by its code, and is shown no secret."""

import time

from support.api import ONE_DEAL, SHORT, Seat, eventually, finish, friends, next_of, play_until
from support.clubs import NAMES, Club, done, refused
from support.pads import Pad
from support.store import DAY, age, sql


def on_screen(client, seat, query="", **more):
    return client.websocket_connect(f"{seat.path}/screen/live{query}", **more)


def until(socket, **wanted):
    return next_of(socket, "company", lambda news: wanted.items() <= news["company"].items())


def found(client, code):
    return done(client.get(f"/api/screens/{code}"))


def tidy(client):
    client.portal.call(client.app.state.upkeep.tidy)


def test_a_screen_is_sent_no_hand_even_with_a_seats_cookie_and_token(client):
    client.get("/api/player")
    host = Seat(client, ONE_DEAL, ["me", "open", "open", "open"])
    assert found(client, host.code) == {"kind": "table", "id": host.id}
    with on_screen(client, host, headers=host.headers) as screen:
        next_of(screen, "company")
        host.call("POST", "/start", bots="casual")
        states = [next_of(screen, "state", lambda news: news["state"]["deal"])["state"]]
        host.finish()
        while not states[-1]["is_over"]:
            states.append(next_of(screen, "move")["state"])
    assert len(states) == 33
    assert {(each["seat"], *each["hand"], *each["legal_moves"]) for each in states} == {(None,)}


def test_players_know_of_screens_and_only_the_first_with_sound_is_heard(client):
    host, _ = friends(client)
    with host.socket("?company=true") as phone, on_screen(client, host) as silent:
        until(phone, screens=1, watchers=0, is_heard_elsewhere=False)
        with on_screen(client, host, "?sound=true") as first:
            until(first, screens=2, is_heard_elsewhere=False)
            with on_screen(client, host, "?sound=true") as second:
                for socket in (phone, silent, second):
                    until(socket, screens=3, is_heard_elsewhere=True)
                until(first, screens=3, is_heard_elsewhere=False)
                first.close()
                until(second, screens=2, is_heard_elsewhere=False)
        until(phone, screens=1, is_heard_elsewhere=False)


def test_a_screen_counts_at_another_process_too(serve, either_database):
    one, other = serve(either_database, round=0.05), serve(either_database, round=0.05)
    host, _ = friends(one)
    with host.socket("?company=true") as phone:
        with on_screen(other, host, "?sound=true"):
            until(phone, screens=1, is_heard_elsewhere=True)
        until(phone, screens=0, is_heard_elsewhere=False)


def test_a_pads_code_is_given_to_its_writers_and_only_follows_it(client):
    pad = Pad(client)
    assert refused(client.put(f"{pad.path}/code")) == (401, "pad.no_pen")
    code = done(pad.call("PUT", "/code"))["code"]
    assert done(pad.call("PUT", "/code")) == {"code": code}
    assert found(client, f"{code[:3]} {code[3:]}") == {"kind": "pad", "id": pad.state()["id"]}
    assert refused(client.get(f"/api/codes/{code}")) == (404, "table.unknown_code")
    pad.headers = {"Authorization": f"Bearer {code}"}
    assert refused(pad.put(0)) == (403, "pad.not_its_pen")


def test_a_nights_code_leads_to_no_club_table_or_member_and_follows_the_rounds(client):
    club = Club(client, 7, rules=ONE_DEAL)
    night = club.night(players=3, remainder="sit_out")
    assert refused(club.call("PUT", f"{night.path}/code", None)) == (401, "club.members_only")
    code = done(club.call("PUT", f"{night.path}/code", 3))["code"]
    assert found(client, code) == {"kind": "night", "id": night.drawn["id"]}
    totals = finish(night.tables[0])["totals"]
    reply = client.get(f"/api/screens/nights/{night.drawn['id']}")
    assert [table["totals"] for table in reply.json()["tables"]] == [totals, None]
    assert (len(reply.json()["sitting_out"]), reply.json()["next"]) == (1, None)
    secrets = [club.id, *club.members, *(table["id"] for table in night.drawn["tables"])]
    assert [each for each in secrets if each in reply.text] == []
    next_round = club.night(players=3).drawn["id"]
    assert client.get(reply.url).json()["next"] == next_round
    assert refused(client.get(f"/api/screens/nights/{club.id}")) == (404, "night.unknown")


def test_in_duplicate_a_screen_shows_only_what_every_table_has_played(client):
    client.get("/api/player")
    club, organisers = Club(client, 1, rules=SHORT), dict(client.cookies)
    client.cookies.clear()
    for name in NAMES[1:6]:
        done(club.join(name))
    night = club.night(players=3, duplicate=True)
    client.cookies.update(organisers)  # so the screen is in a browser that has a seat
    ahead, behind = night.tables

    def shown():
        state = done(client.get(f"/api/screens/nights/{night.drawn['id']}"))
        return [table["totals"] for table in state["tables"]], len(state["ranking"])

    for people in night.tables:
        with on_screen(client, people[0], headers=people[0].headers) as screen:
            assert screen.receive_json()["code"] == "night.sealed"
    first_deal = finish(ahead)["deals"][0]["scores"]
    assert shown() == ([None, None], 0)
    _, state = play_until(behind, lambda _, state: state["deals"])
    assert shown() == ([first_deal, state["totals"]], 6)


def test_wrong_codes_share_one_ration_whatever_is_sought(serve):
    client = serve(limits={"wrong_codes_per_hour": 2, "own_computer_factor": 1})
    code = done(Pad(client).call("PUT", "/code"))["code"]
    assert {found(client, code)["kind"] for _ in range(3)} == {"pad"}
    for path in ("codes", "screens"):
        assert client.get(f"/api/{path}/000000").status_code == 404
    assert refused(client.get(f"/api/screens/{code}")) == (429, "limit.wrong_codes")


def test_codes_lapse_after_a_day_and_a_new_one_can_be_had(serve, either_database):
    client = serve(either_database)
    host, pad = Seat(client, seats=["me", "open", "open"]), Pad(client)
    club = Club(client, 3, rules=ONE_DEAL)
    night = club.night(players=3)

    def ask():
        replies = host.call("PUT", "/code"), pad.call("PUT", "/code")
        return [done(each)["code"] for each in (*replies, club.call("PUT", f"{night.path}/code"))]

    def statuses(codes):
        return [client.get(f"/api/screens/{code}").status_code for code in codes]

    old = ask()
    assert old[0] == host.code
    sql(either_database, f"UPDATE codes SET asked_at = {time.time() - 1.1 * DAY}")
    pad.call("PUT", "/code")
    tidy(client)
    assert statuses(old) == [200, 200, 404], "the table is in use, and the pad's was asked for"
    sql(either_database, "UPDATE codes SET asked_at = 0")
    age(either_database, 1.1)
    tidy(client)
    assert statuses(old) == [404] * 3
    new = ask()
    assert statuses(new) == [200] * 3
    assert eventually(lambda: host.company()["code"]) == new[0]


def test_a_game_against_bots_gets_no_code(client):
    assert refused(Seat(client).call("PUT", "/code")) == (409, "screen.not_shared")


def test_a_code_does_not_open_a_closed_server(serve):
    client = serve(password="mamie")
    client.post("/api/entry", json={"password": "mamie"})
    host, _ = friends(client)
    client.cookies.clear()
    assert client.get("/tv").status_code == 200
    assert refused(client.get(f"/api/screens/{host.code}")) == (401, "door.closed")
    with on_screen(client, host) as screen:
        assert screen.receive_json()["code"] == "door.closed"
    client.post("/api/entry", json={"password": "mamie"})
    assert found(client, host.code)["id"] == host.id
