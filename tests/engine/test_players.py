import pytest

import barbu
from barbu.engine.players import is_same_name
from barbu.features.pads.model.fixes import reseated
from barbu.features.pads.model.sheet import Sheet
from barbu.features.tables.model.seating import named_apart
from support.tables import RULES, names, table_of

MARKS = "\u00ad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u2060\u3164\ufe0f\ufeff\U000e0041"
ENGLAND, WALES = (
    "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{code}\x7f")
    for code in ("gbeng", "gbwls")
)


@pytest.mark.parametrize("mark", MARKS, ids=ascii)
def test_an_invisible_mark_makes_no_new_name_and_is_no_name(mark):
    assert all(is_same_name("North"[:at] + mark + "North"[at:], "North") for at in range(6))
    with pytest.raises(barbu.SetupError, match="must not be empty"):
        barbu.Game.new(RULES, [mark, "South", "West"])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Béla", "BE\u200d\u0301LA"),
        ("Anna B", "Anna\u00a0\u2003B \u2800"),
        ("Anna", "Ａｎｎａ"),
        ("Strauß", "STRAUSS"),
        ("❤", "❤\ufe0f"),
        ("علی", "علی\u200c"),
        ("رضا", "ر\u200cضا"),  # the first letter joins nothing anyway
        ("علی\u200cرضا", "علی\u200c\u200cرضا"),
        ("👩", "👩\u200d"),
    ],
)
def test_names_that_look_alike_are_the_same(one, other):
    assert is_same_name(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Béla", "Bela"),
        ("Jo Ann", "Joann"),
        ("علی\u200cرضا", "علیرضا"),
        ("क्\u200dष", "क्ष"),
        ("👩\u200d🚀", "👩🚀"),
        ("🏳\ufe0f\u200d🌈", "🏳\ufe0f🌈"),
        (ENGLAND, WALES),
    ],
)
def test_names_that_look_different_share_a_pad_and_are_kept_as_typed(one, other):
    assert Sheet.new(RULES, [one, other, "West"]).players == (one, other, "West")


def test_a_table_numbers_a_second_person_of_the_same_name_and_gives_no_bot_theirs():
    table = table_of("Lancelot\u200e", "Lancelot\u200b", "casual")
    assert names(table) == ["Lancelot\u200e", "Lancelot\u200b 2", "Ogier"]


def test_a_numbered_name_is_never_too_long():
    taken = []
    for _ in range(12):
        taken.append(named_apart("x" * 40, taken))
    assert (len(set(taken)), max(map(len, taken))) == (12, 40)


def test_a_pad_keeps_stored_twins_but_takes_no_new_ones():
    twins = ["North", "North\u200e", "\u3164"]
    with pytest.raises(barbu.SetupError, match="two players are called North"):
        Sheet.new(RULES, [*twins[:2], "West"])
    stored = Sheet.new(RULES, twins, stored=twins)
    assert reseated(stored, twins[::-1], [2, 1, 0]).players == tuple(twins[::-1])
    with pytest.raises(barbu.SetupError, match="two players are called North"):
        reseated(stored, [*twins[:2], "North\u200b"], [0, 1, 2])


def test_a_record_with_twins_and_an_invisible_name_opens():
    twins = ["North", "North\u200e", "\u3164"]
    record = barbu.Game.new(RULES, 3).to_record() | {"players": twins}
    assert barbu.Game.from_record(record).players == tuple(twins)
