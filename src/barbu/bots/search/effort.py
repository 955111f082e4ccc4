"""How hard each level thinks. Budgets are counts, never times, so that a seed repeats a game."""

from __future__ import annotations

import math
from typing import NamedTuple

_FEWEST_GUESSES = 4  # fewer would only repeat the same few deals


class Effort(NamedTuple):
    """A level's budgets. Rollouts are counted in deals of 52 cards, so a short one counts less."""

    card_rollouts: int
    call_rollouts: int
    stages: int  # the weakest moves are dropped after each
    guesses: int = 0  # guesses at the hidden hands; with none, every deal is as likely
    reach: float = math.inf  # how far under the reader's best rating a card is still tried

    def cut_to(self, share: float) -> Effort:
        """Cuts each budget to that share, but never to less than `strong` has."""
        least, guesses = EFFORTS["strong"], int(self.guesses * share)
        if self.card_rollouts * share <= least.card_rollouts:
            return least
        return self._replace(
            card_rollouts=int(self.card_rollouts * share),
            call_rollouts=max(int(self.call_rollouts * share), least.call_rollouts),
            stages=math.ceil(self.stages * share),
            guesses=guesses if guesses >= _FEWEST_GUESSES else 0,
        )


EFFORTS = {
    "strong": Effort(card_rollouts=170, call_rollouts=400, stages=1, reach=14),
    "expert": Effort(card_rollouts=3000, call_rollouts=4000, stages=4, guesses=16),
}
