"""A position from one hand allows just what some whole deal would allow."""

import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import barbu
from barbu.engine.deal import begin_deal, opening_terms, positions
from barbu.engine.partial.deal import PartialDeal
from barbu.engine.partial.typed import read_cards, read_moves
from barbu.rules.cards import sort_cards
from support.deals import finish
from support.strategies import rule_sets, scaled

BOOKS = "2S 3S 4S 5S 8S QS 2H 7H 5D 9D 3C 4C QC"
FRENCH = "7S 8S 9S AS 7H 8H 9H KH"


def known_by(deal, seat):
    hands = tuple(hand if each == seat else () for each, hand in enumerate(deal.dealt))
    return PartialDeal.begin(opening_terms(deal.terms, deal.history), hands)


@settings(max_examples=scaled(40))
@given(rule_sets(), st.integers(0, 999))
def test_every_real_deal_is_possible_and_whatever_is_offered_can_be_dealt(rules, seed):
    chance, game = random.Random(seed), barbu.Game.new(rules, seed=seed)
    contract = chance.choice([None, *game.rules.play])
    played = finish(barbu.Deal.new(rules, game.deal.dealt, contract=contract), seed)
    seat, look_at = chance.randrange(len(played.dealt)), chance.randrange(len(played.history))
    partial = known_by(played, seat)
    for index, (deal, (_, move)) in enumerate(zip(positions(played), played.history, strict=False)):
        assert partial.view(seat) == deal.view(seat)
        if index == look_at:
            offered = partial.possible_moves()
            assert set(deal.legal_moves) <= set(offered)
            for each in offered[:20]:
                after = partial.play(each)
                assert after.dealt_to_fit(b"key").view(seat) == after.view(seat)
        partial = partial.play(move)


@pytest.mark.parametrize(
    "contract",
    [
        {"points": {"trick": -1}, "no_lead": "H"},
        {"points": {"trick": 1}, "trumps": "S", "must_overtrump": True, "must_shed": ["Q"]},
        {"points": {"trick": 1}, "trumps": "S", "must_trump": True, "must_overtrump": True},
        {"places": [2, 1], "start": "held", "after_ace": "run"},
    ],
)
def test_it_offers_exactly_the_moves_of_all_the_deals_that_fit(contract):
    gone = [rank + suit for rank in "789TJ" for suit in "SHDC"]
    rules = {"deck": 32, "players": [3], "remove": {"3": gone}, "play": ["own"]}
    rules |= {"contracts": {"own": contract}}
    for seed in range(12):
        played = finish(barbu.Game.new(rules, seed=seed).deal, seed)
        own, partial = played.dealt[0], known_by(played, 0)
        rest = sorted({*played.dealt[1], *played.dealt[2]})
        halves = combinations(rest, 4)
        ways = [(own, sort_cards(some), sort_cards({*rest} - {*some})) for some in halves]
        deals = [begin_deal(partial.terms, hands) for hands in ways]
        for _, move in played.history:
            assert set(partial.possible_moves()) == {m for deal in deals for m in deal.legal_moves}
            partial = partial.play(move)
            deals = [deal.play(move) for deal in deals if move in deal.legal_moves]


def test_the_hand_may_have_or_leave_out_what_it_has_played():
    moves = "contract:no_hearts,AS,TS,JS,QS"
    whole = barbu.position("dujardin-choice", FRENCH, moves=moves)
    assert whole == barbu.position("dujardin-choice", FRENCH.replace("AS", "").split(), moves=moves)
    assert (len(whole.hand), whole.turn, whole.tricks[0].winner) == (7, 0, 0)


def test_in_a_fixed_order_the_contract_follows_from_the_deal_or_can_be_named():
    assert barbu.position("dujardin", FRENCH, moves="AS").contract == "no_tricks"
    assert barbu.position("dujardin", FRENCH, deal=6).contract == "salad"
    assert barbu.position("dujardin", FRENCH, contract="domino").legal_moves[0] == "rank:7"
    assert len(barbu.position("dujardin", FRENCH).legal_moves) == 7


def test_the_contracts_left_and_the_doubles_owed_narrow_the_moves():
    view = barbu.position("hungarian", BOOKS, contracts_left="salad, domino")
    assert view.legal_moves == ("contract:domino", "contract:salad")
    last = {"declarer": 3, "contracts_left": ["trumps"], "moves": "contract:trumps trumps:S"}
    assert barbu.position("classic", BOOKS, owed=1, **last).legal_moves == ("double:3",)


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"hand": FRENCH + " KH"}, "the king of hearts is given twice"),
        ({"hand": FRENCH[3:]}, "the hand has 7 cards"),
        ({"hand": FRENCH + " AD"}, "the hand has 9 cards"),
        ({"hand": "2S " + FRENCH[3:]}, "2S is not in this deck"),
        ({"moves": "TS"}, r"move 1 \(TS\): .* does not hold the ten of spades"),
        ({"moves": "AS KH"}, r"move 2 \(KH\): .* does not hold the king of hearts"),
        ({"moves": "AS AS"}, "the ace of spades was played already, at move 1"),
        ({"moves": "TS JS QS KH", "declarer": 1}, "move 4 .* holds the seven of spades"),
        ({"moves": "AS 7D JS QS 7S TS"}, "cannot hold the ten of spades: with it, move 2 would"),
        ({"moves": "AS 7D 8D 9D"}, r"move 4 \(9D\): .* of spades would fit in nobody’s hand"),
        ({"moves": "rank:9 pass", "contract": "domino"}, "holds the nine of spades"),
        ({"moves": "rank:T", "contract": "domino"}, "the declarer holds no tens"),
        ({"moves": "AS banana"}, r"move 2 \(banana\): “banana” is not a move"),
        ({"moves": "contract:salad", "contract": "domino"}, "given as domino, but"),
        ({"totals": [1, 2]}, "totals: 4 players need a number each"),
        ({"contracts_left": "salade"}, "salad"),
        ({"seat": 4}, "seat: .* 0 .* 3"),
        ({"hand": 7}, "hand: .* list"),
        ({"moves": "AS " * 10_000}, "2000"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(asked, said):
    with pytest.raises(barbu.BarbuError, match=said):
        barbu.position("dujardin", **{"hand": FRENCH} | asked)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "as,qs;10h KD"),
        ("en", "♠A Q ♥10 ♦K"),
        ("en", "♠️AQ ❤️T ♦️K ♣️"),
        ("en", "A♠ Q♠ 10♥ K♦"),
        ("en", "AQ♠ 10♥ K♦"),
        ("en", "S: A Q  H: 10  D: K  C: -"),
        ("en", "ace and queen of spades, ten of hearts, king of diamonds"),
        ("en", "pique A D, cœur 10, carreau R"),
        ("fr", "AS QS TH KD"),
        ("fr", "As de pique, dame de pique, dix de coeur et roi de carreau"),
        ("fr", "♠AD ♥10 ♦R"),
        ("fr", "Ap Dp 10co Rca"),
        ("fr", "pique A D, 10co Rca"),
        ("hu", "pikk ász, pikk dáma, kőr tízes, káró király"),
        ("hu", "♠Á D ♥10 ♦K"),
        ("hu", "Pikk: ÁD, Kor: 10, Karo: K"),
        ("hu", "Ap Dp 10kő Kká"),
    ],
)
def test_cards_are_read_as_people_type_them(language, text):
    assert read_cards(text, language) == ["AS", "QS", "TH", "KD"]


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        ("fr", "7p 8c", "“8c” could be hearts or diamonds"),
        ("fr", "8c", "“8c” could be hearts or diamonds"),
        ("hu", "7k 8p", "“7k” could be hearts or diamonds"),
        ("en", "K♥ Q", "the queen has no suit"),
        ("hu", "kőr király, 7 pikk", "no card goes with spades"),
        ("en", "♠A 1 ♥2", "“1” is not a card"),
        ("en", "KH \x1b[2Jz", "is not a card"),
    ],
)
def test_what_could_be_misread_is_asked_about(language, text, said):
    with pytest.raises(barbu.SetupError, match=said):
        read_cards(text, language)


def test_the_notation_is_read_in_french_too():
    assert read_cards("8C", "fr") + read_cards("kh 8c", "fr") == ["8C", "KH", "8C"]
    with pytest.raises(barbu.SetupError, match="could be hearts or diamonds"):
        read_moves("7p 8c", "fr")


def test_a_double_keeps_its_commas():
    moves = read_moves("contract:trumps,trumps:S, double:0,2,Passe,double:1,2S R♥", "fr")
    assert moves == ["contract:trumps", "trumps:S", "double:0,2", "pass", "double:1", "2S", "KH"]
