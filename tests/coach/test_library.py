"""The coach as programs call it."""

import json

import pytest

import barbu
from barbu.coach.what_if import analyse
from support.deals import record_with_a_mistake

BOOKS = "♠2 3 4 5 8 Q ♥2 7 ♦5 9 ♣3 4 Q"


def figures(advice, key):
    return {each["move"]: each[key] for each in advice["options"]}


def test_every_contract_is_ranked_and_low_cards_make_the_salad():
    advice = barbu.advise(barbu.position("hungarian", BOOKS), language="hu")
    assert (advice["best"], len(advice["options"])) == ("contract:salad", 6)
    assert "Saláta" in advice["text"]
    assert json.loads(json.dumps(advice))["best"] == advice["best"]


def test_known_hands_give_the_true_result_and_leave_the_advice_honest():
    view = barbu.position("dujardin", "♠7 8 9 10 J Q A ♥7", contract="no_king_of_hearts")
    honest = barbu.advise(view)
    # The next player has no spade, and throws the king on the first that is led.
    shown = barbu.advise(view, {1: "♥K ♦7 8 9 10 J Q K", 2: "KS", 3: "AH"})
    assert figures(shown, "points") == figures(honest, "points")
    assert (shown["best"], shown["text"]) == (honest["best"], honest["text"])
    assert "open_points" not in honest["options"][0]
    found = figures(shown, "open_points")
    assert (found["7H"], found["AS"] < -70) == (0, True)


def test_hands_that_contradict_the_moves_are_refused():
    view = barbu.position("dujardin", "♠7 8 9 A ♥7 8 9 K", moves="AS 7D JS QS")
    with pytest.raises(barbu.IllegalMove, match=r"move 2 .* holds the king of spades"):
        barbu.advise(view, {1: "KS"})


def test_in_the_last_deal_the_totals_give_each_option_its_chance_of_the_win():
    last = {"contracts_left": ["no_king_of_hearts"], "deal": 24, "contract": "no_king_of_hearts"}

    def chances(totals):
        view = barbu.position("hungarian", BOOKS, totals=totals, **last)
        return set(figures(barbu.advise(view), "win_chance").values())

    assert (chances([0, 51, 51, 51]), chances([51, 0, 0, 0])) == ({1}, {0})
    assert all(0.1 < each < 0.6 for each in chances([10, 0, 500, 500]))
    early = barbu.position("hungarian", BOOKS, totals=[0, 51, 51, 51], deal=2)
    assert "win_chance" not in barbu.advise(early)["options"][0]


def test_it_says_when_the_game_is_won_by_another_move_than_the_deal():
    # Only the layout, with its minus points, can close a gap to three rivals at once.
    view = barbu.position(
        "hungarian",
        "♠9 10 J Q ♥2 10 J ♦10 J Q ♣10 J Q",
        contracts_left="domino salad",
        totals=[0, 400, 400, 400],
        deal=19,
    )
    advice = barbu.advise(view)
    chances = figures(advice, "win_chance")
    assert chances[advice.get("for_the_win", advice["best"])] >= max(chances.values()) - 0.03


def test_no_contract_is_saved_for_a_deal_that_will_not_come():
    with pytest.raises(barbu.SetupError, match="by deal 24, the declarer has only one contract"):
        barbu.advise(barbu.position("hungarian", BOOKS, deal=24))


def test_the_ranking_is_the_same_whatever_was_played():
    view = barbu.position("classic", "♠A K Q 7 2 ♥K 10 ♦5 4 3 ♣J 9 8", moves="contract:domino")
    before, after = (analyse(view, list("ABCD"), played) for played in (None, "rank:2"))
    assert (after["best"], after["options"]) == (before["best"], before["options"])
    assert figures(after, "cost")["rank:2"] > 0


def test_only_the_seat_in_turn_is_advised():
    with pytest.raises(barbu.SetupError, match="it is the turn of seat 2"):
        barbu.advise(barbu.position("hungarian", BOOKS, declarer=2))


def test_a_game_is_reviewed():
    found = barbu.review(barbu.Game.from_record(record_with_a_mistake()), seat=0)
    (mistake,) = [each for each in found["decisions"] if each["is_mistake"]]
    assert (mistake["cost"], found["summaries"][0]["mistakes"]) == (80, 1)
    assert mistake["text"].endswith(".")
