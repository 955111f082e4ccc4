"""A night's draw seats everybody once, mixes people, and shares out sitting out."""

import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barbu.features.clubs.model.draw import Draw, Shape, draw, meetings, people_at_tables, staleness
from barbu.refusals import RequestError


def people(count):
    return [f"m{n}" for n in range(count)]


def season(present, shape, nights, seed=0):
    lots, drawn = random.Random(seed), []
    for _ in range(nights):
        drawn.append(draw(present, shape, drawn, lots))
    return drawn


def groups_of(night):
    return [list(filter(None, table)) for table in night.tables]


remainders = st.sampled_from(["bots", "sizes", "sit_out"])


@given(st.integers(3, 60), st.integers(3, 6), remainders, st.integers())
def test_everybody_is_placed_once_at_a_table_that_can_play(count, size, remainder, seed):
    count = max(count, size) if remainder == "sit_out" else count
    night = draw(people(count), Shape(size, remainder, range(3, 7)), [], random.Random(seed))
    groups, sizes = groups_of(night), {len(table) for table in night.tables}
    assert sorted([*sum(groups, []), *night.sitting_out]) == sorted(people(count))  # noqa: RUF017
    assert sizes <= ({3, 4, 5, 6} if remainder == "sizes" else {size})
    assert len(night.sitting_out) == (count % size if remainder == "sit_out" else 0)
    bots = Counter(seat for table in night.tables for seat, m in enumerate(table) if m is None)
    assert bots.total() == (-count % size if remainder == "bots" else 0)
    assert max(bots.values(), default=0) <= 1
    if remainder == "bots":
        assert max(map(len, groups)) - min(map(len, groups)) <= 1


@pytest.mark.parametrize(
    ("count", "size", "possible", "sizes"),
    [(9, 4, [3, 4, 5], [5, 4]), (11, 4, [3, 4, 5], [4, 4, 3]), (10, 4, [3, 4], [4, 3, 3])],
)
def test_other_sizes_stay_close_to_the_one_asked_for(count, size, possible, sizes):
    assert people_at_tables(count, Shape(size, "sizes", possible)) == sizes


@pytest.mark.parametrize(
    ("count", "remainder", "code"),
    [(5, "sizes", "night.no_sizes"), (3, "sit_out", "night.too_few")],
)
def test_a_number_that_cannot_be_seated_is_refused(count, remainder, code):
    with pytest.raises(RequestError) as refusal:
        people_at_tables(count, Shape(4, remainder, [4]))
    assert refusal.value.code == code


@given(st.integers(6, 12), st.integers(1, 4), st.integers())
def test_no_two_players_could_change_places_for_the_better(count, nights, seed):
    *earlier, tonight = season(people(count), Shape(3, "bots"), nights + 1, seed)
    met, groups = meetings(earlier), groups_of(tonight)
    for one, other in combinations(people(count), 2):
        swap = {one: other, other: one}
        swapped = [[swap.get(member, member) for member in group] for group in groups]
        assert staleness(swapped, met) >= staleness(groups, met)


@pytest.mark.parametrize(("count", "size", "nights"), [(9, 3, 4), (16, 4, 3), (60, 4, 8)])
def test_nobody_meets_twice_while_there_is_room(count, size, nights):
    assert set(meetings(season(people(count), Shape(size, "bots"), nights)).values()) == {1}


@given(st.integers(5, 11), st.integers())
def test_nobody_sits_out_twice_before_everybody_has_once(count, seed):
    sat_out = Counter(dict.fromkeys(people(count), 0))
    for night in season(people(count), Shape(4, "sit_out"), 6, seed):
        sat_out.update(night.sitting_out)
        assert max(sat_out.values()) - min(sat_out.values()) <= 1


def test_a_newcomer_does_not_sit_out_before_those_who_are_due():
    earlier = [Draw([["b", "c", "d", "e"]], ["a"]), Draw([["a", "c", "d", "e"]], ["b"])]
    for seed in range(10):
        night = draw(["a", "b", "c", "d", "new"], Shape(4, "sit_out"), earlier, random.Random(seed))
        assert night.sitting_out in (["c"], ["d"])
