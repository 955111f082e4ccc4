"""The level `random`, and the one way that bots pick at random."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TypeVar

from barbu.engine.view import View
from barbu.errors import BotError

T = TypeVar("T")


def any_of(items: Sequence[T], rng: random.Random) -> T:
    # Python promises the same stream across versions for random() alone.
    return items[int(rng.random() * len(items))]


def options(view: View) -> tuple[str, ...]:
    if not view.legal_moves:
        raise BotError("bot.not_its_turn")
    return view.legal_moves


class RandomBot:
    """Any legal move, each as likely as the next."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose(self, view: View) -> str:
        return any_of(options(view), self._random)
