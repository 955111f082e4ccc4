import pytest

import barbu
from barbu.locales import LANGUAGES
from barbu.rules.loading import PRESET_IDS
from barbu.rules.page import rules_page
from barbu.rules.page.text import page_as_text


def text(rules, language="en", players=None):
    return page_as_text(rules_page(barbu.load_rules(rules), language, players), language)


def names(rules, language):
    return [contract.name for contract in rules_page(barbu.load_rules(rules), language).contracts]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", PRESET_IDS)
def test_every_page_is_filled_in(rules, language):
    page = text(rules, language)
    assert "{" not in page
    assert page.count("\n## ") >= 7


def test_contracts_have_their_own_names():
    assert names("dujardin", "fr") == [
        *("Les plis", "Les cœurs", "Les dames", "Le Barbu", "Les deux derniers plis"),
        *("La salade", "La réussite"),
    ]
    assert names("hungarian", "hu") == [
        *("Barbue", "Kőr király nélküli", "Kőr nélküli", "Dáma nélküli", "Ütés nélküli", "Saláta")
    ]


@pytest.mark.parametrize(
    ("rules", "says", "never_says"),
    [
        ("dujardin", "With 3 players, take out 7♠ and 7♣. Everyone gets 10 cards.", "ticked off"),
        ("dujardin", "the declarer must have one", "may still pick the layout"),
        ("dujardin", "You end your turn yourself", "lowest total"),
        ("dujardin-choice", "24 deals with 3 players, 32 deals with 4", "always come in the order"),
        ("hungarian", "Every row opens with the jack.", "If you lay an ace"),
        ("hungarian", "So the king of hearts comes to +60.", "take out"),
        ("hungarian", "- each other queen: +20", "Doubling"),
        ("hungarian", "Pick it when a suit is missing from your hand.", "highest total"),
    ],
)
def test_a_page_says_what_its_data_says(rules, says, never_says):
    assert says in text(rules)
    assert never_says not in text(rules)


def test_a_page_for_one_table_leaves_other_player_counts_out():
    assert "With 5 players" in text("dujardin", players=5)
    assert "With 3 players" not in text("dujardin", players=5)
