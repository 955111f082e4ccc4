"""Numbers the moves. Seats count from the player's own, so one policy serves every seat."""

from __future__ import annotations

import operator
from typing import Any

from barbu.engine.moves import PASS, double_move, read_move
from barbu.errors import IllegalMove, quoted
from barbu.rules.cards import CARDS, RANKS, SUITS
from barbu.rules.setup import Setup


class Actions:
    """The numbers of all moves, as one seat has them."""

    def __init__(self, setup: Setup, seat: int) -> None:
        self.moves = (
            *CARDS.values(),
            PASS,
            *(f"rank:{rank}" for rank in RANKS),
            *(f"trumps:{suit}" for suit in SUITS),
            *(f"contract:{name}" for name in dict.fromkeys(setup.rules.play)),
            *_doubles(setup, seat),
        )
        self.numbers = {move: number for number, move in enumerate(self.moves)}

    def move_of(self, action: Any) -> str:
        try:
            number = operator.index(action)
        except TypeError:
            raise _fault("field.not_integer", value=quoted(action)) from None
        if not 0 <= number < len(self.moves):
            last = len(self.moves) - 1
            raise _fault("field.out_of_range", value=quoted(number), least=0, most=last)
        return self.moves[number]

    def action_of(self, move: str) -> int:
        move = read_move(move)
        if move not in self.numbers:
            kind = move.partition(":")[0]
            known = [other for other in self.moves if other.startswith(kind)] or [PASS]
            raise IllegalMove("field.unknown_value.far", value=quoted(move), known=known)
        return self.numbers[move]


def _fault(code: str, **params: Any) -> IllegalMove:
    return IllegalMove(code, **params).at("where.key", key="action")


def _doubles(setup: Setup, seat: int) -> list[str]:
    """Lists each set of rivals to double, in binary order with the next seat as the lowest bit."""
    if setup.rules.doubling.who == "off":
        return []
    rivals = [(seat + step) % setup.player_count for step in range(1, setup.player_count)]
    return [
        double_move(rival for bit, rival in enumerate(rivals) if chosen >> bit & 1)
        for chosen in range(1, 2 ** len(rivals))
    ]
