"""Whose a seat's result is, and where a leaver is placed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barbu.features.clubs.model import holders
from barbu.features.clubs.model.results import places_of, places_within
from barbu.service.people import Member

MERITS_AND_BEST = st.integers(2, 8).flatmap(
    lambda n: st.lists(st.tuples(st.integers(0, 4), st.integers(1, n)), min_size=n, max_size=n)
)


@pytest.mark.parametrize(
    ("starts", "missed", "credited", "left_after"),
    [
        ({"a": 0}, [], "a", None),
        ({"a": 0, "b": 2}, [], "b", None),
        ({"a": 0, "b": 4}, [], "b", None),
        ({"a": 0, "b": 5}, [], "a", 5),
        ({"a": 0, "b": 8}, [], "a", None),
        ({"a": 0, "b": 4, "c": 6}, [], "a", 4),
        ({"a": 0}, [6, 7], "a", 6),
        ({"a": 0}, [2, 3], "a", None),
        ({"a": 0}, [2, 3, 4, 5, 6], "a", 2),
        ({"a": 0}, [0, 1, 2, 3, 4], "a", None),
        ({"a": 0}, range(8), "a", 0),
        ({"a": 0, "b": 6}, [3, 4, 5], "a", 3),
    ],
)
def test_a_seat_goes_to_whoever_held_most_of_eight_deals(starts, missed, credited, left_after):
    seat = [holders.member(*each) for each in starts.items()]
    ((holder, after),) = holders.credits([seat], 8, [missed])
    assert (holder["member"], after) == (credited, left_after)


def test_a_member_who_changes_chairs_gets_one_result():
    one = [holders.member("a"), holders.member("b", 3), holders.member("c", 5)]
    other = [holders.member("d"), holders.member("e", 2), holders.member("a", 3)]
    assert [each.holder["member"] for each in holders.credits([one, other], 7)] == ["c", "a"]


@given(MERITS_AND_BEST)
def test_nobody_passes_their_best_place_and_those_who_stayed_keep_their_order(seats):
    merits, best = zip(*seats, strict=True)
    places = places_within(merits, best)
    assert all(most <= place <= len(seats) for most, place in zip(best, places, strict=True))
    stayed = [n for n, most in enumerate(best) if most == 1]
    assert places_of([-places[n] for n in stayed]) == places_of([merits[n] for n in stayed])
    assert not stayed or min(places) == 1
    assert places_within(merits, [1] * len(seats)) == places_of(merits)


@pytest.mark.parametrize(
    ("name", "is_the_same"),
    [("Bela", True), ("béla K.", True), ("Kis Béla", True), ("B", True), ("Zoé", False)],
)
def test_another_spelling_on_a_pad_is_the_same_member(name, is_the_same):
    before = [[holders.member("b")]]
    after = holders.after_renaming(before, ["Béla"], [name], [Member("b", "Béla")], 1, False)
    assert after == (before if is_the_same else [[*before[0], holders.guest(name, 1)]])
