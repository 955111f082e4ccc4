import pytest

from support.deals import CLUBS, DIAMONDS, HEARTS, SPADES, cards, deal, finish, legal, play, refusal

MIXED = (
    "7S 8S AS 7H 8H 7D 8D 7C",
    "9S KS 9H TH 9D TD 8C 9C",
    "TS JS JH QH JD QD TC JC",
    "QS KH AH KD AD QC KC AC",
)


def mixed(contract="no_tricks", **options):
    return deal("dujardin", contract, *MIXED, **options)


def test_the_declarer_leads():
    assert mixed(declarer=2).turn == 2


def test_a_player_must_follow_suit():
    led = play(mixed(), "8S")
    assert legal(led) == cards("9S KS")
    assert str(refusal(led, "9H")) == "you must follow suit: play a spade"


def test_nobody_has_to_play_high():
    assert "JS" in legal(play(mixed(), "8S KS"))
    assert "TS" in legal(play(mixed(), "8S 9S"))


def test_a_player_who_cannot_follow_plays_anything():
    void = play(mixed(), "AS 9S TS QS 7S KS JS")
    assert legal(void) == cards("KH AH KD AD QC KC AC")


def test_the_highest_card_of_the_suit_led_wins_and_leads_next():
    assert play(mixed(), "8S KS TS QS").turn == 1


def test_there_are_no_trumps():
    assert play(mixed(), "AS 9S TS QS 7S KS JS AH").turn == 1


def test_the_ace_is_high():
    assert play(mixed(), "AS KS TS QS").turn == 0


@pytest.mark.parametrize("rules", ["dujardin", "hungarian"])
@pytest.mark.parametrize("contract", ["no_hearts", "no_king_of_hearts", "salad"])
def test_hearts_may_be_led_at_any_time(rules, contract):
    assert "8H" in legal(deal(rules, contract, "8H"))


def test_a_deal_ends_after_the_trick_that_leaves_nothing_to_score():
    king_played = play(mixed("no_king_of_hearts", declarer=3), "KH 7H 9H")
    assert not king_played.is_over
    over = king_played.play("JH")
    assert over.is_over
    assert (over.turn, over.legal_moves, over.scores) == (None, (), (0, 0, 0, -80))
    assert refusal(over, "AH").code == "move.deal_over"


def test_no_last_two_is_played_to_the_end():
    assert len(finish(mixed("no_last_two")).history) == 32


@pytest.mark.parametrize(
    ("contract", "points"),
    [
        ("no_tricks", -80),
        ("no_hearts", -80),
        ("no_queens", -80),
        ("no_king_of_hearts", -80),
        ("no_last_two", -80),
        ("salad", -400),
    ],
)
def test_taking_everything_reverses_nothing(contract, points):
    swept = finish(deal("dujardin", contract, SPADES, HEARTS, DIAMONDS, CLUBS))
    assert swept.scores == (points, 0, 0, 0)


@pytest.mark.parametrize(
    ("contract", "points"),
    [("no_tricks", -10), ("no_hearts", -40), ("no_queens", -20), ("salad", -150)],
)
def test_dujardin_points_for_a_trick_of_hearts_with_king_and_queen(contract, points):
    assert play(mixed(contract), "7H 9H QH KH").scores == (0, 0, 0, points)


def test_the_second_last_trick_costs_30_and_the_last_50():
    start = deal(
        "dujardin", "no_last_two", "7S 9S TS JS QS KS AS 7H", "8H 9H TH JH QH KH AH 8S", DIAMONDS
    )
    six = "AS 8S 7D 7C KS 8H 8D 8C QS 9H 9D 9C JS TH TD TC TS JH JD JC 9S QH QD QC"
    assert play(start, f"{six} 7S KH KD KC 7H AH AD AC").scores == (-30, -50, 0, 0)


def test_the_boxs_own_example_of_a_salad_costs_200():
    start = deal(
        "dujardin",
        "salad",
        "9S TS JS QS KS AS 8S 7H",
        "7S 8H 9H TH JH 7D 7C AH",
        "8D 9D TD JD QD KD AD KH",
        "8C 9C TC JC QC KC AC QH",
    )
    seven = "AS 7S 8D 8C KS 8H 9D 9C QS 9H TD TC JS TH JD JC TS JH QD QC 9S 7D KD KC 8S 7C AD AC"
    assert play(start, f"{seven} 7H AH KH QH").scores[1] == -200


@pytest.mark.parametrize(
    ("contract", "trick", "points"),
    [
        ("no_king_of_hearts", "AH KH 2H 3H", 50),
        ("no_hearts", "AH KH 2H 3H", 40),
        ("no_queens", "AH QH 2H 3H", 40),
        ("no_queens", "AS QS 2S 3S", 20),
        ("no_tricks", "AS QS 2S 3S", 5),
        ("salad", "AH KH 2H 3H", 5 + 30 + 60),
        ("salad", "AH QH 2H 3H", 5 + 30 + 50),
    ],
)
def test_a_trick_scores_the_hungarian_points(contract, trick, points):
    start = deal("hungarian", contract, *trick.split())
    assert play(start, trick).scores == (points, 0, 0, 0)


def test_a_card_that_is_not_held_is_refused():
    assert str(refusal(mixed(), "KH")) == "the player in turn does not hold the king of hearts"


def test_nobody_passes_in_tricks():
    assert refusal(mixed(), "pass").code == "move.play_card"
