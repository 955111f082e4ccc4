import re
from html.parser import HTMLParser
from itertools import islice

import pytest
from hypothesis import given

import barbu
from barbu.locales import Translator
from barbu.rules.cards import CARDS
from support.deals import deal, finish, play, random_states
from support.strategies import examples, rule_sets

NAMED = {Translator()("forms.card_name", rank=card[0], suit=card[1]): card for card in CARDS}


class Page(HTMLParser):
    """What a browser would make of it."""

    def __init__(self, shown):
        super().__init__()
        self.tags, self.open, self.words, self.cards = set(), [], [], {}
        self.feed(shown._repr_html_())
        assert self.open == []

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.open.append(tag)
        attributes = dict(attributes)
        assert set(attributes) <= {"class", "role", "aria-label"}
        if "aria-label" in attributes:
            self.cards[NAMED[attributes["aria-label"]]] = attributes["class"]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        if "style" not in self.open and data.strip():
            self.words.append(data.strip())

    def marked(self, kind):
        return {card for card, kinds in self.cards.items() if f"barbu-{kind}" in kinds}


def printed_cards(shown):
    return set(re.findall(r"\b[2-9TJQKA][SHDC]\b", str(shown)))


@examples(15)
@given(rule_sets())
def test_a_view_shows_its_hand_and_no_other_and_a_game_shows_all(rules):
    for game in islice(random_states(barbu.Game.new(rules, seed=0), 0), 0, 200, 23):
        held = {card for hand in game.deal.hands for card in hand}
        for shown in (game.view(0), game.view(None), game.deal):
            page = Page(shown)
            due = set(shown.hand) if isinstance(shown, barbu.View) else held
            assert printed_cards(shown) & held == due
            assert (set(page.cards) - page.marked("fits")) & held <= due <= set(page.cards)
        assert game.is_over or held <= printed_cards(game)


@pytest.mark.parametrize(("contract", "moves"), [("salad", "7S"), ("domino", "rank:7 7S")])
def test_a_view_looks_the_same_wherever_the_hidden_cards_are(contract, moves):
    one, other = (
        play(deal("dujardin", contract, "7S", *rivals), moves)
        for rivals in (["8S", "AC"], ["AC", "8S"])
    )
    assert str(one) != str(other)
    for seat in (0, None):
        assert str(one.view(seat)) == str(other.view(seat))
        assert one.view(seat)._repr_html_() == other.view(seat)._repr_html_()


def test_the_legal_cards_and_the_best_of_the_trick_stand_out():
    position = play(deal("dujardin", "salad", "7S", "KS", "8S AS"), "7S KS")
    page = Page(position)
    assert page.marked("legal") == {"8S", "AS"}
    assert page.marked("best") == {"KS"}
    assert "The trick: 7S (Seat 0), KS (Seat 1)" in str(position)


def test_a_layout_keeps_its_ranks_in_columns_when_cards_are_taken_out():
    position = play(deal("dujardin", "domino", "9S", "8S", players=3), "rank:9 9S 8S")
    assert str(position).split("The layout:\n")[1].splitlines()[:4] == [
        "     8S 9S __ .. .. .. ..",
        "  .. .. __ .. .. .. .. ..",
        "  .. .. __ .. .. .. .. ..",
        "     .. __ .. .. .. .. ..",
    ]
    assert Page(position).marked("laid") == {"8S", "9S"}


def test_a_finished_game_is_its_score_board():
    game = finish(barbu.Game.new("dujardin", ["Anna", "Béla", "王🎲"], seed=1))
    *_, headings, first, _, _, _, _, _, _, _, totals, result = str(game).splitlines()
    assert totals.split() == ["Total", *map(str, game.totals)]
    assert len(first) == len(totals) == len(headings) + 2  # two characters are two cells wide
    assert result == f"{game.players[game.winners[0]]} wins!"
    words = [word.replace("−", "-") for word in Page(game).words]
    assert words[-4:] == totals.split()
    assert result in words


def test_people_s_own_words_are_never_markup():
    names = ["<script>alert(1)</script>", '"><img src=x>', "A &amp; B", "</style><i>"]
    rules = {
        "extends": "classic",
        "name": "<h1>Ours",
        "play": ["no_queens"],
        "doubling": {"owed": 1},
        "contracts": {"no_queens": {"name": "<u>Queens"}},
    }
    games = list(random_states(barbu.Game.new(rules, names, seed=1), 0))
    for game in (games[7], games[-3], games[-1]):
        page = Page(game)
        assert page.tags.isdisjoint({"script", "img", "i", "h1", "u"})
        assert {*names, "<h1>Ours", "<u>Queens"} <= set(page.words)


def test_reprs_are_one_short_line():
    game = barbu.Game.new("hungarian", seed=1)
    for shown in (game, game.deal, game.view(0)):
        assert re.fullmatch(rf"<{type(shown).__name__} .{{10,75}}>", repr(shown))
