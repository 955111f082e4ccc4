"""Weighs the options of one decision: for a hint, or to price the move that was made."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

from barbu.bots.random_bot import options as legal_options
from barbu.coach.evidence import Evidence, Gap
from barbu.coach.reasons import reason_for
from barbu.coach.trials import Trials
from barbu.coach.verdicts import Advice, Decision, Option
from barbu.engine.view import View
from barbu.locales import message
from barbu.rules.model import TrickContract

# Rollouts, in whole deals.
_FOR_A_HINT = 6000  # shared by the options
_FOR_SCREENING = 900  # likewise
_LEAST_EACH = 60
_IN_A_ROUND = 300  # for each option that is still in question
_MOST_ROUNDS = 36
_MOST_RIVALS = 4

# In spreads of the contract's score.
MISTAKE = 0.25
_NEGLIGIBLE = 0.01

# In standard errors.
_TOLD_APART = 2.5
_SURE = 3
_PRECISION = 0.08  # of a mistake's cost


def hint(view: View, names: Sequence[str], seed: int = 0) -> Advice:
    """Raises `BotError` out of turn."""
    legal_options(view)
    trials = Trials(view, _seed_for(view, seed))
    evidence = Evidence(trials.run(trials.moves, _share(trials, _FOR_A_HINT)))
    best = evidence.best_of(trials.moves)
    gaps = {move: evidence.gap(best, move) for move in trials.moves}
    return _advice(trials, evidence, best, gaps, names)


def judge(view: View, move: str, names: Sequence[str], seed: int = 0) -> Decision:
    """A quick look at every option, then fresh samples for as long as the verdict is in doubt."""
    trials = Trials(view, _seed_for(view, seed))
    played, bar = trials.representative(move), MISTAKE * trials.unit
    evidence = Evidence(trials.run(trials.moves, _share(trials, _FOR_SCREENING)))
    best = evidence.best_of(trials.moves)
    gaps = {each: evidence.gap(best, each) for each in trials.moves}
    ahead = {each: evidence.gap(each, played) for each in trials.moves if each != played}
    rivals = [each for each, gap in ahead.items() if gap.at_most(_TOLD_APART) > bar]
    if rivals:
        rivals = sorted(rivals, key=lambda each: -ahead[each].mean)[:_MOST_RIVALS]
        evidence, best = _settle(trials, played, rivals)
        gaps = _gaps_after_settling(evidence, best, played, ahead)
    advice = _advice(trials, evidence, best, gaps, names, move)
    cost = next(option.cost for option in advice.options if option.move == move)
    is_mistake = cost >= bar and gaps[played].at_least(_SURE) > 0
    return Decision(len(view.history), trials.seat, move, cost, is_mistake, advice)


def _settle(trials: Trials, played: str, rivals: list[str]) -> tuple[Evidence, str]:
    """The samples that raised the suspicion are not used: they were picked for their luck."""
    evidence, bar = Evidence(), MISTAKE * trials.unit
    for _ in range(_MOST_ROUNDS):
        evidence.batches.append(trials.run([played, *rivals], _IN_A_ROUND))
        leader = evidence.best_of(rivals)
        gap = evidence.gap(leader, played)
        rivals = [
            each
            for each in rivals
            if each == leader
            or (
                evidence.gap(leader, each).at_least(1) <= 0
                and evidence.gap(each, played).at_most(_TOLD_APART) > bar
            )
        ]
        is_priced = gap.at_least(_SURE) > bar and gap.error <= _PRECISION * gap.mean
        if is_priced or gap.at_most(_SURE) < bar:
            break
    return evidence, leader if gap.mean > 0 else played


def _gaps_after_settling(
    evidence: Evidence, best: str, played: str, screened: dict[str, Gap]
) -> dict[str, Gap]:
    """Options that were not tried again keep their distance from the move that was played."""
    lead = evidence.gap(best, played)
    return {played: lead} | {
        move: evidence.gap(best, move) if move in evidence else Gap(lead.mean - gap.mean, gap.error)
        for move, gap in screened.items()
    }


def _advice(
    trials: Trials,
    evidence: Evidence,
    best: str,
    gaps: dict[str, Gap],
    names: Sequence[str],
    played: str | None = None,
) -> Advice:
    view = trials.view

    def cost(move: str) -> float:
        gap = gaps[move]
        is_clear = gap.at_least(_TOLD_APART) > 0 and gap.mean > _NEGLIGIBLE * trials.unit
        return round(gap.mean, 2) if is_clear else 0.0

    def points(move: str) -> float:
        """From the paired gap, which is far surer, unless more than this score goes into it."""
        contract = view.terms.contract
        is_swept = isinstance(contract, TrickContract) and contract.sweep_reverses
        if is_swept or view.phase.name in ("contract", "doubling"):
            return trials.expected_points(move)
        return trials.expected_points(best) - view.rules.sign * max(gaps[move].mean, 0)

    ranked = sorted(trials.moves, key=lambda move: (move != best, cost(move), gaps[move].mean))
    options = [
        Option(move, round(points(tried), 2), cost(tried))
        for tried in ranked
        for move in view.legal_moves
        if trials.representative(move) == tried
    ]
    worse = [move for move in ranked if cost(move) and move in evidence]
    if worse:
        # With no move to answer for, the nearest real mistake teaches more than a near miss.
        other = next((move for move in worse if cost(move) >= MISTAKE * trials.unit), worse[-1])
        named = played if played and trials.representative(played) in worse else None
        other = trials.representative(named) if named else other
        return Advice(options, reason_for(trials, evidence, best, other, names, named))
    if len(options) == 1:
        return Advice(options, message("reason.only_move"))
    return Advice(options, message("reason.all_alike" if len(ranked) == 1 else "reason.too_close"))


def _share(trials: Trials, rollouts: int) -> int:
    sets_of_rollouts = 2 if trials.view.phase.name == "doubling" else max(len(trials.moves), 2)
    return max(rollouts // sets_of_rollouts, _LEAST_EACH)


def _seed_for(view: View, seed: int) -> int:
    return int.from_bytes(
        hashlib.sha256(repr((seed, view.hand, view.history)).encode()).digest()[:7]
    )
