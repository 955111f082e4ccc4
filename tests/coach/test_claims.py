"""Every sentence of the coach is true. `support.claims` says what each one claims."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given

import barbu
from barbu.bots.search import prospects
from barbu.bots.search.calls import declarations
from barbu.coach import analysis, contracts, trials
from barbu.coach.habits import habits_at
from barbu.coach.holdings import flaws, strengths
from barbu.coach.proofs import bounds_of
from barbu.locales import LANGUAGES, Message, Translator, catalogue
from support import claims
from support.deals import random_states
from support.decisions import NAMES, Case
from support.hand_claims import HAND, check_hand
from support.strategies import examples, rule_sets, scaled

# These claim nothing by themselves.
PARTS = {"later_it", "later_some", "first", "among", "usual", "leak", "leak_times"}


def test_every_sentence_has_a_checker():
    codes = {f"{group}.{key}" for group in ("idea", "reason") for key in catalogue("en")[group]}
    assert codes - {f"reason.{part}" for part in PARTS} == set(claims.CLAIMS)
    assert set(catalogue("en")["hand"]) == set(HAND)


def check_advice(case, advice):
    case.advice = advice
    assert sorted(option["move"] for option in advice["options"]) == sorted(case.legal)
    assert advice["best"] == case.best
    assert advice["options"][0]["cost"] == 0 == min(option["cost"] for option in advice["options"])
    assert set(advice["cards"]) <= {*case.hand, *case.trick}
    json.dumps(advice, allow_nan=False)
    for said in (advice["idea"], advice["reason"]):
        claims.check(case, **said)
        assert all("{" not in Translator(code).say(Message(**said)) for code in LANGUAGES)
    for option in advice["options"]:
        assert not option.get("is_sure") or case.scores(option["move"]) == {option["points"]}
    bounds = bounds_of(case.view)
    if not getattr(case.state.terms.contract, "has_sweep", False):
        assert not any(each.covers(bounds[case.best]) for each in bounds.values())


def check_without_rollouts(case):
    for habit in case.lots.sample(habits := habits_at(case.view), min(len(habits), 4)):
        assert habit.move in case.legal
        assert set(habit.against) <= set(case.legal) - {habit.move}
        claims.check(case, *habit.idea)
    for move in case.legal if case.view.phase.name == "contract" else ():
        terms = case.lots.choice(declarations(case.view, move))
        for each in (*strengths(case.hand, terms), *flaws(case.hand, terms)):
            check_hand(case, terms.contract.id, *each.words)
            assert set() < set(each.cards) <= set(case.hand)
            assert all("{" not in Translator(code).say(each.words) for code in LANGUAGES)
    if case.view.phase.name in ("tricks", "layout") and len(case.hand) < 5:
        move = case.lots.choice(case.legal)
        worst, best = bounds_of(case.view)[move]
        assert all(worst <= case.sign * score <= best for score in case.scores(move))


def choices(rules, seed):
    """Of one deal of each contract, played at random."""
    game = barbu.Game.new(rules, seed=seed)
    deals = [game.deal] + [
        barbu.Deal.new(rules, game.deal.dealt, 1, name) for name in dict.fromkeys(game.rules.play)
    ]
    states = (state for n, deal in enumerate(deals) for state in random_states(deal, seed + n))
    return [state for state in states if len(state.legal_moves) > 1]


def test_what_is_said_under_any_rules_is_true(monkeypatch):
    monkeypatch.setattr(analysis, "ROLLOUTS_FOR_A_HINT", 24)
    monkeypatch.setattr(analysis, "ROLLOUTS_FOR_SCREENING", 24)
    monkeypatch.setattr(analysis, "ROLLOUTS_IN_A_ROUND", 12)
    monkeypatch.setattr(analysis, "LEAST_ROLLOUTS", 10)
    monkeypatch.setattr(analysis, "MOST_ROUNDS", 1)
    monkeypatch.setattr(trials, "ROLLOUTS_TO_PICK_A_CALL", 4)
    monkeypatch.setattr(contracts, "ROLLOUTS_FOR_A_HOLDING", 8)
    monkeypatch.setattr(prospects, "ROLLOUTS_FOR_A_RULE_SET", 0)
    checked = Counter()

    @examples(60)
    @given(rule_sets())
    def check(rules):
        for number, state in enumerate(choices(rules, checked.total())):
            case = Case(state)
            check_without_rollouts(case)
            if number % 4:
                check_advice(case, analysis.hint(case.view, NAMES))
            else:
                move = case.lots.choice(case.legal)
                check_advice(case, analysis.judge(case.view, move, NAMES))
            checked[bool(state.terms.doubles)] += 1

    check()
    assert min(checked[True], checked[False]) > scaled(600)


@pytest.mark.parametrize("rules", ["classic", "hungarian"])
def test_figures_agree_with_fresh_rollouts(rules):
    for state in random.Random(1).sample(choices(rules, 5), scaled(24)):
        case = Case(state, rollouts=600)
        check_advice(case, analysis.hint(case.view, NAMES))


def test_what_is_said_of_calls_late_in_a_game_is_true(monkeypatch):
    """Contracts run short, and doubles that are owed fall due."""
    monkeypatch.setattr(analysis, "ROLLOUTS_FOR_A_HINT", 300)
    codes = set()
    game = barbu.Game.new("classic", seed=12)
    while len(game.finished_deals) < 7:
        if len(game.finished_deals) > 2 and game.deal.phase.name in ("contract", "doubling"):
            advice = analysis.hint(game.view(game.turn), NAMES)
            check_advice(Case(game.deal), advice)
            codes.add(advice["idea"]["code"])
        # Nobody doubles until they must, and by then anybody may be doubled.
        game = game.play(game.legal_moves[-1 if game.deal.phase.name == "contract" else 0])
    assert {"idea.due", "idea.owed_waits", "idea.only_move"} <= codes
