"""A club's members and standings, on each database."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support.api import finish
from support.browsers import Browser
from support.clubs import ONE_CONTRACT, Club, bearing, done, refused
from support.store import as_text, contents


@pytest.fixture
def club(serve, either_database):
    return Club(serve(either_database))


def figures(club, *keys, query=""):
    return {name: [line[key] for key in keys] for name, line in club.standings(query).items()}


def test_only_the_present_invitation_lets_somebody_in(club):
    assert refused(club.join("Emma", "wrong")) == (403, "club.wrong_invitation")
    assert refused(club.call("POST", "/members", 1, name="Emma")) == (403, "club.wrong_invitation")
    assert refused(club.join("BÉLA")) == (409, "club.name_taken")
    assert done(club.call("PUT", "/invitation"))["invitation"] == club.invitation
    assert refused(club.call("PUT", "/invitation", 1)) == (403, "club.organisers_only")

    done(club.call("PATCH", f"/members/{club.members[1]}", is_organiser=True))
    second = done(club.call("PUT", "/invitation", 1))["invitation"]
    assert club.join("Emma", second).status_code == 201
    renewed = done(club.call("POST", "/invitation"))["invitation"]
    assert [club.join("Feri", each).status_code for each in (None, second, renewed)] == [
        403,
        403,
        201,
    ]


def test_an_invitation_can_be_checked_without_using_it_up(client):
    club = Club(client, 2)

    def check(secret):
        return club.call("POST", "/invitation/check", None, invitation=secret)

    personal = done(club.call("POST", f"/members/{club.members[1]}/link"))["invitation"]
    done(check(personal))
    done(check(club.invitation))
    done(club.join("Béla", personal))
    done(club.call("POST", "/invitation"))
    for secret in (personal, club.invitation, club.tokens[0], Club(client, 1).invitation):
        assert refused(check(secret)) == (403, "club.wrong_invitation")


def test_a_club_or_a_table_that_is_asked_for_again_is_made_once(serve, either_database):
    anna = Browser(serve(either_database))
    club, again = (Club(anna, 1, rules=ONE_CONTRACT, attempt="a") for _ in range(2))
    assert vars(again) == vars(club)
    assert Club(anna, 1, rules=ONE_CONTRACT, attempt="b").id != club.id
    assert len(done(anna.get("/api/clubs"))) == 2
    renewed = done(club.call("POST", "/invitation"))["invitation"]
    assert Club(anna, 1, rules=ONE_CONTRACT, attempt="a").invitation == renewed
    assert refused(club.join("Béla")) == (403, "club.wrong_invitation")

    first, second, other = (done(club.call("POST", "/tables", attempt=each)) for each in "aab")
    assert first == second
    assert {game["id"] for game in done(club.call("GET", ""))["games"]} == {
        first["id"],
        other["id"],
    }
    assert first["id"] != other["id"]


def test_a_member_who_is_removed_can_do_nothing_and_a_club_keeps_an_organiser(club):
    club.pad([0, 1, 2, 3]).enter([0, 1, 3, 4])
    before, (anna, bela, cili, _) = club.standings(), club.members
    assert refused(club.call("DELETE", f"/members/{cili}", 1)) == (403, "club.organisers_only")
    assert refused(club.call("PATCH", f"/members/{bela}", 1, is_organiser=True))[0] == 403
    assert refused(club.call("DELETE", f"/members/{anna}")) == (409, "club.needs_organiser")
    done(club.call("DELETE", f"/members/{bela}"))
    assert refused(club.call("POST", "/tables", 1, players=4)) == (403, "club.members_only")
    assert club.standings() == {name: line for name, line in before.items() if name != "Béla"}
    assert done(club.call("GET", "/games"))[0]["players"][1]["name"] == "Béla"


def test_changes_made_at_once_by_two_processes_keep_names_apart_and_lose_nobody(
    serve, either_database
):
    club = Club(serve(either_database), 1)
    clients = [club.client, serve(either_database)] * 4
    path, headers = f"/api/clubs/{club.id}/members", bearing(club.tokens[0])

    def add(client, name):
        return client.post(path, json={"name": name}, headers=headers).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(add, clients, "WWXXYYZZ")) == [201] * 4 + [409] * 4
    assert list(club.standings()) == ["Anna", *"WXYZ"]


def test_a_personal_link_gives_a_member_and_their_seat_to_a_new_device_once(club, clock):
    emma = done(club.call("POST", "/members", name="Emma"))
    assert emma["token"] is None
    night = club.call("POST", "/nights", rules="dujardin", members=[*club.members, emma["member"]])
    assert (*refused(night), night.json()["params"]) == (
        422,
        "night.no_device",
        {"names": ["Emma"]},
    )
    (people,) = club.night(rules=ONE_CONTRACT, players=4).tables
    old = next(person for person in people if person.token == club.tokens[1])

    link = done(club.call("POST", f"/members/{club.members[1]}/link"))["invitation"]
    joined = done(club.join("Whoever", link))
    assert joined["member"] == club.members[1]
    assert club.seat(old.id, old.number, joined["token"]).state()["seat"] == old.number
    assert old.state()["code"] == "table.not_your_seat"
    assert club.join("Again", link).status_code == 403

    late = done(club.call("POST", f"/members/{emma['member']}/link"))["invitation"]
    clock.skip(8 * 24 * 3600)
    assert club.join("Emma", late).status_code == 403


def test_a_personal_link_says_why_it_fails_on_a_device_that_sat_beside_its_member(serve):
    club = Club(serve(), 1)
    table = done(club.call("POST", "/tables", rules=ONE_CONTRACT))["id"]
    link = done(club.call("POST", f"/members/{club.members[0]}/link"))["invitation"]
    guest = Browser(club.client)
    done(guest.post(f"/api/tables/{table}/seats", json={"name": "Zoé"}))
    reply = guest.post(f"/api/clubs/{club.id}/members", json={"name": "Anna", "invitation": link})
    assert refused(reply) == (409, "club.shared_a_table")
    assert done(club.join("Anna", link))["member"] == club.members[0]


def test_a_browser_is_one_member_and_needs_no_token(serve):
    club = Club(serve(), 1)
    club.client.cookies.set("barbu_device", "bela")
    first, again = (done(club.join("Béla")) for _ in range(2))
    assert first == again
    assert done(club.join("Cili"))["member"] != first["member"]
    assert done(club.call("GET", "", None))["own"]["name"] == "Béla"
    assert [each["is_own"] for each in club.client.get("/api/clubs").json()] == [True]


def test_pads_and_tables_count_alike_and_a_listed_club_shows_its_open_table(club):
    club.pad([0, 1, "Guest", 3]).enter([0, 1, 3, 4])
    opened = done(club.call("POST", "/tables", 1, rules=ONE_CONTRACT, players=3))
    assert club.client.get("/api/clubs").json() == []
    done(club.call("PATCH", "", is_listed=True))
    with club.client.app.state.services.database.writing() as db:
        db.exec_driver_sql("UPDATE clubs SET approved_name = name")
    assert club.client.get("/api/clubs").json()[0]["waiting_tables"] == 1
    (game,) = done(club.call("GET", "", None))["games"]
    assert (game["id"], game["players"]) == (opened["id"], ["Béla", "", ""])

    bela = club.seat(opened["id"], 0, club.tokens[1])
    stranger = bela.friend("Anna")  # a name makes nobody a member
    done(bela.call("POST", "/start", bots="casual"))
    assert refused(bela.call("PATCH", "/company", allows_hints=True)) == (409, "club.no_hints")
    assert refused(bela.call("GET", "/hint")) == (403, "hint.off")
    totals = finish([bela, stranger])["totals"]
    place = 1 + sum(total > totals[0] for total in totals)
    assert figures(club, "games", "mean_place") == {
        "Anna": [1, 1],
        "Béla": [2, (2 + place) / 2],
        "Dani": [1, 4],
        "Cili": [0, None],
    }
    rematch = done(bela.call("POST", "/rematch"))["id"]
    done(stranger.call("POST", "/rematch"))
    again = [club.seat(rematch, each.number, each.token) for each in (bela, stranger)]
    done(again[0].call("POST", "/start", bots="casual"))
    finish(again)
    assert club.standings()["Béla"]["games"] == 3


def test_a_corrected_or_struck_game_corrects_all_that_follows(club):
    def fresh(*games):
        other = Club(club.client)
        for tricks in games:
            other.pad([0, 1, 2, 3]).enter(tricks)
        return figures(other, "games", "wins", "rating")

    wrong, right, later = [0, 1, 3, 4], [4, 3, 1, 0], [2, 0, 5, 1]
    first, _ = club.pad([0, 1, 2, 3]).enter(wrong), club.pad([0, 1, 2, 3]).enter(later)
    assert figures(club, "games", "wins", "rating") == fresh(wrong, later)
    first.enter(right)
    assert figures(club, "games", "wins", "rating") == fresh(right, later) != fresh(later, right)

    assert refused(club.call("PATCH", f"/games/{first.id}", 1, is_struck=True))[0] == 403
    done(club.call("PATCH", f"/games/{first.id}", is_struck=True))
    assert figures(club, "games", "wins", "rating") == fresh(later)
    done(club.call("PATCH", f"/games/{first.id}", is_struck=False))
    first.call("DELETE", "/deals/0?rev=2")
    assert figures(club, "games", "wins", "rating") == fresh(later)
    first.enter(right)
    first.call("PATCH", players=[{"id": n, "name": f"Seat {n}"} for n in (3, 0, 1, 2)], rev=4)
    moved = [{"id": n, "name": f"Seat {n}"} for n in (0, 3, 1, 2)]
    assert first.call("PATCH", players=moved, moved_at=1, rev=5)["seatings"]
    assert figures(club, "games", "wins", "rating") == fresh(right, later)


def test_a_members_page_shows_one_season_and_a_new_season_starts_afresh(club):
    old = club.pad([0, 1, 2, 3]).enter([0, 1, 3, 4])
    club.pad([1, 0, 2, 3]).enter([2, 2, 4, 0])
    page = done(club.call("GET", f"/members/{club.members[0]}", None))
    assert [each["rating"] for each in page["history"]][1:] == [club.standings()["Anna"]["rating"]]
    assert [(each["deals"], each["average"]) for each in page["contracts"]] == [(2, -10)]
    rivals = {
        each["name"]: (each["ahead"], each["level"], each["behind"]) for each in page["rivals"]
    }
    assert rivals == {"Béla": (1, 1, 0), "Cili": (2, 0, 0), "Dani": (1, 0, 1)}

    done(club.call("POST", "/seasons", name="Spring"))
    assert refused(club.call("POST", "/seasons", name="Spring")) == (409, "club.season_exists")
    old.enter([8, 0, 0, 0])
    assert {line["games"] for line in club.standings().values()} == {0}
    assert figures(club, "games", "wins", query="?season=1")["Anna"] == [2, 0]
    assert refused(club.call("GET", "/standings?season=3")) == (404, "club.unknown_season")


def test_the_spreadsheet_keeps_names_as_text_and_numbers_as_the_reader_writes_them(client):
    club = Club(client, 3)
    done(club.call("PATCH", f"/members/{club.members[0]}", name="=1+1"))
    club.pad([0, 1, 2]).enter([0, 4, 6])
    club.pad([0, 1, 2]).enter([4, 0, 6])
    french, english = (club.call("GET", f"/csv?lang={lang}").text for lang in ("fr", "en"))
    assert '"\'=1+1";2;1;"1,5";' in french
    assert '"\'=1+1",2,1,1.5,' in english


def test_a_game_counts_though_its_process_died_and_damaged_sums_are_made_again(serve, database):
    club = Club(serve())
    club.client.app.state.services.app.game_ends.followers.clear()
    club.pad([0, 1, 2, 3]).enter([0, 1, 3, 4])
    club.client = serve()
    standings = club.standings()
    assert [line["games"] for line in standings.values()] == [1] * 4
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE member_seasons SET form = '[', record = '{}'")
        dump = "\n".join(db.iterdump())
    assert club.standings() == standings
    assert not any(secret in dump for secret in [club.invitation, *club.tokens])


def test_a_pads_token_is_not_a_members(club):
    pad = club.pad([0, 1, 2])
    assert pad.token not in club.tokens
    reply = club.client.put(f"/api/clubs/{club.id}/invitation", headers=bearing(pad.token))
    assert refused(reply) == (403, "club.members_only")
    assert refused(club.call("POST", f"/pads/{pad.id}/pens", 3)) == (403, "club.not_your_pad")
    pad.token = done(club.call("POST", f"/pads/{pad.id}/pens", 2))["token"]
    pad.enter([0, 4, 6])
    assert club.standings()["Anna"]["wins"] == 1


def test_a_membership_follows_its_player_through_a_link_and_a_cut_off(serve, either_database):
    phone = Browser(serve(either_database))
    laptop = Browser(phone.client)
    club = Club(phone, 3, rules=ONE_CONTRACT)
    club.client = laptop
    done(club.join("Anna’s laptop"))
    done(phone.link(laptop.code()))
    own = done(club.call("GET", "", None))["own"]
    assert (own["name"], own["is_organiser"]) == ("Anna’s laptop", True)

    other = Club(phone, 3, rules=ONE_CONTRACT)
    (table,) = other.night(players=3).drawn["tables"]
    done(laptop.cut_off(next(each["id"] for each in laptop.devices() if not each["is_this"])))
    assert [other.call("PUT", "/invitation", by).is_success for by in (0, None)] == [False] * 2
    other.client, other.tokens[0] = laptop, *laptop.tokens(table["id"])
    assert other.call("PUT", "/invitation").is_success


def test_a_deleted_player_leaves_results_without_a_name_and_an_organiser(serve, either_database):
    anna = Browser(serve(either_database))
    club = Club(anna.client, 1, organiser="Béla")
    for name, browser in (("Annamária", anna), ("Cili", anna.client)):
        club.client = browser
        done(club.join(name))
    done(club.call("PATCH", f"/members/{club.members[1]}", is_organiser=True))
    done(club.call("PATCH", f"/members/{club.members[0]}", is_organiser=False))
    club.client = anna
    club.pad([0, 1, 2]).enter([4, 0, 6])
    pad = done(club.call("POST", "/pads", 1, rules="dujardin", seats=[{"guest": n} for n in "xyz"]))
    assert anna.get("/api/player/export").json()["clubs"][0]["name"] == "Annamária"
    before = club.standings()
    done(anna.request("DELETE", "/api/player"))

    assert club.standings() == {name: before[name] for name in ("Béla", "Cili")}
    assert "Annam" not in as_text(contents(either_database))
    assert anna.get(f"/api/pads/{pad['id']}").is_success
    assert club.call("PUT", "/invitation").is_success


def test_an_id_with_a_nul_is_unknown_on_either_database(serve, either_database):
    club = Club(serve(either_database), 2)
    replies = club.call("POST", "/pads/%00/pens"), club.call("PATCH", "/games/a%00", is_struck=True)
    assert [reply.status_code for reply in replies] == [404, 404]
