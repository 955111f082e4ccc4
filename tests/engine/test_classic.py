import pytest

import barbu
from barbu.engine.doubling import settled
from support.deals import cards, deal, finish, legal, play, random_states, refusal

NO_DOUBLES = "pass pass pass pass"
NO_SPADES = "2H 9H AH 2D 3D 4D 5D 6D 7D 2C 3C 4C 5C"
NO_SPADES_EITHER = "3H 4H QH 8D 9D TD JD QD KD 6C 7C 8C 9C"


def hearts_are_trumps(*hands):
    return play(deal("classic", "trumps", *hands), f"trumps:H {NO_DOUBLES}")


def test_one_player_declares_seven_deals_running_each_contract_once():
    deals = finish(barbu.Game.new("classic", 4, 1)).finished_deals
    assert len(deals) == 28
    for block in range(4):
        seven = deals[7 * block : 7 * block + 7]
        assert {each.declarer for each in seven} == {(deals[0].declarer + block) % 4}
        assert len({each.contract for each in seven}) == 7


@pytest.mark.parametrize(
    ("contract", "trick", "points"),
    [
        ("no_tricks", "AS 2S 3S 4S", -2),
        ("no_queens", "AS QS 3S 4S", -6),
        ("no_hearts", "AS AH 3S 4S", -6),
        ("no_hearts", "AS 2H 3S 4S", -2),
    ],
)
def test_a_trick_scores_the_published_points(contract, trick, points):
    start = deal("classic", contract, "AS", "QS 2S" if "H" not in trick else NO_SPADES, "3S", "4S")
    assert play(start, f"{NO_DOUBLES} {trick}").scores == (points, 0, 0, 0)


@pytest.mark.parametrize("contract", ["no_hearts", "no_king_of_hearts"])
def test_a_heart_may_be_led_only_from_a_hand_of_nothing_else(contract):
    mixed = play(deal("classic", contract, "2H 2S"), NO_DOUBLES)
    assert "may not lead hearts" in str(refusal(mixed, "2H"))
    hearts = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"
    assert legal(play(deal("classic", contract, hearts), NO_DOUBLES)) == cards(hearts)


def test_the_declarer_names_any_suit_as_trumps():
    assert legal(deal("classic", "trumps")) == cards("trumps:S trumps:H trumps:D trumps:C")


def test_a_trump_wins_the_trick_and_five_points():
    taken = play(hearts_are_trumps("AS", NO_SPADES, "2S", "3S"), "AS 2H 2S 3S")
    assert (taken.turn, taken.scores) == (1, (0, 5, 0, 0))


def test_when_trumps_are_led_a_player_beats_the_best_if_they_can():
    assert legal(hearts_are_trumps("8H", NO_SPADES).play("8H")) == cards("9H AH")
    assert legal(play(hearts_are_trumps("8H", NO_SPADES, NO_SPADES_EITHER), "8H AH")) == cards(
        "3H 4H QH"
    )


def test_in_a_plain_suit_nobody_has_to_play_high():
    assert legal(hearts_are_trumps("8S", "2S AS " + NO_SPADES[6:]).play("8S")) == cards("2S AS")


def test_a_player_who_cannot_follow_must_play_a_trump_that_heads_the_trick():
    led = hearts_are_trumps("AS", NO_SPADES, NO_SPADES_EITHER).play("AS")
    assert legal(led) == cards("2H 9H AH")
    assert refusal(led, "2D").code == "move.must_trump"
    assert legal(led.play("9H")) == cards("QH")
    assert refusal(led.play("9H"), "3H").code == "move.must_overtrump"


def test_a_player_who_cannot_head_the_trick_plays_anything():
    trumped = play(hearts_are_trumps("AS", NO_SPADES, NO_SPADES_EITHER), "AS AH")
    assert legal(trumped) == cards(NO_SPADES_EITHER)


def test_any_rank_may_start_the_layout_and_an_ace_gives_no_extra_turn():
    start = deal("classic", "domino", "AS")
    assert len(legal(start)) == 13
    assert play(start, f"rank:A {NO_DOUBLES} AS").turn == 1
    assert play(deal("classic", "domino", NO_SPADES), f"rank:K {NO_DOUBLES}").legal_moves == (
        "pass",
    )


def test_all_four_places_score_in_the_layout():
    over = finish(play(deal("classic", "domino"), f"rank:8 {NO_DOUBLES}"))
    assert [over.scores[seat] for seat in over.phase.out] == [45, 20, 5]
    assert sorted(over.scores)[0] == -5


def test_doubling_goes_from_the_seat_after_the_declarer_round_to_the_declarer():
    called = play(deal("classic", "no_tricks", declarer=2), NO_DOUBLES)
    assert [seat for seat, _ in called.history] == [3, 0, 1, 2]
    assert (called.turn, len(legal(called))) == (2, 13)


def test_a_player_doubles_any_set_of_the_others():
    start = deal("classic", "no_tricks")
    assert legal(start) == cards(
        "pass double:0 double:2 double:3 double:0,2 double:0,3 double:2,3 double:0,2,3"
    )
    assert start.play("double:3, 0").history == ((1, "double:0,3"),)
    assert refusal(start, "double:1").code == "move.double_nobody"
    assert refusal(start, "double:0,0").code == "move.double_twice"


@pytest.mark.parametrize(("contract", "call"), [("trumps", "trumps:S"), ("domino", "rank:8")])
def test_in_trumps_and_domino_only_the_declarer_may_be_doubled(contract, call):
    named = deal("classic", contract).play(call)
    assert legal(named) == cards("pass double:0")
    assert refusal(named, "double:2").code == "move.double_declarer_only"


def test_the_declarer_may_double_back_and_nobody_else():
    back = play(deal("classic", "no_tricks"), "double:0 double:1 double:0")
    assert legal(back) == cards("pass double:1 double:3 double:1,3")
    assert refusal(back, "double:2").code == "move.double_back_only"


def test_a_double_is_compulsory_once_those_owed_equal_the_deals_left():
    game, forced = barbu.Game.new("classic", 4, 1), []
    for _ in range(28 * 60):
        if game.is_over:
            break
        moves = game.legal_moves
        if any(move.startswith("double") for move in moves) and "pass" not in moves:
            forced.append(len(game.finished_deals) % 7)
            assert refusal(game, "pass").code == "move.double_owed"
        game = game.play(moves[0])  # a pass, where there is one
    assert forced == [5, 5, 5, 6, 6, 6] * 4


@pytest.mark.parametrize("seed", range(3))
def test_everyone_has_doubled_every_declarer_twice_by_the_end(seed):
    *_, over = random_states(barbu.Game.new("classic", 4, seed), seed)
    for block in range(4):
        seven = over.finished_deals[7 * block : 7 * block + 7]
        doubles = [pair for each in seven for pair in each.terms.doubles]
        declarer = seven[0].declarer
        assert all(doubles.count((seat, declarer)) >= 2 for seat in {0, 1, 2, 3} - {declarer})


def test_the_worked_settlement():
    assert settled([-6, 0, -6, -12], [(1, 0), (1, 2), (1, 3), (2, 0), (0, 2)]) == (
        -12,
        24,
        -12,
        -24,
    )


def test_the_worked_settlement_played_out():
    start = deal("classic", "no_queens", "AS 2H 3D 3C", "QS QH 2D 2C", "2S AH QD QC", "3S 3H AD AC")
    doubled = play(start, "double:0,2,3 double:0 pass double:2")
    over = play(doubled, "AS QS 2S 3S 2H QH AH 3H QD AD 3D 2D AC 3C 2C QC")
    assert (over.is_over, over.scores) == (True, (-12, 24, -12, -24))


def test_a_pair_who_doubled_each_other_settle_twice():
    assert settled([-10, 0, 0, 0], [(1, 0), (0, 1)]) == (-30, 20, 0, 0)
