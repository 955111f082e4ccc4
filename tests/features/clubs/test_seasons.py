"""Seasons, games from paper, and earlier nights."""

import csv
import time

import pytest

from support.clubs import ONE_CONTRACT, Club, done, refused

DAY = 24 * 3600
GAMES = [0, -10, -30, -40], [-40, -30, -10, 0], [-20, 0, -50, -10]


@pytest.fixture
def club(serve, either_database):
    return Club(serve(either_database))


def ratings(club, query=""):
    return {name: line["rating"] for name, line in club.standings(query).items() if line["games"]}


def listed(club, season):
    return [(g["number"], g["id"]) for g in done(club.call("GET", f"/games?season={season}"))]


def test_a_season_that_has_ended_keeps_the_standings_that_it_had(club):
    club.pad([1, 0, 2, 3], totals=GAMES[0])
    done(club.call("DELETE", f"/members/{club.members[1]}"))
    printed = club.standings()
    done(club.call("POST", "/seasons", name="Spring"))
    done(club.call("DELETE", f"/members/{club.members[2]}"))
    assert club.standings("?season=1") == printed
    assert list(printed) == ["Anna", "Cili", "Dani"]


def test_a_pad_with_only_its_totals_has_a_winner_and_counts(client):
    club = Club(client)
    pad = club.pad([0, 1, 2, 3], "hungarian")
    pad.call("PUT", "/deals/0", name="From paper", points=[400, 600, 700, 820])
    assert pad.call("PATCH", is_ended=True)["winners"] == [0]
    assert club.placings(pad.id) == [("Anna", 1), ("Béla", 2), ("Cili", 3), ("Dani", 4)]
    assert done(club.call("GET", f"/members/{club.members[0]}"))["wins"] == 1


def test_a_game_from_paper_that_is_sent_again_counts_once(club):
    def enter(attempt, by=0, totals=GAMES[0]):
        body = {"seats": list(map(club.who, range(4))), "rules": ONE_CONTRACT, "totals": totals}
        return done(club.call("POST", "/pads", by, attempt=attempt, **body))

    first = enter("a")
    assert enter("a") == first
    assert listed(club, 1) == [(1, first["id"])]
    others = enter("b"), enter("a", by=1), enter("a", totals=GAMES[1])
    assert len({each["id"] for each in (first, *others)}) == len(listed(club, 1)) == 4


def test_games_are_rated_in_the_order_of_their_dates(club):
    in_order, now = Club(club.client), time.time()
    for totals in GAMES:
        in_order.pad([0, 1, 2, 3], totals=totals)
    second = club.pad([0, 1, 2, 3], totals=GAMES[1], at=now - 2 * DAY)
    first = club.pad([0, 1, 2, 3], totals=GAMES[0])
    third = club.pad([0, 1, 2, 3], totals=GAMES[2], at=now - DAY)
    assert ratings(club) != ratings(in_order)
    done(club.call("PATCH", f"/games/{first.id}", at=now - 3 * DAY))
    assert ratings(club) == ratings(in_order)
    first.call("PATCH", is_ended=False)
    assert listed(club, 1) == [(3, third.id), (2, second.id)]
    first.call("PATCH", is_ended=True)
    assert done(club.call("GET", "/games"))[2]["at"] == now - 3 * DAY


def test_a_late_game_is_moved_or_dated_into_the_old_season(club):
    moved, dated, stays = (club.pad([0, 1, 2, 3]) for _ in range(3))
    done(club.call("POST", "/seasons", name="Spring"))
    for pad in (moved, dated, stays):
        pad.enter([0, 1, 3, 4])
    version = done(club.call("GET", "/standings"))["version"]
    done(club.call("PATCH", f"/games/{moved.id}", season=1))
    done(club.call("PATCH", f"/games/{dated.id}", at=time.time() - DAY))
    assert (listed(club, 1), listed(club, 2)) == ([(2, moved.id), (1, dated.id)], [(1, stays.id)])
    assert [club.standings(f"?season={n}")["Anna"]["games"] for n in (1, 2)] == [2, 1]
    assert done(club.call("GET", "/standings"))["version"] != version


def test_a_game_from_paper_that_cannot_be_taken_says_why(client):
    club = Club(client, rules=ONE_CONTRACT)
    seats = list(map(club.who, range(4)))
    for by, body, code in [
        (1, {"totals": GAMES[0], "season": 1}, "club.organisers_only"),
        (0, {"totals": [1, 2]}, "entry.one_each"),
        (0, {"totals": GAMES[0], "season": 2}, "club.unknown_season"),
        (0, {"totals": GAMES[0], "at": time.time() + DAY}, "club.future_date"),
        (0, {"at": 0}, "field.missing"),
    ]:
        assert refused(club.call("POST", "/pads", by, seats=seats, **body))[1] == code
    assert done(club.call("GET", "/games")) == done(club.call("GET", ""))["games"] == []


def test_a_season_is_renamed_and_is_taken_back_only_while_it_is_empty(club):
    done(club.call("POST", "/seasons", name="Sprnig"))
    assert refused(club.call("PATCH", "/seasons/2", 1, name="Spring"))[0] == 403
    for name in ("spring", "Spring"):
        done(club.call("PATCH", "/seasons/2", name=name))
    assert refused(club.call("PATCH", "/seasons/1", name="SPRING")) == (409, "club.season_exists")
    pad = club.pad([0, 1, 2, 3], totals=GAMES[0])
    for number in (1, 2):
        assert refused(club.call("DELETE", f"/seasons/{number}")) == (409, "club.season_stays")
    assert done(club.call("GET", "/standings"))["seasons"][1]["name"] == "Spring"
    done(club.call("PATCH", f"/games/{pad.id}", season=1))
    done(club.call("DELETE", "/seasons/2"))
    assert club.standings()["Anna"]["wins"] == 1


def test_the_spreadsheet_has_ranks_and_says_whose_it_is(client):
    club = Club(client, 4, name="=Club")
    done(club.call("POST", "/seasons", name="+Spring"))
    club.pad([0, 1, 2], totals=[0, 0, -50])
    rows = list(csv.DictReader(club.call("GET", "/csv").content.decode("utf-8-sig").splitlines()))
    assert [(row["Rank"], row["Member"], bool(row["Rating"])) for row in rows] == [
        ("1", "Anna", True),
        ("1", "Béla", True),
        ("3", "Cili", True),
        ("", "Dani", False),
    ]
    assert {(row["Club"], row["Season"]) for row in rows} == {("'=Club", "'+Spring")}


def test_every_earlier_night_can_be_reached(club):
    drawn = [club.night(rules=ONE_CONTRACT, players=4, pads=True).drawn["id"] for _ in range(14)]
    state = done(club.call("GET", "", None))
    earlier = done(club.call("GET", f"/nights?before={state['nights'][-1]['id']}", None))
    assert sorted(night["id"] for night in state["nights"] + earlier) == sorted(drawn)
    assert state["night_count"] == 14
