"""Picks the move to advise, among those that are level, and the idea that explains it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from barbu.coach.contracts import for_contract
from barbu.coach.doubles import for_doubles
from barbu.coach.findings import TOLD_APART, Findings
from barbu.coach.habits import Habit
from barbu.coach.reasons import reason_for
from barbu.coach.verdicts import Explanation
from barbu.coach.words import tidy
from barbu.engine.moves import PASS
from barbu.locales import Message, message
from barbu.rules.cards import CARDS

_NEARLY_ALWAYS = 0.97


def explain(found: Findings, habits: Sequence[Habit], names: Sequence[str]) -> Explanation:
    view, leaders = found.view, found.leaders()
    played, tried = found.played, found.trials.representative
    top = played if played and tried(played) in leaders else leaders[0]
    if view.phase.name == "doubling" and view.legal_moves != (PASS,):
        return for_doubles(found, names)
    if len(view.legal_moves) == 1:
        return Explanation(top, message("idea.only_move"), message("reason.only_move"))
    if view.phase.name == "contract":
        return for_contract(found, leaders)
    if len(found.trials.moves) == 1:
        return Explanation(
            top, message("idea.equals"), message("reason.all_alike"), view.legal_moves
        )
    if (points := found.sure_points(top)) is not None and all(
        found.sure_points(move) == points and not found.cost(top, move) for move in view.legal_moves
    ):
        return Explanation(top, message("idea.settled"), message("reason.all_sure", points=points))
    followed = _followed(found, habits, leaders)
    return _by_doubles(found, top, names) or _by_habit(found, top, followed) or _plainly(found, top)


def _followed(found: Findings, habits: Sequence[Habit], leaders: Sequence[str]) -> list[Habit]:
    """The habits that may choose the move, the most telling first.

    One that says what to play may choose any move that the rollouts cannot tell from the best. One
    that only says what to keep must choose among the leaders.
    """
    played, tried = found.played, found.trials.representative
    level = [m for m in found.leaders(TOLD_APART) if not (played and found.cost(played, m))]
    if played and found.cost(leaders[0], played):
        level = [move for move in level if found.cost(move, played)]
    codes = [each.idea.code for each in habits]

    def may_choose(habit: Habit) -> bool:
        names_it = not found.trials.is_play or habit.idea.params.get("card") == habit.move
        return tried(habit.move) in leaders or (names_it and tried(habit.move) in level)

    return sorted(
        filter(may_choose, habits),
        key=lambda each: (codes.index(each.idea.code), tried(each.move) not in leaders),
    )


def _by_doubles(found: Findings, best: str, names: Sequence[str]) -> Explanation | None:
    """Puts the advice down to the doubles, if another move would clearly be better without them."""
    seat, doubles = found.trials.seat, found.view.terms.doubles
    rivals = [by if of == seat else of for by, of in doubles if seat in (by, of)]
    for other in _worse(found, best, found.view.legal_moves) if rivals else ():
        evidence = found.evidence(best, other)
        tried, own = map(found.trials.representative, (other, best))
        if evidence.gap(tried, own, "undoubled").at_least(TOLD_APART + 1) <= 0:
            continue
        shifts = (evidence.of(tried, "raw") - evidence.of(own, "raw")).mean(axis=0)
        rival = max(rivals, key=lambda each: found.view.rules.sign * shifts[each])
        if found.view.rules.sign * shifts[rival] <= 0:
            continue
        both = found.in_words(best=best, other=other)
        reason = message("reason.doubles_decide", gain=tidy(found.gap(best, other).mean), **both)
        idea = message("idea.doubles", name=names[rival], **both)
        return Explanation(best, idea, reason, _cards(best, other))
    return None


def _by_habit(found: Findings, top: str, habits: Sequence[Habit]) -> Explanation | None:
    """Explains by a habit that the rollouts bear out, above all one that the move played broke."""
    played = found.played
    if played:
        broken = [each for each in habits if played in each.against]
        for each in broken:
            if found.cost(each.move, played):
                return _borne_out(found, each, played)
        if found.cost(top, played):
            # A call that fell short still hears what speaks for the best one.
            apt = [e for e in habits if not found.trials.is_play and found.cost(e.move, played)]
            return _borne_out(found, apt[0], played) if apt else None
        habits = [each for each in habits if not found.cost(each.move, played)]
        for each in habits:
            if each in broken and each.principle and found.gap(each.move, played).mean > 0:
                return _as_a_habit(found, each, played)
        if top == played:
            habits = [each for each in habits if each.move == played] or habits
    tried = found.trials.representative
    habits = [each for each in habits if {*map(tried, each.against)} - {tried(each.move)}]
    if chosen := max(habits, key=lambda each: _support(found, each), default=None):
        if worse := _worse(found, chosen.move, chosen.against):
            return _borne_out(found, chosen, worse[0])
        return _as_a_habit(
            found, chosen, max(chosen.against, key=lambda m: found.gap(chosen.move, m).mean)
        )
    return None


def _support(found: Findings, habit: Habit) -> int:
    """Rates a habit from 0 to 3: by whether the moves against it do worse, and few others do."""
    tried = found.trials.representative
    against = {*map(tried, habit.against)} - {tried(habit.move)}
    worse = {
        move
        for move in found.trials.moves
        if found.cost(habit.move, move) or found.sounder_than(move) == tried(habit.move)
    }
    explained = len(against & worse)
    if 2 * explained < len(against):
        return min(explained, 1)
    return 3 if 2 * explained >= len(worse) else 2


def _borne_out(found: Findings, habit: Habit, other: str) -> Explanation:
    reason = reason_for(found, habit.move, other)
    return Explanation(habit.move, habit.idea, reason, _in_sight(found, habit), habit.principle)


def _as_a_habit(found: Findings, habit: Habit, other: str) -> Explanation:
    principle = habit.principle if found.gap(habit.move, other).mean > 0 else None
    is_sure = found.sure_points(habit.move) is not None
    idea = habit.idea if is_sure else message("idea.by_habit", habit=habit.idea.to_data())
    return Explanation(
        habit.move, idea, _level(found, habit.move), _in_sight(found, habit), principle
    )


def _plainly(found: Findings, best: str) -> Explanation:
    """Explains the best move where no habit accounts for it."""
    if worse := _worse(found, best, found.view.legal_moves):
        other = worse[0]
        tried = found.trials.representative(other)
        is_proved = found.is_beaten(other) and found.bounds[best].covers(found.bounds[tried])
        code = "idea.cannot_lose" if is_proved else "idea.no_cause"
        idea = message(code, **found.in_words(best=best, other=other))
        return Explanation(best, idea, reason_for(found, best, other), _cards(best, other))
    idea = message("idea.level")
    if found.sure_points(best) is not None:
        idea = message("idea.sure", **found.in_words(best=best))
    elif found.trials.is_play and _is_foregone(found):
        idea = message("idea.foregone")
    return Explanation(best, idea, _level(found, best))


def _is_foregone(found: Findings) -> bool:
    """Whether nearly every rollout of every move gave the seat one and the same score."""
    scores = [found.first.of(move, "merits") for move in found.trials.moves]
    usual = sorted(scores[0])[len(scores[0]) // 2]
    return all((each == usual).mean() >= _NEARLY_ALWAYS for each in scores)


def _level(found: Findings, best: str) -> Message:
    points = found.sure_points(best)
    if points is None:
        return message("reason.too_close")
    return message("reason.sure", points=points, **found.in_words(best=best))


def _worse(found: Findings, best: str, moves: Iterable[str]) -> list[str]:
    """The clearly worse moves: only the one played if it is, or else the nearest mistake first."""
    if found.played and found.cost(best, found.played):
        return [found.played]
    costs = {move: cost for move in moves if (cost := found.cost(best, move))}
    return sorted(costs, key=lambda m: (costs[m] < found.bar, abs(costs[m] - found.bar)))


def _in_sight(found: Findings, habit: Habit) -> list[str]:
    """The cards of the idea that can be pointed at."""
    lists = (each if isinstance(each, list) else [each] for each in habit.idea.params.values())
    in_sight = (*found.view.hand, *found.view.trick)
    return [str(card) for named in lists for card in named if card in in_sight]


def _cards(*moves: str) -> list[str]:
    return [move for move in moves if move in CARDS]
