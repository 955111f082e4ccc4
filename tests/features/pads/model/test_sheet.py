import csv
import io
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import barbu
from barbu.features.pads.model.entries import EntryError, read_entry
from barbu.features.pads.model.form import form_for
from barbu.features.pads.model.sheet import Sheet, compulsory_doublers
from barbu.features.pads.model.spreadsheet import to_csv
from barbu.features.pads.model.statistics import careers
from support.deals import finish
from support.pads import DUJARDIN, NAMES, SALAD, entry_of
from support.strategies import examples, rule_sets

ONLY_SALAD = {"extends": "dujardin", "play": ["salad"]}


def sheet(rules, *entries, names=NAMES[:4]):
    written = Sheet.new(barbu.load_rules(rules), names)
    for place, entry in enumerate(entries):
        written = put(written, place, entry)
    return written


def put(written, place, entry):
    return written.with_entry(place, read_entry(written.setup, entry))


def refusal(written, entry, place=None):
    with pytest.raises(EntryError) as refused:
        put(written, len(written.rows) if place is None else place, entry)
    for language in ("fr", "hu"):
        assert "{" not in refused.value.describe(language)
    return str(refused.value)


def king(declarer, taker=0, **more):
    counts = {"no_king_of_hearts.KH": [int(seat == taker) for seat in range(4)]}
    return {"contract": "no_king_of_hearts", "declarer": declarer, "counts": counts} | more


def tricks(declarer, counts=(4, 3, 3, 3), **more):
    entry = {"contract": "no_tricks", "declarer": declarer, "counts": {"no_tricks.trick": counts}}
    return entry | more


@examples(100)
@given(rule_sets() | st.sampled_from(["classic", "hungarian"]), st.integers(0, 999))
def test_what_was_taken_in_a_real_game_scores_as_the_engine_does(rules, seed):
    game = finish(barbu.Game.new(rules, seed=seed), seed)
    written = Sheet.new(game.rules, NAMES[: len(game.players)])
    for index, deal in enumerate(game.finished_deals):
        terms = written.terms_of(index, deal.declarer)
        assert (terms.declarer, terms.standing.deals_left) == (
            deal.declarer,
            deal.terms.standing.deals_left,
        )
        written = put(written, index, entry_of(deal))
        assert written.scores_at(index) == deal.scores
        offered = form_for(written.setup, deal.contract).doubles
        pairs = {(each.by, each.of) for each in offered}
        count = len(game.players)
        for pair in deal.terms.doubles:
            assert tuple((seat - deal.declarer) % count for seat in pair) in pairs
    assert (written.totals, written.winners) == (game.totals, game.winners)
    assert written.with_stored_rows(written.rows_to_data(), False) == written


def test_the_salad_of_the_box_is_minus_200():
    assert sheet(ONLY_SALAD, DUJARDIN[5] | {"declarer": 0}).totals[0] == -200


def test_doubles_are_settled_as_in_pagats_example():
    queens = {"contract": "no_queens", "declarer": 0, "counts": {"no_queens.Q": [1, 0, 1, 2]}}
    doubles = [[1, 0], [1, 2], [1, 3], [2, 0], [0, 2]]
    assert sheet("classic", queens | {"doubles": doubles}).totals == (-12, 24, -12, -24)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"no_hearts.H": [4, 1, 3, 1]}, "that makes 9 hearts, but there are 8"),
        ({"no_hearts.H": [4, 0, 3, 0]}, "that makes 7 hearts, but there are 8"),
        ({"no_king_of_hearts.KH": [1, 0, 1, 0]}, "only one player can have taken the king"),
        ({"no_last_two.last_trick": [0, 0, 0, 0]}, "somebody must have taken the last trick"),
        ({"no_king_of_hearts.KH": [0, 1, 0, 0]}, "Béla has the king of hearts, so must have at"),
        ({"no_hearts.H": [5, 0, 2, 1]}, "Anna has 5 hearts, so must have at least 2 tricks"),
        ({"no_queens.Q": [0, 4, 0, 0]}, "Béla has 4 queens, so must have at least 1 heart"),
        ({"no_queens.Q": [2, 1, 0, 1]}, "Anna cannot have taken 1 trick, 4 hearts, 2 queens"),
        ({"no_last_two.second_last_trick": [1, 0, 0, 0]}, "Anna cannot have taken 1 trick"),
        ({"no_hearts.H": [4, 0, 4]}, "there must be 4 numbers, one for each player, not 3"),
        ({"no_hearts.H": [9, -1, 0, 0]}, "-1 is not between 0"),
        ({"no_hearts.H": [4, 0, 3, True]}, "expected a whole number"),
        ({"no_heart.H": [4, 0, 3, 1]}, "did you mean “no_hearts.H”"),
        (
            {"no_tricks.trick": [1, 0, 4, 3], "no_queens.Q": [1, 0, 2, 1]},
            "Béla has the second-last trick, so must have at least 1 trick",
        ),
    ],
)
def test_an_impossible_salad_is_refused_with_its_cause(changes, cause):
    assert cause in refusal(sheet(ONLY_SALAD), DUJARDIN[5] | {"counts": SALAD | changes})


def test_a_small_salad_is_accepted_exactly_when_the_cards_can_lie_that_way():
    deck = ["QH", "KH", "AH", "QS", "KS", "AS"]
    spare = [rank + suit for rank in "789TJQKA" for suit in "SHDC" if rank + suit not in deck]
    keys = {"t": "trick", "h": "H", "q": "Q", "k": "KH"}
    contracts = {name: {"points": {key: -1}} for name, key in keys.items()}
    rules = {"deck": 32, "players": 3, "remove": spare, "play": ["all"]}
    blank = sheet(
        rules | {"contracts": contracts | {"all": {"combines": list(keys)}}}, names=NAMES[:3]
    )

    def counts(piles):
        by_seat = [
            (len(p) // 3, sum("H" in c for c in p), sum("Q" in c for c in p), int("KH" in p))
            for p in piles
        ]
        return tuple(zip(*by_seat, strict=True))

    possible = {
        counts(
            [
                [*one * (seat == a), *(set(deck) - set(one) if seat == b else ())]
                for seat in range(3)
            ]
        )
        for one in itertools.combinations(deck, 3)
        for a, b in itertools.product(range(3), repeat=2)
    }

    def is_accepted(numbers):
        named = {f"{name}.{key}": n for (name, key), n in zip(keys.items(), numbers, strict=True)}
        try:
            return bool(put(blank, 0, {"contract": "all", "declarer": 0, "counts": named}))
        except EntryError:
            return False

    shares = [
        [each for each in itertools.product(range(total + 1), repeat=3) if sum(each) == total]
        for total in (2, 3, 2, 1)
    ]
    assert set(filter(is_accepted, itertools.product(*shares))) == possible


def test_contracts_and_declarers_come_as_the_rules_say():
    written = sheet("hungarian", king(2), tricks(3), tricks(0), tricks(1))
    assert "Cili has already picked" in refusal(written, king(2))
    assert refusal(written, king(3)) == "Cili declares this deal, not Dani"
    assert "next row is number 4" in refusal(written, tricks(2), place=-1)
    assert "deal 1 is “No tricks”" in refusal(sheet("dujardin"), king(0))
    assert "over" in refusal(sheet("dujardin", *DUJARDIN), DUJARDIN[0])


def test_a_layout_needs_the_places_that_score_and_no_seat_twice():
    written, domino = sheet("dujardin", *DUJARDIN[:6]), DUJARDIN[6]
    assert refusal(written, domino | {"order": [1]}) == "say who went out 2nd"
    assert "twice" in refusal(written, domino | {"order": [1, 1]})
    assert "layout" in refusal(written, domino | {"counts": SALAD})
    whole = put(written, 6, domino | {"order": [1, 0, 3, 2]})
    assert whole.scores_at(6) == (100, 300, 0, 0)


def test_doubles_must_follow_the_rules():
    blank = sheet("classic")
    assert "Anna: the declarer may only double back" in refusal(blank, king(0, doubles=[[0, 1]]))
    assert "another player" in refusal(blank, king(0, doubles=[[1, 1]]))
    assert "no doubling" in refusal(sheet("hungarian"), king(0, doubles=[[1, 0]]))
    short = {"extends": "classic", "play": ["no_tricks", "no_king_of_hearts", "domino"]}
    written = sheet(short, tricks(0, doubles=[[1, 0]]))
    assert compulsory_doublers(written.terms_of(1)) == [2, 3]
    assert "Dani: you owe" in refusal(written, king(0, doubles=[[2, 0]]))
    written = put(written, 1, king(0, doubles=[[2, 0], [3, 0]]))
    assert "Béla: you owe" in refusal(written, tricks(0), place=0)


def test_a_past_deal_is_corrected_or_undone_and_totals_follow():
    written = sheet("hungarian", king(0), tricks(1), tricks(2), tricks(3), tricks(0))
    assert put(written, 0, king(0, taker=3)).totals[3] == written.totals[3] + 50
    assert "already picked" in refusal(written, tricks(0), place=0)
    with_a_gap = written.without(0)
    assert (with_a_gap.totals[0], len(with_a_gap.rows)) == (written.totals[0] - 50, 5)
    swapped = put(put(with_a_gap, 4, king(0)), 0, tricks(0))
    assert swapped.totals == written.totals
    assert written.without(3).without(4).rows == written.rows[:3]


def test_a_free_row_counts_but_takes_no_turn():
    penalty = {"name": "Misdeal", "points": [0, -20, 0, 0]}
    written = sheet("dujardin", DUJARDIN[0], penalty, *DUJARDIN[1:])
    assert written.is_over
    assert written.without(1) == sheet("dujardin", *DUJARDIN)
    assert written.totals[1] == written.without(1).totals[1] - 20
    assert "each other" in refusal(written, penalty, place=0)


@pytest.mark.parametrize(("language", "separator"), [("fr", ";"), ("hu", ";"), ("en", ",")])
def test_a_spreadsheet_gets_numbers_as_numbers_and_names_as_text(language, separator):
    names = ["=1+1", 'Bé;la, "ő"', "-Cili", "@Dani"]
    free = {"name": "+cmd", "points": [0, 5, 0, 0]}
    content = to_csv(sheet("dujardin", DUJARDIN[0], free, names=names), language)
    assert content.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    head, deal, row, total = csv.reader(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    assert head[3:] == ["'=1+1", names[1], "'-Cili", "'@Dani"]
    assert (deal[2:], row[1]) == (["'=1+1", -10, -30, -20, -20], "'+cmd")
    assert total[3:] == [-10, -25, -20, -20]


def test_a_name_keeps_its_record_whatever_its_seat_and_only_like_contracts_are_averaged():
    first = sheet("dujardin", *DUJARDIN)
    second = sheet("dujardin", *DUJARDIN, names=["Emma", "Feri", "anna", "Dani"])
    other = sheet({"extends": "hungarian", "play": ["no_tricks"], "order": "fixed"}, tricks(0))
    anna, _, cili, _ = careers(first, [first, second, other])
    assert (anna.games, anna.wins, anna.averages["no_tricks"]) == (3, 1, -15)
    assert (cili.games, cili.wins, cili.averages["domino"]) == (2, 2, 150)


def test_the_form_says_which_cards_a_count_leaves_out():
    asked = form_for(sheet("classic").setup, "no_hearts").counts
    assert [(each.item, each.all, each.apart) for each in asked] == [
        ("no_hearts.H", 12, ["AH"]),
        ("no_hearts.AH", 1, []),
    ]


def test_a_pad_takes_only_so_many_counts(monkeypatch):
    monkeypatch.setattr("barbu.features.pads.model.sheet.MOST_COUNTS", 11)
    written = sheet("dujardin", *DUJARDIN[:5])
    assert "at most 11 counts" in refusal(written, DUJARDIN[5])
    assert put(written, 4, DUJARDIN[4]) == written
