import itertools
import math

import pytest

import barbu
from barbu.coach import analysis
from barbu.coach.analysis import hint, judge
from barbu.coach.review import judgements, par, review_deal, review_game
from barbu.coach.summary import summarise
from barbu.engine.deal import positions
from barbu.locales import Translator
from support.deals import CLUBS, DIAMONDS, HEARTS, SPADES, deal, finish, play, random_states
from support.pads import NAMES


def advice_at(state):
    return hint(state.view(state.turn), NAMES)


def in_english(sentence):
    return Translator()(sentence["code"], **sentence["params"])


def surely(move, points, cost):
    return {"move": move, "points": points, "cost": cost, "is_sure": True}


def reason_at(state):
    return in_english(advice_at(state)["reason"])


def last_to_play_to_the_king():
    hands = "9S", "KH 7H 8H 9H TH JH QH AH", "8S", "7S AS"
    return play(deal("dujardin", "no_king_of_hearts", *hands), "9S KH 8S")


def test_a_planted_blunder_is_found_and_priced_exactly():
    view = last_to_play_to_the_king().view(3)
    blunder, duck = judge(view, "AS", NAMES), judge(view, "7S", NAMES)
    assert (blunder["cost"], blunder["is_mistake"], blunder["best"]) == (80, True, "7S")
    assert (duck["cost"], duck["is_mistake"]) == (0, False)
    assert blunder["options"] == [surely("7S", 0, 0), surely("AS", -80, 80)]


def test_the_reason_is_what_the_rollouts_found():
    risky = play(deal("dujardin", "no_king_of_hearts", "8S", "7S 9S TS JS QS KS AS 8D"), "8S")
    assert reason_at(risky).startswith("The king of hearts is still out, and 9♠ wins this trick")


def test_a_rule_that_flips_a_sign_flips_the_advice():
    rules = {"extends": "dujardin", "contracts": {"no_king_of_hearts": {"points": {"KH": 80}}}}
    hands = "9S", "KH 7H 8H 9H TH JH QH AH", "8S", "7S AS"
    state = play(deal(rules, "no_king_of_hearts", *hands), "9S KH 8S")
    assert advice_at(state)["best"] == "AS"
    assert advice_at(state)["idea"]["code"] == "idea.take_prize"


def test_options_that_cannot_be_told_apart_are_said_to_be_so():
    state = deal("dujardin", "no_tricks", SPADES, HEARTS, DIAMONDS, CLUBS)
    advice = advice_at(state)
    assert advice["reason"]["code"] == "reason.all_alike"
    assert advice["close"] == SPADES.split()[1:]
    assert {option["points"] for option in advice["options"]} == {-80}


def test_noise_is_never_a_mistake_where_the_options_are_worth_the_same():
    """Diamonds and clubs are mirror images, so only sampling can put one ahead."""
    state = deal("dujardin", "no_tricks", "9D TD JD QD 9C TC JC QC")
    verdicts = [judge(state.view(0), "9C", NAMES, seed) for seed in range(12)]
    assert not any(verdict["is_mistake"] for verdict in verdicts)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(analysis, "ROLLOUTS_FOR_A_HINT", 60)
    monkeypatch.setattr(analysis, "ROLLOUTS_FOR_SCREENING", 60)
    monkeypatch.setattr(analysis, "ROLLOUTS_IN_A_ROUND", 30)
    monkeypatch.setattr(analysis, "LEAST_ROLLOUTS", 15)
    monkeypatch.setattr(analysis, "MOST_ROUNDS", 2)


def test_swapping_hidden_cards_changes_no_cost(hasty):
    played = list(random_states(barbu.Game.new("hungarian", seed=4).deal, 4))[14]
    seat, first = played.turn, next(positions(played))
    reviews = []
    for turn in range(3):
        # The others' unplayed cards of each suit change hands, so every move so far stays legal.
        hands = [list(hand) for hand in played.dealt]
        for suit in "SHDC":
            places = [
                (other, place)
                for other, hand in enumerate(hands)
                for place, card in enumerate(hand)
                if other != seat and card.suit == suit and card in played.hands[other]
            ]
            cards = [hands[other][place] for other, place in places]
            for (other, place), card in zip(places, cards[turn:] + cards[:turn], strict=True):
                hands[other][place] = card
        again = barbu.Deal.new("hungarian", hands, first.declarer)
        again = play(again, " ".join(move for _, move in played.history))
        reviews.append((again.dealt, review_deal(again, seat, NAMES)["decisions"]))
    assert len({dealt for dealt, _ in reviews}) == 3
    assert reviews[0][1] == reviews[1][1] == reviews[2][1] != []


def test_a_lead_that_the_rivals_always_overtake_is_priced_so():
    rules = {"extends": "dujardin", "play": ["no_tricks"] * 5}
    game = barbu.Game.new(rules, 4, 1)
    while len(game.finished_deals) < 4:
        game = game.play(max(game.legal_moves, key=lambda card: card.height))
    last = finish(play(deal(rules, "no_tricks", "KS 7S 8S 9S 7H 8H 7D 7C", "", "", ""), "KS"))

    def cost(earlier):
        return judgements(last, 0, NAMES, earlier=earlier)[0]()["cost"]

    # Strangers duck the king, and these people would put the ace on it.
    assert cost(game.finished_deals) < 3 < 5 < cost(())


def test_the_summary_adds_up(hasty):
    game = finish(barbu.Game.new({"extends": "dujardin", "play": ["no_queens", "salad"]}, seed=3))
    reviews = list(review_game(game.finished_deals, 1, NAMES))
    summary = summarise(game.finished_deals, reviews, 1)
    costs = [each["cost"] for review in reviews for each in review["decisions"]]
    assert summary["result"] == game.totals[1] - sum(game.totals) / 4
    assert sum(summary["lost_by_contract"].values()) == pytest.approx(sum(costs))
    assert summary["play"] == pytest.approx(-sum(costs))
    assert summary["cards"] == pytest.approx(sum(review["par"] for review in reviews))
    assert summary["costliest"][0]["cost"] == max(costs)


def test_cards_that_leave_no_choice_are_all_the_result():
    played = finish(deal("dujardin", "no_tricks", SPADES, HEARTS, DIAMONDS, CLUBS))
    assert [par(played, seat) for seat in range(4)] == [-60, 20, 20, 20]


def test_the_reason_names_the_card_that_was_played_and_not_its_equal():
    hands = "9S", "KH 7H 8H 9H TH JH QH AH", "8S", "7S KS AS"
    view = play(deal("dujardin", "no_king_of_hearts", *hands), "9S KH 8S").view(3)
    assert in_english(judge(view, "AS", NAMES)["reason"]) == (
        "With 7♠ you are sure to score 0; with A♠, a sure −80."
    )


def said(advice):
    return " ".join(in_english(each) for each in (advice["idea"], advice["reason"]))


def test_doubles_are_not_blamed_for_a_card_that_is_best_without_them():
    hands = "7S", "KS", "TS", "2S QS 2H 3H 4H 5H 2D 3D 4D 5D 2C 3C 4C"
    state = play(deal("classic", "no_queens", *hands), "pass pass double:0,1,2 double:3 7S KS TS")
    advice = advice_at(state)
    assert (advice["best"], advice["principle"], advice["cards"]) == (
        "QS",
        "shed_danger",
        ["QS", "KS"],
    )
    assert said(advice).startswith("Drop Q♠ under K♠")
    assert "doubles" not in said(advice)


def test_a_move_that_cannot_do_worse_is_preferred_however_seldom_it_matters(hasty):
    hands = "9S", "AH KH JH 9H 7H 9D 7D 7C"
    view = play(deal("dujardin", "no_king_of_hearts", *hands), "9S").view(1)
    for seed in range(5):
        verdict = judge(view, "9D", NAMES, seed)
        assert (verdict["best"], verdict["lapse"]) == ("KH", "shed_danger")
        assert verdict["options"][0] == surely("KH", 0, 0)
        assert said(verdict).endswith("sure to score 0; 9♦ cannot do better, and may do worse.")


def test_a_sure_loss_is_exact_beside_a_move_that_is_not_sure():
    hands = "9S", "KH 7H 8H 9H TH JH QH AH", "7S AS", "8S"
    options = advice_at(play(deal("dujardin", "no_king_of_hearts", *hands), "9S KH"))["options"]
    assert options[1] == surely("AS", -80, 80)


def test_small_slips_are_a_leak_only_where_their_sum_is_sure():
    played = finish(deal("dujardin", "no_tricks", SPADES, HEARTS, DIAMONDS, CLUBS))
    slips = {
        "empty_suit": [1.5, 2, -0.5, 3],
        "duck_high": [2, -1, 2, -1],
        "win_high": [9],
        None: [9, 9],
    }
    decisions = [
        {"index": n, "cost": 0, "is_mistake": False, "unit": 10}
        | {"lapse": lapse, "slip": slip, "slip_error": 0.9}
        for lapse, own in slips.items()
        for n, slip in enumerate(own)
    ]
    review = {"decisions": decisions, "par": 0}
    places = [{"deal": 0, "index": n} for n in range(4)]
    assert summarise([played], [review], 0)["leaks"] == [
        {"principle": "empty_suit", "times": 4, "cost": 6, "decisions": places}
    ]


def test_noise_does_not_add_up_in_slips(hasty):
    view = deal("dujardin", "no_tricks", "9D TD JD QD 9C TC JC QC").view(0)
    verdicts = [judge(view, "9C", NAMES, seed) for seed in range(60)]
    error = math.hypot(*(each["slip_error"] for each in verdicts))
    assert abs(sum(each["slip"] for each in verdicts)) < 2.5 * error


def test_doubles_are_blamed_where_they_change_the_card():
    """Dani could drop his queen under the ace, but does better to keep it for Anna."""
    rules = {"extends": "dujardin", "doubling": {"who": "anyone"}}
    hands = "7S TS QS KS 7D 8D QD 9C", "9S 7H 8H TH QH KH AH AC", "8S JS 9D JD KD AD 8C JC"
    state = deal(rules, "no_queens", *hands)
    assert advice_at(play(state, "pass pass pass pass 9C AC JC"))["best"] == "QC"
    advice = advice_at(play(state, "pass pass double:0 double:3 9C AC JC"))
    assert said(advice).startswith("Without the doubles Q♣ would be better")
    assert advice["idea"]["params"]["name"] == NAMES[0]


def test_a_contract_that_suits_the_hand_is_said_to_be_saved():
    left = ["no_tricks", "no_queens", "no_last_two", "no_hearts", "no_king_of_hearts", "trumps"]
    # Which of these is good enough for trumps, but not too good, is a close matter.
    spades = "4S 5S 7S 8S 9S JS QS", "2S 4S 5S 7S 8S 9S JS", "2S 3S 4S 5S 7S 8S 9S"
    others = "7H QH 5D 7D 6C QC", "4H 9H 5D 7D 6C QC", "2H 7H 3D 7D 2C QC"
    views = (
        deal({"extends": "classic", "play": left}, None, " ".join(hand)).view(0)
        for hand in itertools.product(spades, others)
    )
    hints = (hint(view, NAMES) for view in views)
    advice = next(each for each in hints if "and save “Trumps”, which gains more" in said(each))
    assert advice["cards"]
    trumps = next(each for each in advice["options"] if each["move"] == "contract:trumps")
    assert trumps["points"] > trumps["usual"]
