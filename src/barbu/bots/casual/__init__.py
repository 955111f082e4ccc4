"""The level `casual`: rules of thumb, worked out from the rule data. It looks no move ahead."""

from __future__ import annotations

from collections.abc import Callable

from barbu.bots.casual import calls, layout, tricks
from barbu.bots.random_bot import options
from barbu.engine.view import View

_CHOOSERS: dict[str, Callable[[View], str]] = {
    "contract": calls.choose_contract,
    "rank": calls.choose_rank,
    "trumps": calls.choose_trumps,
    "doubling": calls.choose_doubles,
    "tricks": tricks.choose_card,
    "layout": layout.choose_card,
}


class CasualBot:
    def __init__(self, seed: int | None = None) -> None:
        """The seed is unused: the same view always gets the same move."""

    def choose(self, view: View) -> str:
        moves = options(view)
        return moves[0] if len(moves) == 1 else _CHOOSERS[view.phase.name](view)
