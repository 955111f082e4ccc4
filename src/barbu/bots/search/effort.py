"""How hard each level thinks. Budgets are counts, never times, so that a seed repeats a game."""

from __future__ import annotations

from typing import NamedTuple


class Effort(NamedTuple):
    """Rollouts are counted as whole deals of 52 cards; shorter ones come in proportion."""

    card_rollouts: int
    call_rollouts: int
    stages: int  # the weakest moves are dropped after each
    deals_weighed: int = 0  # by how well they explain the play so far


EFFORTS = {
    "strong": Effort(card_rollouts=40, call_rollouts=400, stages=1),
    "expert": Effort(card_rollouts=1800, call_rollouts=4000, stages=3, deals_weighed=400),
}
