"""Players who change chairs during a game."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import barbu
from barbu.features.pads.model.entries import EntryError, Played
from barbu.features.pads.model.fixes import reseated
from barbu.features.pads.model.sheet import Sheet, compulsory_doublers
from barbu.features.pads.model.spreadsheet import to_csv
from support.strategies import examples

CONTRACTS = {name: {"points": {"trick": -1}} for name in "xyz"}
CHOICE = {"contracts": CONTRACTS, "play": list("xyz"), "order": "choice"}
BLOCKS = CHOICE | {"declarer": "blocks", "doubling": {"who": "anyone", "owed": 2}}


def new(rules, count=0):
    sheet = Sheet.new(barbu.load_rules(rules), list("ABCD"))
    for _ in range(count):
        sheet = with_next(sheet)
    return sheet


def with_next(sheet, index=None):
    """The declarer picks the first contract that is left, and only compulsory doubles are made."""
    index = len(sheet.rows) if index is None else index
    terms = sheet.terms_of(index)
    contract = terms.contract.id if terms.contract else terms.standing.unused[terms.declarer][0]
    doubles = tuple((by, terms.declarer) for by in compulsory_doublers(terms))
    counts = {f"{contract}.trick": (7, 3, 2, 1)}
    return sheet.with_entry(index, Played(contract, terms.declarer, counts, (), doubles))


def seated(sheet, names, moved_at=None, first=None):
    return reseated(
        sheet, list(names), [sheet.players.index(name) for name in names], moved_at, first
    )


def declarers(sheet):
    return "".join(sheet.players[seat] for seat in sheet.declarers)


def picks(sheet):
    return [row and sheet.players[row.declarer] + row.contract for row in sheet.rows]


def totals(sheet):
    return dict(zip(sheet.players, sheet.totals, strict=True))


def test_a_wrong_order_hands_past_deals_on_and_a_move_does_not():
    sheet = new(CHOICE, 2)
    assert picks(seated(sheet, "ACBD")) == ["Ax", "Cx"]
    moved = seated(sheet, "ACBD", moved_at=2)
    assert (picks(moved), totals(moved)) == (["Ax", "Bx"], totals(sheet))
    assert declarers(moved) == "AB" + "DC" + "BDAC" * 2, "C still gets a turn in the first lap"
    assert [moved.players[dealer] for dealer, _ in moved.roles[:4]] == ["D", "A", "B", "A"]
    assert '2,"X","B"' in to_csv(moved, "en").decode()


def test_a_declarer_finishes_their_block_and_is_still_owed_the_same_doubles():
    moved = seated(new(BLOCKS, 2), "BACD", moved_at=2)
    assert declarers(moved) == "AAACCCDDDBBB"
    assert compulsory_doublers(moved.terms_of(2)) == [0, 2, 3]
    assert compulsory_doublers(moved.terms_of(3)) == []


def test_a_deal_from_before_the_move_is_entered_again_by_the_same_declarer():
    moved = seated(new(CHOICE, 2), "ACBD", moved_at=2)
    assert picks(with_next(with_next(moved.without(1).without(0)))) == ["Ax", "Bx"]


def test_a_move_can_be_put_earlier_or_later_or_taken_back():
    sheet = new(CHOICE, 3)
    moved = seated(sheet, "ACBD", moved_at=2)
    assert seated(moved, "ACBD") == moved, "as when somebody is only renamed"
    assert seated(moved, "ACBD", moved_at=3) == seated(sheet, "ACBD", moved_at=3)
    assert seated(moved, "ACBD", moved_at=0) == seated(sheet, "ACBD")
    assert seated(moved, "ABCD", moved_at=2) == sheet
    assert seated(moved, "ADCB", moved_at=2) == seated(sheet, "ADCB", moved_at=2)
    assert declarers(seated(moved, "ACBD", first=1))[:4] == "CDAB"


def test_no_correction_of_the_order_lets_anybody_pick_a_contract_twice():
    moved = seated(new(CHOICE, 2), "ACBD", moved_at=2)
    for contract in "yxy":  # D, C and B
        declarer, counts = moved.declarers[len(moved.rows)], {f"{contract}.trick": (13, 0, 0, 0)}
        moved = moved.with_entry(len(moved.rows), Played(contract, declarer, counts, (), ()))
    moved = with_next(moved)
    with pytest.raises(EntryError, match="deal 6 would then fall to C, who has already picked"):
        seated(moved, "ACBD", moved_at=0)


@examples(40)
@given(
    st.sampled_from([CHOICE, BLOCKS, CHOICE | {"order": "fixed", "rounds": 4}]),
    st.integers(1, 2),
    st.dictionaries(st.integers(1, 23), st.permutations("ABCD"), max_size=5),
)
def test_however_people_move_each_declares_their_share_and_the_game_ends(rules, times, moves):
    sheet = new(rules | {"rounds": times * rules.get("rounds", 1)})
    for index in range(sheet.deal_count):
        if index in moves and tuple(moves[index]) != sheet.players:
            moved = seated(sheet, moves[index], moved_at=index)
            assert (picks(moved), totals(moved)) == (picks(sheet), totals(sheet))
            sheet = moved
        sheet = with_next(sheet)
    assert sheet.is_over
    assert Counter(declarers(sheet)) == dict.fromkeys("ABCD", 3 * times)
    if sheet.setup.rules.order == "choice":
        assert set(Counter(picks(sheet)).values()) == {times}
    doubles = Counter(pair for row in sheet.rows for pair in row.doubles)
    assert list(doubles.values()) == [2] * 12 * ("doubling" in rules)
