"""The pad under the keys that no preset has."""

import itertools

import pytest

import barbu
from barbu.engine.phases import phase_for
from barbu.features.pads.model.entries import EntryError, read_entry
from barbu.features.pads.model.fixes import repriced
from barbu.features.pads.model.scoring import check_doubles
from barbu.features.pads.model.sheet import Sheet
from support.pads import NAMES

CONTRACTS = {
    "ravage": {"points": {"most_of_a_suit": -24}},
    "plain": {"points": {"trick": -2, "H": -1}},
    "salad": {"combines": ["ravage", "plain"]},
}
RULES = {"players": [4], "play": ["salad"], "contracts": CONTRACTS}


def written(rules, counts, players=4):
    sheet = Sheet.new(barbu.load_rules(rules), NAMES[:players])
    entry = {"contract": rules["play"][0], "declarer": 0, "counts": counts}
    return sheet.with_entry(0, read_entry(sheet.setup, entry))


def salad(most, tricks=(4, 4, 5, 0), hearts=(4, 4, 5, 0)):
    return {"ravage.most_of_a_suit": most, "plain.trick": tricks, "plain.H": hearts}


def test_those_tied_for_ravage_city_share_it_in_a_salad_too():
    assert written(RULES, salad([1, 0, 0, 0])).totals == (-36, -12, -15, 0)
    assert written(RULES, salad([1, 1, 1, 0])).totals == (-20, -20, -23, 0)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        (salad([0, 0, 0, 0]), "somebody must have taken the most cards of one suit"),
        (salad([7, 0, 0, 0]), "give 1 for each player"),
        (salad([0, 0, 0, 1]), "Dani has the most cards of one suit, so must have at least 1 trick"),
        (salad([1, 0, 0, 0], (1, 4, 8, 0)), "Anna can have at most 4, and Béla has at least 4"),
        (salad([1, 0, 0, 0], hearts=(0, 13, 0, 0)), "at most 13, and Béla has at least 13"),
    ],
)
def test_ravage_city_is_refused_to_those_who_cannot_have_it(counts, cause):
    with pytest.raises(EntryError, match=cause):
        written(RULES, counts)


def test_a_sweep_and_a_count_of_players_are_scored_and_repriced():
    contracts = {"queens": {"points": {"Q": -6}, "sweep": {"own": 0, "others": -3}}}
    rules = {"players": [4, 7], "play": ["queens"], "contracts": contracts}
    rules["with_players"] = {"7": {"contracts": {"queens": {"points": {"Q": -10}}}}}
    split = written(rules, {"queens.Q": [3, 1, 0, 0, 0, 0, 0]}, 7)
    assert split.totals[:3] == (-30, -10, 0)
    assert repriced(split, {"queens.Q": -1}).totals[:3] == (-3, -1, 0)
    swept = written(rules, {"queens.Q": [0, 4, 0, 0, 0, 0, 0]}, 7)
    assert swept.totals[:3] == (-3, 0, -3)
    assert repriced(swept, {"queens.own": 5, "queens.others": -9}).totals[:3] == (-9, 5, -9)


@pytest.mark.parametrize("who", ["anyone", "declarer"])
def test_with_extra_turns_the_pad_takes_just_the_doubles_that_a_table_can_make(who):
    rules = RULES | {"players": [3], "doubling": {"who": who, "back": "after"}}
    start = Sheet.new(barbu.load_rules(rules), NAMES[:3]).terms_of(0, 0)

    def made(terms):
        phase = phase_for(terms)
        if phase.name != "doubling":
            return {frozenset(terms.doubles)}
        return set().union(*(made(phase.settle(terms, m)) for m in phase.legal_moves(terms, ())))

    def is_taken(doubles):
        try:
            check_doubles(start, NAMES, doubles)
        except EntryError:
            return False
        return True

    pairs = list(itertools.permutations(range(3), 2))
    sets = (each for size in range(7) for each in itertools.combinations(pairs, size))
    assert set(map(frozenset, filter(is_taken, sets))) == made(start)
