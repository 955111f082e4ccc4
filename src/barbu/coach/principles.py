"""The ideas that good players use, by name."""

from __future__ import annotations

from typing import Literal, get_args

Principle = Literal[
    "duck_high",
    "shed_danger",
    "win_high",
    "empty_suit",
    "keep_guard",
    "keep_exit",
    "cheap_trick",
    "smoke_out",
    "dead_suit",
    "keep_low",
    "draw_trumps",
    "open_way",
    "hold_gate",
    "spend_contract",
]
PRINCIPLES: tuple[Principle, ...] = get_args(Principle)
