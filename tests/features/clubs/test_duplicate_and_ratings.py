"""Duplicate takes out the luck of the cards, and ratings follow the places."""

import copy
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from barbu.features.clubs.model import duplicate, ratings, standings
from barbu.features.clubs.model.results import places_of

points = st.integers(-300, 300)
nights = st.integers(3, 6).flatmap(
    lambda seats: st.lists(st.lists(points, min_size=seats, max_size=seats), min_size=2, max_size=6)
)


def result(members, totals, at=0.0):
    scores = {"tricks": {"deals": 2, "points": totals}}
    places = places_of(totals)
    return {
        "at": at,
        "members": members,
        "totals": totals,
        "places": places,
        "contracts": scores,
        "names": {},
    }


def records_after(games):
    return standings.after(standings.NO_GAMES, games)["records"]


results = st.builds(
    lambda members, totals: result(members[:4], totals),
    st.permutations([*"abcde", None, None]),
    st.lists(st.integers(-2, 2), min_size=4, max_size=4),
)


def test_a_seat_is_compared_with_the_same_seat_elsewhere():
    first, second, third = duplicate.compare([[-10, -50], [-30, -20], [-20, -20]], 1)
    assert (first, second, third) == (
        [(1, 15), (3, -30)],
        [(3, -15), (1, 15)],
        [(2, 0), (1, 15)],
    )


@given(nights, st.sampled_from([1, -1]), st.data())
def test_the_luck_of_a_seat_changes_nothing(scores, sign, data):
    luck = [data.draw(points) for _ in scores[0]]
    lucky = [[own + more for own, more in zip(table, luck, strict=True)] for table in scores]
    assert duplicate.compare(lucky, sign) == duplicate.compare(scores, sign)
    assert duplicate.merits_at_tables(lucky, sign) == duplicate.merits_at_tables(scores, sign)


@given(nights)
def test_the_margins_of_a_seat_add_up_to_nothing_and_follow_the_winning_side(scores):
    compared = duplicate.compare(scores, 1)
    assert compared == duplicate.compare([[-own for own in table] for table in scores], -1)
    for seat in zip(*compared, strict=True):
        assert sum(each.margin for each in seat) == pytest.approx(0)
        assert [each.place for each in seat] == places_of([each.margin for each in seat])


def test_a_lone_table_keeps_its_own_order():
    assert places_of(*duplicate.merits_at_tables([[5, 30, 5]], -1)) == [1, 3, 1]


@given(st.lists(results, max_size=12), st.integers(0, 12))
def test_adding_games_to_standings_is_like_starting_again(games, cut):
    first = standings.after(standings.NO_GAMES, games[:cut])
    untouched = copy.deepcopy(first)
    assert standings.after(first, games[cut:]) == standings.after(standings.NO_GAMES, games)
    assert first == untouched


@given(st.lists(results, max_size=12))
def test_the_standings_add_up(games):
    records = records_after(games)
    for member, record in records.items():
        own = [(game, game["members"].index(member)) for game in games if member in game["members"]]
        places = [game["places"][seat] for game, seat in own]
        form = record["form"]
        assert (form["games"], form["wins"], form["places"]) == (
            len(own),
            places.count(1),
            sum(places),
        )
        assert (len(record["history"]), record["history"][-1][1]) == (len(own), form["rating"])
        points = sum(game["totals"][seat] for game, seat in own)
        assert record["contracts"] == {"tricks": (2 * len(own), points)}
        for rival, tally in record["rivals"].items():
            assert records[rival]["rivals"][member] == tally[::-1]


@given(st.lists(results, max_size=6), st.permutations(range(4)))
def test_a_better_place_never_gives_a_worse_rating(games, places):
    records = records_after(games)
    skills = [records.get(member, standings.NO_RECORD)["skill"] for member in "abcd"]
    won, rated = ratings.rate(skills, [-1, *places[1:]]), ratings.rate(skills, places)
    assert won[0]["mu"] >= rated[0]["mu"]
    assert won[0]["mu"] > skills[0]["mu"]


def test_beating_bots_and_guests_moves_no_rating():
    form = records_after([result(["a", None, None], [9, 0, 0])])["a"]["form"]
    assert form == {"games": 1, "wins": 1, "places": 1, "rating": ratings.FIRST_RATING}


def test_the_rating_finds_the_better_players_through_the_luck():
    lots, skills = random.Random(1), {f"m{n}": 20 * n for n in range(6)}
    tables = (lots.sample(sorted(skills), 4) for _ in range(400))
    games = [result(table, [skills[m] + lots.gauss(0, 60) for m in table]) for table in tables]
    records = records_after(games)
    order = sorted(records, key=lambda member: standings.order_of(records[member]["form"]))
    assert order == sorted(skills, reverse=True)


def test_ratings_are_those_of_openskill():
    lots, model = random.Random(1), BradleyTerryFull(beta=25 / 3, gamma=lambda *_: 1.0)
    for count in [*range(2, 11)] * 10:
        skills = [{"mu": lots.uniform(0, 50), "sigma": lots.uniform(1, 9)} for _ in range(count)]
        places = places_of([lots.randrange(count) for _ in skills])
        theirs = model.rate([[model.rating(**each)] for each in skills], ranks=places)
        wanted = [pytest.approx({"mu": each.mu, "sigma": each.sigma}) for (each,) in theirs]
        assert ratings.rate(skills, places) == wanted
