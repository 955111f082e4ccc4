"""A choice of card with one point to it, kept only if playing it out bears the point out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from barbu.engine.deal import Deal
from barbu.learn.positions import for_learner, merit, moves_between, played_out
from barbu.learn.prices import sum_of_trick
from barbu.learn.script import LEARNER, Script
from barbu.locales import Message, message
from barbu.rules.cards import Card

SHORT_HAND = 3
_CARD_FLAWS = 3  # what each card beyond a short hand counts as
_MOST_CHECKS = 40  # for one point: each plays the deal out, once for every legal move


class Outcome(NamedTuple):
    deal: Deal  # as far as it is shown
    say: Message
    cards: Sequence[str] = ()
    is_priced: bool = False  # `say` gives the points of the last trick


class Puzzle(NamedTuple):
    ask: Message
    cards: Sequence[str]  # that it points at
    right: Sequence[str]
    outcomes: Mapping[str, Outcome]
    notice: tuple[Message, Sequence[str]] | None = None  # said before the question
    flaws: int = 0  # 0 where the point could not be plainer


# A puzzle for the seat in turn, if the position has this point.
Point = Callable[[Deal], Puzzle | None]


def seat_and_hand(deal: Deal) -> tuple[int, tuple[Card, ...]]:
    assert deal.turn is not None
    return deal.turn, deal.hands[deal.turn]


def find(points: Sequence[Point], positions: Iterable[Deal]) -> dict[Point, Deal]:
    """The plainest position for each point that has one. It stops once none can be bettered."""
    found: dict[Point, tuple[int, Deal]] = {}
    checks = dict.fromkeys(points, _MOST_CHECKS)
    for deal in positions:
        clutter = _CARD_FLAWS * max(len(seat_and_hand(deal)[1]) - SHORT_HAND, 0)
        for point in points:
            least = found[point][0] if point in found else None
            if not checks[point] or (least is not None and clutter >= least):
                continue
            puzzle = point(deal)
            if not puzzle or (least is not None and clutter + puzzle.flaws >= least):
                continue
            checks[point] -= 1
            if _is_borne_out(deal, puzzle.right):
                found[point] = clutter + puzzle.flaws, deal
        if all(point in found and not found[point][0] for point in points):
            break
    return {point: found[point][1] for point in points if point in found}


def _is_borne_out(deal: Deal, right: Sequence[str]) -> bool:
    """Whether each right move ends the deal better than each of the others."""
    seat, _ = seat_and_hand(deal)
    merits = {move: merit(played_out(deal.play(move)), seat) for move in deal.legal_moves}
    worst = min(merits[move] for move in right)
    return all(worst > each for move, each in merits.items() if move not in right)


def try_and_see(deal: Deal) -> Puzzle | None:
    """A puzzle that shows what each card comes to, for rules in which no other point shows."""
    seat, hand = seat_and_hand(deal)
    if not set(deal.legal_moves) <= set(hand):
        return None
    ends = {move: played_out(deal.play(move)) for move in deal.legal_moves}
    best = max(merit(end, seat) for end in ends.values())
    right = [move for move, end in ends.items() if merit(end, seat) == best]
    outcomes = {
        move: Outcome(
            end,
            message(
                "learn.ends" if move in right else "learn.ends_worse",
                points=end.scores[seat] - deal.scores[seat],
            ),
        )
        for move, end in ends.items()
    }
    ask = message("learn.try", card=right[0])
    return Puzzle(ask, right[:1], right, outcomes, flaws=len(right) == len(ends))


def pose(script: Script, point: Point, found: Deal, lead_in: int = 0) -> None:
    """Shows the last `lead_in` moves before the position, and then puts its puzzle."""
    deal = for_learner(found)
    puzzle = point(deal)
    assert puzzle
    assert deal.turn == LEARNER
    script.begin(for_learner(found, lead_in))
    if lead_in:
        script.add("deal")
        script.play(moves_between(script.deal, deal))
    if puzzle.notice:
        script.add("tell", *puzzle.notice)

    def answer(move: str) -> None:
        outcome = puzzle.outcomes[move]
        script.play(moves_between(deal, outcome.deal))
        if outcome.is_priced and (added := sum_of_trick(outcome.deal)):
            script.add("tell", added)
        script.add("praise" if move in puzzle.right else "retry", outcome.say, outcome.cards)

    script.ask(puzzle.ask, answer, puzzle.cards, puzzle.right)
