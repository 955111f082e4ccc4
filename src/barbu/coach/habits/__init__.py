"""Recognises the ideas that could apply to a view, from the rule data alone and with no rollout.

To add one, write a function in its family's module, list it there with the others, and give its
sentence to the catalogues and its checker to `tests/support/claims.py`.
"""

from __future__ import annotations

from barbu.bots.position import Position
from barbu.coach.habits import avoiding, calls, layout, winning
from barbu.coach.habits.habit import Habit
from barbu.engine.view import View

__all__ = ["Habit", "habits_at"]


def habits_at(view: View) -> list[Habit]:
    """The habits that tell the legal moves apart, the most telling first."""
    if view.phase.name == "tricks":
        at = Position(view)
        avoids = (at.to_come + at.for_the_most or at.on_table) > 0
        family = (*winning.PRIZE_NOW, *avoiding.ALL) if avoids else winning.ALL
        cards = at.legal[::-1] if avoids else at.legal  # of equal cards, the one a player would use
        found = [each for finder in family for card in cards for each in finder(at, card)]
    elif view.phase.name == "layout":
        rows = layout.Rows(view)
        finders = layout.ALL if rows.is_race else ()
        found = [each for find in finders for move in view.legal_moves for each in find(rows, move)]
    elif view.phase.name == "rank":
        found = list(calls.for_ranks(view))
    else:
        found = list(calls.for_trumps(view)) if view.phase.name == "trumps" else []
    return [each for each in found if each.against]
