"""The level `random`, and the one way that bots pick at random."""

from __future__ import annotations

import random

from barbu.engine.view import View
from barbu.errors import BotError


def options(view: View) -> tuple[str, ...]:
    if not view.legal_moves:
        raise BotError("bot.not_its_turn")
    return view.legal_moves


class RandomBot:
    """Any legal move, each as likely as the next."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose(self, view: View) -> str:
        moves = options(view)
        # Python promises the same stream across versions for random() alone.
        return moves[int(self._random.random() * len(moves))]
