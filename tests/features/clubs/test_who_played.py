"""People come and go, and the standings name who played."""

import pytest

from support.api import finish, play_until
from support.browsers import Browser
from support.clubs import ONE_CONTRACT, Club, ClubPad, bearing, done, refused
from support.store import as_text, contents

FOUR_DEALS = ONE_CONTRACT | {"rounds": 4}
THREE_DEALS = {"extends": "dujardin", "play": ["no_king_of_hearts", "no_queens", "no_hearts"]}
FIRST_LOSES, FIRST_WINS = [3, 2, 2, 1], [0, 4, 3, 1]


@pytest.fixture
def club(serve, either_database):
    return Club(serve(either_database), 6)


def games_of(club):
    return {name: line["games"] for name, line in club.standings().items() if line["games"]}


def play_deals(people, count):
    return play_until(people, lambda _, state: len(state["deals"]) >= count)[1]


def seat_player(club, game_id, seat, one, by=0):
    return club.call("PUT", f"/games/{game_id}/seats/{seat}", by, **club.who(one))


def correct(club, game_id, *seats, by=0):
    """Each seat is one holder, or its holders by their first deals."""
    by_deal = [seat if isinstance(seat, dict) else {0: seat} for seat in seats]
    holders = [[club.who(one) | {"from_deal": n} for n, one in seat.items()] for seat in by_deal]
    return club.call("PATCH", f"/games/{game_id}", by, holders=holders)


@pytest.mark.parametrize(
    ("renamed_after", "name", "first_seat"),
    [
        (0, "Feri", ("Feri", 1)),
        (1, "feri", ("Feri", 1)),
        (1, "Zoé", ("Zoé", 1)),
        (1, "Ema", ("Emma", 1)),
        (3, "Feri", ("Emma*", 2)),
        (4, "Feri", ("Feri", 1)),
        (4, "Mum", ("Emma", 1)),
    ],
)
def test_a_renamed_chair_goes_to_whoever_played_most_of_it(client, renamed_after, name, first_seat):
    club = Club(client, 6)
    pad = club.pad([4, 1, 2, 3], FOUR_DEALS)
    deals = [FIRST_LOSES, FIRST_WINS, [1, 3, 3, 1], [0, 3, 3, 2]]
    for deal in range(5):
        if deal == renamed_after:
            pad.rename(name, "Béla", "Cili", "Dani")
        if deal < 4:
            pad.enter(deals[deal], deal)
    assert pad.call("GET")["winners"] == [0]
    dani = ("Dani", 3 - first_seat[1])
    assert club.placings(pad.id) == [first_seat, ("Béla", 4), ("Cili", 3), dani]
    credited = {first_seat[0].strip("*")} - {"Zoé"}
    assert games_of(club) == dict.fromkeys({"Béla", "Cili", "Dani", *credited}, 1)


def test_the_wrong_member_is_put_right_on_a_new_pad_and_the_pen_follows(club):
    pad = club.pad([4, 1, 2, 3])
    pen = done(club.call("POST", f"/pads/{pad.id}/pens", 4))["token"]
    names = ("Feri", "Béla", "Cili", "Dani")
    pad.call("PATCH", players=[{"id": n, "name": name} for n, name in enumerate(names)])
    ending = club.client.patch(f"/api/pads/{pad.id}", json={"is_ended": True}, headers=bearing(pen))
    assert refused(ending) == (403, "pad.not_its_pen")
    pad.token = done(club.call("POST", f"/pads/{pad.id}/pens", 5))["token"]
    pad.enter(FIRST_WINS)
    assert games_of(club) == dict.fromkeys(names, 1)


def test_names_that_change_places_take_their_scores_and_nobody_gets_two_chairs(client):
    club = Club(client)
    pad = club.pad([0, 1, 2, 3], FOUR_DEALS)
    for deal in range(3):
        pad.enter(FIRST_WINS, deal)
    pad.rename("Béla", "Anna", "Cili", "Dani").rename("Bela", "Anna", "Cili", "Dani")
    players = [{"id": n, "name": name} for n, name in enumerate(("Bela", "Anna", "Béla", "Dani"))]
    body = {"players": players, "rev": pad.call("GET")["rev"]}
    twice = client.patch(f"/api/pads/{pad.id}", json=body, headers=bearing(pad.token))
    assert refused(twice) == (409, "club.seated_twice")
    pad.enter(FIRST_WINS, 3)
    assert club.placings(pad.id) == [("Béla", 1), ("Anna", 4), ("Cili", 3), ("Dani", 2)]


def test_an_organiser_gives_a_game_to_a_guest_who_has_joined(club):
    pad = club.pad(["Gaël", 0, 1, 2], FOUR_DEALS)
    assert refused(club.call("PATCH", f"/games/{pad.id}", season=1)) == (409, "club.no_result")
    for deal in range(4):
        pad.enter(FIRST_WINS, deal)
    assert club.placings(pad.id)[0] == ("Gaël", 1)
    done(club.join("Gaël R."))
    assert refused(correct(club, pad.id, 6, 0, 1, 2, by=1)) == (403, "club.organisers_only")
    for seats, code in [
        ((6, 0, 1), "entry.one_each"),
        ((6, 0, 1, {0: 2, 2: 6}), "club.seated_twice"),
        ((6, 0, 1, {1: 2}), "club.holders_in_order"),
        ((6, 0, 1, {0: 2, 9: 3}), "club.holders_in_order"),
        ((6, 0, 1, " "), "field.empty"),
    ]:
        assert refused(correct(club, pad.id, *seats))[1] == code
    done(correct(club, pad.id, 6, 0, 1, {0: 2, 1: 3}))
    assert games_of(club) == {"Gaël R.": 1, "Anna": 1, "Béla": 1, "Dani": 1}
    assert pad.call("GET")["players"] == ["Gaël R.", "Anna", "Béla", "Dani"]
    assert club.standings()["Gaël R."]["wins"] == 1


def test_a_correction_leaves_a_seat_that_it_does_not_name_to_its_newest_holder(client):
    club = Club(client, 6)
    pad = club.pad([0, 1, 2, 3], FOUR_DEALS).enter(FIRST_LOSES)
    pad.rename("Anna", "Béla", "Cili", "Feri")
    done(club.call("PATCH", f"/games/{pad.id}", holders=[[club.who(4)], None, None, None]))
    held = done(club.call("GET", f"/games/{pad.id}"))["holders"]
    names = [[each["name"] for each in seat] for seat in held]
    assert names == [["Emma"], ["Béla"], ["Cili"], ["Dani", "Feri"]]
    twice = club.call("PATCH", f"/games/{pad.id}", holders=[[club.who(5)], None, None, None])
    assert refused(twice) == (409, "club.seated_twice")


def test_a_latecomer_takes_a_chair_at_a_night_on_pads(client):
    club = Club(client, 6, rules=FOUR_DEALS)
    night = club.night(members=club.members[:5], players=4, pads=True, remainder="sit_out")
    (table,), (waiting,) = night.drawn["tables"], night.drawn["sitting_out"]
    assert set(done(club.call("GET", ""))["playing"]) == set(table["members"])
    seated = club.members.index(table["members"][1])
    assert refused(seat_player(club, table["id"], 0, seated)) == (409, "club.seated_twice")
    assert refused(seat_player(club, table["id"], 4, 5))[0] == 422
    done(seat_player(club, table["id"], 0, club.members.index(waiting)))
    done(seat_player(club, table["id"], 1, "Zoé"))
    state = night.state()
    names = [seat["name"] for seat in state["tables"][0]["seats"]]
    assert (state["tables"][0]["seats"][0]["member"], state["sitting_out"]) == (waiting, [])
    assert client.get(f"/api/pads/{table['id']}").json()["players"] == names
    assert set(done(club.call("GET", ""))["playing"]) == {waiting, *table["members"][2:]}
    done(club.call("POST", f"{night.path}/close"))
    assert done(club.call("GET", ""))["playing"] == []


def test_a_night_counts_everybody_who_has_played_once(client):
    club = Club(client, 6, rules=FOUR_DEALS)

    def counts(night):
        listed = done(club.call("GET", ""))["nights"], done(club.call("GET", "/nights"))
        return {night.state()["people"], *(each[0]["people"] for each in listed)}

    online = club.night(members=club.members[:2], players=4, bots="random")
    (table,) = online.drawn["tables"]
    assert counts(online) == {2}
    done(seat_player(club, table["id"], table["members"].index(None), 2))
    assert counts(online) == {3}

    on_pads = club.night(members=club.members[:4], players=4, pads=True)
    (table,) = on_pads.drawn["tables"]
    pen = done(club.call("POST", f"/pads/{table['id']}/pens"))
    ClubPad(client, table["id"], **pen).enter(FIRST_LOSES)
    for seat, who in enumerate([4, "Zoé", club.members.index(table["members"][0])]):
        done(seat_player(club, table["id"], seat, who))
    assert counts(on_pads) == {6}


def test_a_member_who_takes_over_a_bot_gets_its_result_and_a_guests_name_goes_with_them(
    serve, either_database
):
    client = serve(either_database)
    club, bela, zoe = Club(client, 1), Browser(client), Browser(client)
    club.client = bela
    done(club.join("Béla"))
    club.client = client
    opened = done(club.call("POST", "/tables", rules=THREE_DEALS, players=3))
    anna = club.seat(opened["id"], 0, opened["token"])
    guest = anna.friend("Zoénaïde", zoe)
    done(anna.call("POST", "/start", bots="casual"))
    late = anna.through(bela).guest(name="B")
    done(anna.call("PUT", f"/guests/{late.guest_id}/seat", seat=2))
    late.number = 2
    finish([anna, guest, late])
    assert [name for name, _ in club.placings(anna.id)] == ["Anna", "Zoénaïde", "Béla"]
    assert games_of(club) == {"Anna": 1, "Béla": 1}
    done(zoe.request("DELETE", "/api/player"))
    assert "Zoén" not in as_text(contents(either_database))


def test_a_leaver_is_marked_and_placed_no_better_than_they_stood(client):
    club = Club(client, 3, rules=THREE_DEALS)
    night = club.night(players=3)
    (people,) = night.tables
    totals = play_deals(people, 1)["totals"]
    leaver = min(people, key=lambda person: totals[person.number])
    done(leaver.call("DELETE", "/seats/mine"))
    seats = night.state()["tables"][0]["seats"]
    assert [seat["has_stand_in"] for seat in seats] == [each is leaver for each in people]
    assert seats[leaver.number]["member"] not in done(club.call("GET", ""))["playing"]
    finish([each for each in people if each is not leaver])
    placings = club.placings(leaver.id)
    assert placings[leaver.number] == (seats[leaver.number]["name"] + "*", 3)
    assert min(place for _, place in placings) == 1


def test_an_organiser_adds_a_latecomer_and_replaces_a_leaver_online(club):
    night = club.night(members=club.members[:2], rules=THREE_DEALS, players=3, bots="casual")
    ((stays, leaver),), (table,) = night.tables, night.drawn["tables"]
    bots_seat = table["members"].index(None)
    assert night.state()["tables"][0]["seats"][bots_seat]["is_bot"]
    play_deals([stays, leaver], 1)
    with leaver.socket():
        reply = seat_player(club, stays.id, leaver.number, 3)
    assert refused(reply) == (409, "club.still_playing")
    assert refused(seat_player(club, stays.id, bots_seat, 2, by=1))[0] == 403
    assert refused(seat_player(club, stays.id, bots_seat, "Zoé")) == (422, "club.guests_ask")
    assert refused(seat_player(club, stays.id, bots_seat, 0)) == (409, "club.seated_twice")
    for _ in range(2):
        done(seat_player(club, stays.id, bots_seat, 2))
    done(leaver.call("DELETE", "/seats/mine"))
    done(seat_player(club, stays.id, leaver.number, 3))
    assert leaver.state()["code"] == "table.not_your_seat"
    replaced = night.state()["tables"][0]["seats"][leaver.number]
    assert (replaced["name"], replaced["from_deal"]) == ("Dani", 1)
    assert [each["member"] for each in replaced["earlier"]] == [table["members"][leaver.number]]
    cili = club.seat(stays.id, bots_seat, club.tokens[2])
    finish([stays, cili, club.seat(stays.id, leaver.number, club.tokens[3])])
    names = [name for name, _ in club.placings(stays.id)]
    assert (names[bots_seat], names[leaver.number]) == ("Cili", "Dani")
    assert games_of(club) == dict.fromkeys(names, 1)
    assert refused(seat_player(club, stays.id, 0, 4)) == (409, "club.game_over")


def test_in_duplicate_nobody_is_given_a_second_seat_and_every_handover_shows(club):
    done(club.join("Gaël"))
    night = club.night(members=club.members[1:], rules=ONE_CONTRACT, players=3, duplicate=True)
    first, second = night.tables
    gone, moved = (club.tokens.index(person.token) for person in first[:2])
    for person in (first[0], second[0]):
        done(person.call("DELETE", "/seats/mine"))
    done(seat_player(club, first[0].id, 0, 0))
    for member in (gone, moved):
        link = done(club.call("POST", f"/members/{club.members[member]}/link"))["invitation"]
        done(club.join("Whoever", link))
    for member in (0, gone, moved):
        assert refused(seat_player(club, second[0].id, 0, member)) == (403, "night.has_had_a_seat")
    done(correct(club, first[0].id, gone, moved, club.tokens.index(first[2].token)))
    assert refused(seat_player(club, second[0].id, 0, 0)) == (403, "night.other_table")
    handovers = [[seat["handovers"] for seat in each["seats"]] for each in night.state()["tables"]]
    assert handovers == [[[0], [0], []], [[], [], []]]


def test_a_duplicate_night_that_is_closed_early_counts_the_ranking_that_it_shows(club):
    night = club.night(rules=THREE_DEALS, players=3, duplicate=True)
    quick, slow = night.tables
    finish(quick)
    play_deals(slow, 1)
    done(club.call("POST", f"{night.path}/close"))
    play_deals(slow, 2)
    shown = {each["member"]: (each["total"], each["margin"]) for each in night.state()["ranking"]}
    games = done(club.call("GET", "/games"))
    counted = {p["member"]: (p["total"], p["margin"]) for game in games for p in game["players"]}
    assert counted == shown
    extent = [night.state()[key] for key in ("open_deals", "ranked_deals", "is_ranking_whole")]
    assert extent == [3, 1, False]
    assert list(games_of(club).values()) == [1] * 6
    for players in (game["players"] for game in games):
        places = [1 + sum(other["margin"] > p["margin"] for other in players) for p in players]
        assert [each["place"] for each in players] == places


def test_somebodys_own_bot_is_a_bot_in_the_results(client):
    club = Club(client)
    opened = done(club.call("POST", "/tables", rules=ONE_CONTRACT))
    host = club.seat(opened["id"], 0, opened["token"])
    seated = client.post(f"{host.path}/seats", json={"name": "Duck", "is_outside_bot": True})
    duck = host.through(client).take(seated)
    done(host.call("POST", "/start", bots="casual"))
    finish([host, duck])
    players = done(club.call("GET", f"/games/{host.id}", None))["players"]
    assert [each["is_bot"] for each in players] == [False, True, True, True]
