"""The levels `strong` and `expert`: sample the hidden hands, and play each option out."""

from __future__ import annotations

import hashlib

from barbu.bots.random_bot import options
from barbu.bots.search import calls, cards
from barbu.bots.search.effort import Effort
from barbu.engine.phases import is_after_ace
from barbu.engine.shuffle import shuffle_key
from barbu.engine.view import View

_CHOOSERS = {
    "contract": calls.choose_call,
    "rank": calls.choose_call,
    "trumps": calls.choose_call,
    "doubling": calls.choose_doubles,
    "tricks": cards.choose_card,
    "layout": cards.choose_card,
}


class SearchBot:
    def __init__(self, effort: Effort, seed: int | None = None) -> None:
        self.effort = effort
        self._key = shuffle_key(seed)

    def choose(self, view: View) -> str:
        moves = options(view)
        # After an ace it thinks even with nothing to lay: a quick pass would give that away.
        if len(moves) == 1 and not is_after_ace(view.phase):
            return moves[0]
        return _CHOOSERS[view.phase.name](view, self.effort, self._seed_for(view))

    def _seed_for(self, view: View) -> int:
        """The same view gets the same move, whatever the bot was asked before."""
        situation = repr((view.hand, view.history)).encode()
        return int.from_bytes(hashlib.sha256(self._key + situation).digest()[:7])
