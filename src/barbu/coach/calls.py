"""Why a contract or a double is the best: these rest on figures alone."""

from __future__ import annotations

from collections.abc import Sequence

from barbu.coach.findings import Findings
from barbu.coach.principles import Principle
from barbu.coach.verdicts import Explanation
from barbu.coach.words import tidy
from barbu.engine.moves import double_move, doubled_seats
from barbu.locales import message


def for_contract(found: Findings, best: str) -> Explanation:
    """Explains a contract by this hand against a usual one, and by what others gain by waiting."""
    trials, sign = found.trials, found.view.rules.sign
    points = {move: found.points(best, move) for move in trials.moves}
    usual = {move: trials.usual_points(move) for move in trials.moves}
    edges = {move: sign * (points[move] - usual[move]) for move in trials.moves}

    # It is set against the one that tempts: that was chosen at a cost, suits better or scores more.
    rivals = [move for move in trials.moves if move != best]
    fittest, richest = (
        max(rivals, key=edges.__getitem__),
        max(rivals, key=lambda m: sign * points[m]),
    )
    is_charged = found.played and found.cost(best, found.played)
    other = found.played if found.played and is_charged else fittest
    if (
        not is_charged
        and edges[fittest] <= edges[best]
        and sign * (points[richest] - points[best]) > 0
    ):
        other = richest
    if edges[other] > edges[best]:
        waits = trials.later[best] > trials.later[other]
        code = "idea.save_for_better" if waits else "idea.no_cause"
    elif sign * (points[other] - points[best]) > 0:
        code = "idea.save_richer"
    elif edges[best] > 0:
        code = "idea.suits_hand"
    else:
        code = "idea.least_bad" if edges[fittest] <= edges[best] else "idea.suits_less"
    both = found.in_words(best=best, other=other)
    reason = message(
        "reason.against_usual",
        points=tidy(points[best]),
        usual=tidy(usual[best]),
        against=tidy(points[other]),
        other_usual=tidy(usual[other]),
        **both,
    )
    principle: Principle | None = None if code == "idea.no_cause" else "spend_contract"
    return Explanation(best, message(code, **both), reason, (), principle)


def for_doubles(found: Findings, best: str, names: Sequence[str]) -> Explanation:
    """Explains doubles one by one, by the two seats' expected scores."""
    view, seat, played = found.view, found.trials.seat, found.played
    chosen = set(doubled_seats(best))
    if played and found.cost(best, played):
        seats, evidence = chosen ^ set(doubled_seats(played)), found.evidence(best, played)
    else:
        options = [set(doubled_seats(move)) for move in view.legal_moves]
        forced = set.intersection(*options)
        possible = set.union(*options) - forced
        seats = {each for each in possible if _matters(found, best, each)} | forced
        evidence = found.evidence(best)
        if not seats:
            idea = message("idea.even", names=[names[each] for each in sorted(possible)])
            return Explanation(best, idea, message("reason.too_close"))
    raw = evidence.of(best, "raw").mean(axis=0)
    margins = {each: view.rules.sign * (raw[seat] - raw[each]) for each in sorted(seats)}
    ahead = [each for each in margins if each in chosen and margins[each] > 0]
    behind = [each for each in margins if each not in chosen and margins[each] <= 0]
    is_owed = view.declarer in chosen & seats and view.terms.standing.owed[seat][view.declarer]
    if ahead:
        kind, about = "ahead", ahead
    elif is_owed:
        kind, about = "owed", [view.declarer]
    elif behind:
        kind, about = "not_ahead", behind
    else:
        return Explanation(best, message("idea.level"), message("reason.too_close"))
    rival = max(about, key=margins.__getitem__)
    figures = {"name": names[rival], "own": tidy(raw[seat]), "theirs": tidy(raw[rival])}
    idea = message(f"idea.{kind}", names=[names[each] for each in about])
    return Explanation(best, idea, message(f"reason.{kind}", **figures))


def _matters(found: Findings, best: str, seat: int) -> bool:
    """Whether it is clearly worse to decide otherwise about this seat."""
    otherwise = double_move({*doubled_seats(best)} ^ {seat})
    return otherwise in found.view.legal_moves and found.cost(best, otherwise) > 0
