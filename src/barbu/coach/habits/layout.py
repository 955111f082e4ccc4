"""The layout, where it pays to go out early."""

from __future__ import annotations

from collections.abc import Sequence

from barbu.bots.casual.layout import beyond
from barbu.coach.habits.habit import Habits, habit
from barbu.engine.layout import Layout
from barbu.engine.moves import PASS
from barbu.engine.view import View
from barbu.rules.cards import CARDS, SUITS, Card
from barbu.rules.model import LayoutContract


class Rows:
    """What lies beyond each card that can be laid."""

    def __init__(self, view: View) -> None:
        contract, layout, setup = view.terms.contract, view.phase, view.terms.setup
        assert isinstance(contract, LayoutContract)
        assert isinstance(layout, Layout)
        self.hand, self.may_stop = view.hand, layout.after_ace
        self.ace_earns = contract.after_ace != "nothing"
        self.cards = [CARDS[move] for move in view.legal_moves if move != PASS]
        places = setup.places(contract)[len(layout.out) :]
        self.is_race = view.rules.sign * (places[0] - places[-1]) > 0
        self.sides: dict[str, list[Sequence[Card]]] = {PASS: []}  # each from the nearest card
        for card in self.cards:
            row = setup.rows[contract.id][SUITS.index(card.suit)]
            self.sides[card] = beyond(card, row, layout.laid)

    def own_beyond(self, move: str) -> list[Card]:
        return [card for side in self.sides[move] for card in side if card in self.hand]

    def waits(self, move: str) -> dict[Card, int]:
        """For each own card beyond, how many of the others' must be laid on the way."""
        return {
            card: sum(each not in self.hand for each in side[:place])
            for side in self.sides[move]
            for place, card in enumerate(side)
            if card in self.hand
        }

    def longest_wait(self, move: str) -> int:
        return max(self.waits(move).values(), default=0)

    def lets_in(self, move: str) -> list[Card]:
        """The others' cards that would then fit."""
        return [side[0] for side in self.sides[move] if side[0] not in self.hand]

    def blocked(self, move: str) -> int:
        """How many of the others' cards lie beyond it, on the way to none of the player's own."""
        total = 0
        for side in self.sides[move]:
            own = [place for place, card in enumerate(side, 1) if card in self.hand]
            total += len(side) - max(own, default=0)
        return total


def open_way(rows: Rows, move: str) -> Habits:
    if wait := rows.longest_wait(move):
        waits = rows.waits(move)
        far = max(reversed(waits), key=waits.__getitem__)
        nearer = [each for each in rows.sides if rows.longest_wait(each) < wait]
        against = [each for each in nearer if each != PASS or rows.may_stop]
        yield habit("open_way", move, against, "idea.open_way", card=move, far=far)


def hold_gate(rows: Rows, move: str) -> Habits:
    for gate in sorted(rows.cards, key=rows.blocked, reverse=True):
        is_gate = rows.blocked(gate) and not rows.own_beyond(gate)
        if is_gate and (rows.own_beyond(move) or rows.blocked(move) < rows.blocked(gate)):
            yield habit("hold_gate", move, [gate], "idea.hold_gate", held=gate)


def let_nobody_in(rows: Rows, move: str) -> Habits:
    if move != PASS and not rows.lets_in(move):
        opening = [each for each in rows.cards if rows.lets_in(each)]
        yield habit("hold_gate", move, opening, "idea.lets_nobody_in", card=move)


def use_ace(rows: Rows, move: str) -> Habits:
    if rows.ace_earns and move in rows.cards and CARDS[move].rank == "A":
        others = [each for each in rows.cards if each.rank != "A"]
        yield habit(None, move, others, "idea.use_ace", card=move)


def lay_on(rows: Rows, move: str) -> Habits:
    if rows.may_stop and move != PASS:
        code = "idea.go_out" if len(rows.hand) == 1 else "idea.lay_on"
        yield habit(None, move, [PASS], code, card=move)


def free_own(rows: Rows, move: str) -> Habits:
    if own := rows.own_beyond(move):
        fewer = [each for each in rows.cards if len(rows.own_beyond(each)) < len(own)]
        yield habit("open_way", move, fewer, "idea.frees_own", card=move, cards=own)


def keep_spare(rows: Rows, move: str) -> Habits:
    for spare in rows.cards:
        if not rows.sides[spare] and (move == PASS or rows.sides[move]):
            yield habit(None, move, [spare], "idea.keep_spare", held=spare)


def block_more(rows: Rows, move: str) -> Habits:
    for other in rows.cards if move != PASS else ():
        if rows.blocked(other) > rows.blocked(move):
            yield habit("hold_gate", move, [other], "idea.blocks_more", card=move, held=other)


ALL = (open_way, hold_gate, let_nobody_in, use_ace, lay_on, free_own, keep_spare, block_more)
