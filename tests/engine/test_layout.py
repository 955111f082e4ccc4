from support.deals import CLUBS, DIAMONDS, HEARTS, SPADES, cards, deal, finish, legal, play, refusal


def reussite(*hands, players=4):
    return deal("dujardin", "domino", *hands, players=players)


def test_the_declarer_names_a_rank_that_they_hold():
    start = reussite("8S 8H 8D 8C TS TH KS KH")
    assert legal(start) == cards("rank:8 rank:T rank:K")
    assert refusal(start, "rank:9").code == "move.rank_not_held"
    assert refusal(start, "8S").code == "move.name_rank"


def test_the_declarer_opens_with_the_rank_named():
    named = reussite("8S 8H 8D 8C TS TH KS KH").play("rank:T")
    assert (named.turn, legal(named)) == (0, cards("TS TH"))


def test_seven_cannot_be_named_with_three_or_five_players():
    for players in (3, 5):
        start = reussite("7H 7D", players=players)
        assert refusal(start, "rank:7").code == "move.rank_incomplete"
    assert "rank:7" in legal(reussite("7H"))


def test_the_cards_that_fit_after_nine_nine_ten():
    start = reussite("9H", "9S", "TS", "8H TH 8S JS 9D 9C 7H QS")
    assert legal(play(start, "rank:9 9H 9S TS")) == cards("8H TH 8S JS 9D 9C")


def test_a_row_opens_with_the_start_rank_and_grows_without_gaps():
    second = play(reussite("9H", "9S TD JH"), "rank:9 9H")
    assert str(refusal(second, "TD")) == "the row of diamonds must open with the nine"
    assert str(refusal(second, "JH")) == "the ten of hearts must be laid first"


def test_rows_do_not_wrap_round():
    assert "AS" not in legal(play(reussite("7S", "AS"), "rank:7 7S"))


def test_a_player_who_can_lay_a_card_must():
    assert refusal(reussite(SPADES).play("rank:9"), "pass").code == "move.must_lay"


def test_a_player_who_cannot_lay_passes_and_that_is_a_move():
    stuck = play(reussite("9S 9H 9D 9C 8S TS JS QS", "7S 7H 7D 7C AS AH AD AC"), "rank:9 9S")
    assert stuck.legal_moves == ("pass",)
    assert stuck.play("pass").history[-1] == (1, "pass")


def test_an_ace_starts_a_run_of_any_cards_that_fit():
    running = play(reussite(SPADES), "rank:A AS KS QS")
    assert (running.turn, legal(running)) == (0, cards("JS pass"))


def test_pass_ends_a_run_at_any_point():
    assert play(reussite(SPADES), "rank:A AS pass").turn == 1
    assert play(reussite(SPADES), "rank:A AS KS pass").turn == 1


def test_the_turn_stays_after_an_ace_even_when_pass_is_all_there_is():
    running = play(reussite("AS 7S 8S 9S 7H 8H 9H 7D"), "rank:A AS")
    assert (running.turn, running.legal_moves) == (0, ("pass",))


def test_a_run_does_not_carry_over_to_the_next_player():
    assert play(reussite("AS", "KS"), "rank:A AS pass KS").turn == 2


def test_going_out_ends_the_run_and_those_out_are_skipped():
    out = play(reussite(SPADES, HEARTS, DIAMONDS, CLUBS), "rank:A AS KS QS JS TS 9S 8S 7S")
    assert (out.turn, out.is_over) == (1, False)
    assert play(out, "AH pass AD pass AC pass").turn == 1


def test_the_first_two_out_score_and_the_deal_ends_there():
    start = reussite(SPADES, HEARTS, DIAMONDS, CLUBS)
    over = play(start, "rank:A AS pass AH KH QH JH TH 9H 8H 7H AD KD QD JD TD 9D 8D 7D")
    assert over.is_over
    assert over.scores == (0, 300, 100, 0)


def test_with_three_players_the_deal_ends_when_one_is_left():
    over = finish(reussite(players=3))
    assert sorted(over.scores) == [0, 100, 300]
    assert sum(bool(hand) for hand in over.hands) == 1


def test_barbue_opens_with_the_jack_and_no_rank_is_named():
    assert legal(deal("hungarian", "domino", "JS JH")) == cards("JS JH")


def test_a_declarer_without_a_jack_may_pick_barbue_and_passes():
    start = deal("hungarian", None, "", "JS JH JD JC")
    assert start.play("contract:domino").legal_moves == ("pass",)


def test_in_barbue_an_ace_gives_no_extra_turn():
    assert play(deal("hungarian", "domino", "JS", "QS", "KS", "AS"), "JS QS KS AS").turn == 0


def test_barbue_takes_40_and_20_off_the_first_two_out():
    over = finish(deal("hungarian", "domino"))
    first, second = over.phase.out
    assert (over.scores[first], over.scores[second], sum(over.scores)) == (-40, -20, -60)
