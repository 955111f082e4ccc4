"""Every option of a rule file, in a position where switching it changes the moves or the score."""

import pytest

import barbu
from barbu.rules.setup import set_up
from support.deals import CLUBS, DIAMONDS, HEARTS, SPADES, cards, deal, finish, legal, play

SUITS = (SPADES, HEARTS, DIAMONDS, CLUBS)
VOID_IN_SPADES = "7H TH KH QD 7D 8D 7C 8C"


def house(**keys):
    return barbu.load_rules({"extends": "dujardin", "players": [3, 4]} | keys)


def own(*hands, parts=None, **keys):
    """A deal of one contract with these keys."""
    rules = house(players=4, play=["own"], contracts={"own": keys} | (parts or {}))
    return deal(rules, "own", *hands)


def tricks(*hands, **keys):
    return own(*hands, points={"trick": -1}, **keys)


def layout(*hands, **keys):
    return own(*hands, **{"places": [30, 10]} | keys)


def course(players=4, **keys):
    """Each deal's contract, and its declarer counted from the first."""
    rules = house(play=["no_tricks", "no_hearts"], **keys)
    deals = finish(barbu.Game.new(rules, players, 1)).finished_deals
    return [((each.declarer - deals[0].declarer) % players, each.contract[3]) for each in deals]


@pytest.mark.parametrize(
    ("deck", "players", "size", "removed"),
    [
        (32, 6, 5, "7S 7C"),
        (36, 4, 9, ""),
        (36, 5, 7, "6S"),
        (52, 3, 17, "2S"),
        (52, 5, 10, "2S 2C"),
        (52, 6, 8, "2S 2C 2D 3S"),  # 2H scores
    ],
)
def test_deck_and_players_settle_the_hands_and_the_cards_taken_out(deck, players, size, removed):
    setup = set_up(house(deck=deck, players=[players]), players)
    assert (setup.hand_size, set(setup.removed)) == (size, cards(removed))


def test_cards_that_score_are_not_taken_out():
    rules = house(contracts={"no_queens": {"points": {"7S": -5}}})
    assert set(set_up(rules, 3).removed) == cards("7C 7D")


def test_cards_to_take_out_can_be_named():
    rules = house(players=[3, 5], remove={"3": ["8D", "8H"]})
    assert set(set_up(rules, 3).removed) == cards("8D 8H")
    assert set(set_up(rules, 5).removed) == cards("7S 7C")


def test_a_layout_row_steps_over_a_missing_card():
    rules = house(players=4, remove=["TS", "7H", "7D", "7C"])
    assert "JS" in legal(play(deal(rules, "domino", "9S", "JS"), "rank:9 9S"))
    assert "JS" not in legal(play(deal("dujardin", "domino", "9S", "JS"), "rank:9 9S"))


def test_direction_changes_the_drawing_only():
    left, right = (
        finish(barbu.Game.new(house(direction=way), 4, 1)) for way in ("clockwise", "anticlockwise")
    )
    assert left.totals == right.totals
    assert left.rules.direction != right.rules.direction


def test_the_winner_has_the_highest_or_the_lowest_total():
    high, low = (finish(barbu.Game.new(house(winner=best), 4, 1)) for best in ("highest", "lowest"))
    assert (
        high.totals[high.winners[0]]
        == max(high.totals)
        > low.totals[low.winners[0]]
        == min(low.totals)
    )


def test_order_rounds_and_blocks_settle_who_declares_what():
    assert course() == [(0, "t"), (1, "h")]
    assert course(rounds=2) == [(0, "t"), (1, "h"), (2, "t"), (3, "h")]
    assert course(3, declarer="blocks") == [(seat, name) for seat in range(3) for name in "th"]
    assert [seat for seat, _ in course(3, order="choice")] == [0, 1, 2, 0, 1, 2]
    assert [seat for seat, _ in course(3, order="choice", declarer="blocks")] == [0, 0, 1, 1, 2, 2]
    twice = course(3, order="choice", rounds=2)
    assert (
        sorted(twice[:6])
        == sorted(twice[6:])
        == [(seat, name) for seat in range(3) for name in "ht"]
    )


@pytest.mark.parametrize(
    ("points", "score"),
    [
        ({"QD": 7}, 7),
        ({"Q": -7}, -28),
        ({"D": 2}, 16),
        ({"D": 1, "Q": 10, "QD": 100}, 7 + 30 + 100),
        ({"D": 1, "QD": 0}, 7),
        ({"trick": 3}, 24),
        ({"trick": 1, "last_trick": 10, "trick_8": 100}, 118),
    ],
)
def test_a_card_scores_by_its_most_specific_key_and_tricks_add_up(points, score):
    assert finish(own(*SUITS, points=points)).scores == (score, 0, 0, 0)


@pytest.mark.parametrize(
    ("key", "length"),
    [("first_trick", 1), ("trick_3", 3), ("second_last_trick", 7), ("last_trick", 8)],
)
def test_a_particular_trick_scores_and_ends_the_deal(key, length):
    over = finish(own(*SUITS, points={key: -9}))
    assert (over.scores[0], len(over.history)) == (-9, 4 * length)


def test_points_of_both_signs_that_cancel_do_not_end_the_deal_early():
    assert not play(own(*SUITS, points={"KH": -5, "KD": 5}), "7S 7H 7D 7C").is_over


@pytest.mark.parametrize(("factor", "score"), [(1, -160), (0.5, -80), (-1, 160)])
def test_a_factor_multiplies_a_salads_points(factor, score):
    assert (
        finish(own(*SUITS, combines=["no_hearts", "no_queens"], factor=factor)).scores[0] == score
    )


def test_a_salad_takes_only_the_points_of_its_parts():
    parts = {"no_hearts": {"no_lead": "H", "sweep_reverses": True}}
    salad = own(HEARTS[3:] + " 7S", parts=parts, combines=["no_hearts"])
    assert "8H" in legal(salad)
    assert finish(own(*SUITS, parts=parts, combines=["no_hearts"])).scores[0] == -80


def test_salads_nest():
    assert finish(own(*SUITS, combines=["salad", "no_queens"], factor=-1)).scores[0] == 480


def test_a_barred_suit_is_led_only_from_a_hand_of_nothing_else():
    assert "7H" in legal(tricks("7H"))
    assert "7H" not in legal(tricks("7H", no_lead="H"))
    assert legal(tricks(HEARTS, no_lead="H")) == cards(HEARTS)


@pytest.mark.parametrize(
    ("until", "discard", "may_lead"),
    [("nothing_else", "7H", False), ("discarded", "7H", True), ("discarded", "7D", False)],
)
def test_a_discard_can_free_the_barred_suit(until, discard, may_lead):
    start = tricks("AS 8H", VOID_IN_SPADES, "KS", "QS", no_lead="H", no_lead_until=until)
    assert ("8H" in legal(play(start, f"AS {discard} KS QS"))) == may_lead


@pytest.mark.parametrize(
    ("shed", "allowed"),
    [
        ([], VOID_IN_SPADES),
        (["KH"], "KH"),
        (["Q", "KH"], "KH QD"),
        (["C"], "7C 8C"),
        (["AC"], VOID_IN_SPADES),
    ],
)
def test_a_player_who_cannot_follow_must_shed_the_cards_named(shed, allowed):
    assert legal(tricks("AS", VOID_IN_SPADES, must_shed=shed).play("AS")) == cards(allowed)


def test_obligations_go_follow_suit_then_trump_then_shed():
    keys = {"trumps": "C", "must_trump": True}
    assert legal(tricks("AD", VOID_IN_SPADES, must_shed=["KH"], **keys).play("AD")) == cards(
        "QD 7D 8D"
    )
    assert legal(tricks("AS", VOID_IN_SPADES, must_shed=["KH"], **keys).play("AS")) == cards(
        "7C 8C"
    )
    assert legal(tricks("AS", VOID_IN_SPADES, must_shed=["8"], **keys).play("AS")) == cards("8C")


@pytest.mark.parametrize(("reverses", "score"), [(False, -80), (True, 80)])
def test_taking_all_that_scores_can_reverse_the_score(reverses, score):
    assert finish(own(*SUITS, points={"H": -10}, sweep_reverses=reverses)).scores[0] == score


def test_taking_nearly_everything_reverses_nothing():
    start = own("AS 7H", "KS AH", "QS KH", "JS 8H", points={"K": -10}, sweep_reverses=True)
    assert max(finish(play(start, "AS KS QS JS 7H AH KH 8H")).scores) == 0


@pytest.mark.parametrize(("trumps", "winner"), [("none", 0), ("H", 1), ("C", 3)])
def test_a_fixed_trump_suit_wins_the_trick(trumps, winner):
    assert play(tricks(*SUITS, trumps=trumps), "AS 7H 7D 7C").turn == winner


def test_the_suit_that_the_declarer_names_wins_the_trick():
    assert play(tricks(*SUITS, trumps="named"), "trumps:D AS 7H 7D 7C").turn == 2


@pytest.mark.parametrize(
    ("must_trump", "must_overtrump", "allowed"),
    [
        (False, False, VOID_IN_SPADES),
        (True, False, "7H TH KH"),
        (False, True, "KH QD 7D 8D 7C 8C"),
        (True, True, "KH"),
    ],
)
def test_must_trump_and_must_overtrump_narrow_the_legal_cards(must_trump, must_overtrump, allowed):
    hands = ("AS", "JH 8H 9H AD KD JD AC KC", VOID_IN_SPADES)
    start = tricks(*hands, trumps="H", must_trump=must_trump, must_overtrump=must_overtrump)
    assert legal(play(start, "AS JH")) == cards(allowed)


@pytest.mark.parametrize(("start", "count"), [("9", 4), ("named", 8), ("held", 2)])
def test_the_start_rank_is_fixed_or_named_or_held(start, count):
    assert len(legal(layout("9S 9H 9D 9C KS KH KD KC", start=start))) == count


def test_a_held_rank_lapses_when_the_hand_has_none_that_could_start():
    rules = house(players=6, remove=["7S", "8S"])
    assert len(legal(deal(rules, "domino", "7H 7D 7C 8H 8D", players=6))) == 6


@pytest.mark.parametrize(
    ("ace", "start", "fits"),
    [("high", "K", True), ("low", "K", False), ("high", "7", False), ("low", "7", True)],
)
def test_the_ace_follows_the_king_or_goes_below_the_lowest_card(ace, start, fits):
    assert (
        "AS" in legal(layout(f"{start}S", "AS", start=start, ace=ace).play(f"{start}S"))
    ) == fits


@pytest.mark.parametrize(("after_ace", "laid"), [("nothing", 1), ("one_more", 2), ("run", 8)])
def test_an_ace_earns_no_more_cards_or_one_or_a_run(after_ace, laid):
    state = layout(*SUITS, start="A", after_ace=after_ace)
    for _ in range(laid):
        assert state.turn == 0
        state = state.play(state.legal_moves[0])
    assert state.turn != 0


def test_one_more_card_may_be_declined_and_another_ace_earns_another():
    after = layout("AS AH KS", start="A", after_ace="one_more").play("AS")
    assert (after.play("pass").turn, after.play("AH").turn, after.play("KS").turn) == (1, 0, 1)


@pytest.mark.parametrize(
    ("places", "out"), [([9], 1), ([9, 4], 2), ([9, 4, 4, 4], 1), ([0, 0, 0, -9], 3)]
)
def test_a_layout_ends_once_the_places_left_are_worth_the_same(places, out):
    over = finish(layout(places=places))
    assert len(over.phase.out) == out
    assert sorted(over.scores) == sorted([*places, 0, 0, 0][:4])


@pytest.mark.parametrize(("who", "count"), [("off", 0), ("declarer", 1), ("anyone", 7)])
def test_nobody_or_the_declarer_or_anyone_may_be_doubled(who, count):
    start = deal(house(doubling={"who": who}), "no_tricks")
    assert sum(move.startswith("double") for move in start.legal_moves) == count


def test_a_contract_can_let_only_its_declarer_be_doubled():
    rules = house(doubling={"who": "anyone"}, contracts={"salad": {"double_declarer_only": True}})
    assert legal(deal(rules, "salad")) == cards("pass double:0")


@pytest.mark.parametrize("back", [True, False])
def test_doubling_back_can_be_switched_off(back):
    doubled = deal(house(doubling={"who": "anyone", "back": back}), "salad").play("double:0,2")
    assert ("double:1" in legal(doubled)) == back
    assert ("double:1" in legal(play(doubled, "pass pass"))) == back


@pytest.mark.parametrize(("owed", "may_pass"), [(1, True), (2, False)])
def test_a_double_that_is_owed_becomes_compulsory(owed, may_pass):
    game = barbu.Game.new(house(doubling={"who": "declarer", "owed": owed}), 4, 1)
    assert ("pass" in game.legal_moves) == may_pass
