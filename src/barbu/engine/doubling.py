"""The round of doubles, and how they are settled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import ClassVar, Literal, NamedTuple

from barbu.engine.moves import PASS, double_move, doubled_seats, kind_of
from barbu.engine.terms import Hand, Terms
from barbu.errors import IllegalMove
from barbu.rules.model import AFTER


@dataclass(frozen=True, slots=True)
class DoublingRound:
    name: ClassVar[Literal["doubling"]] = "doubling"
    turn: int
    is_extra: bool = False  # for doubling back those who doubled after this player's own turn

    def legal_moves(self, terms: Terms, hand: Hand) -> tuple[str, ...]:
        seats = [seat for seat in range(terms.setup.player_count) if self.may_double(terms, seat)]
        compulsory = self.is_compulsory(terms)
        return tuple(
            double_move(chosen)
            for size in range(len(seats) + 1)
            for chosen in combinations(seats, size)
            if terms.declarer in chosen or not compulsory
        )

    def may_double(self, terms: Terms, seat: int) -> bool:
        return not self._bar(terms, seat)

    def is_compulsory(self, terms: Terms) -> bool:
        owed = terms.standing.owed[self.turn][terms.declarer]
        return owed >= terms.standing.deals_left and not self.is_extra

    def refusal(self, terms: Terms, hand: Hand, move: str) -> IllegalMove:
        if move != PASS and kind_of(move) != "double":
            return IllegalMove("move.double_or_pass")
        seats = doubled_seats(move)
        if len(set(seats)) < len(seats):
            return IllegalMove("move.double_twice")
        bars = (self._bar(terms, seat) for seat in seats)
        return IllegalMove(next(filter(None, bars), "move.double_owed"))

    def _bar(self, terms: Terms, seat: int) -> str | None:
        """Why the player in turn may not double this seat."""
        assert terms.contract
        doubling = terms.setup.rules.doubling
        if seat == self.turn or seat >= terms.setup.player_count:
            return "move.double_nobody"
        if self.is_extra:
            return None if seat in _unanswered(terms, self.turn) else "move.double_late_only"
        if (seat, self.turn) in terms.doubles:
            return None if doubling.back else "move.no_doubling_back"
        if self.turn == terms.declarer:
            return "move.double_back_only"
        declarer_only = doubling.who == "declarer" or terms.contract.double_declarer_only
        return "move.double_declarer_only" if declarer_only and seat != terms.declarer else None

    def settle(self, terms: Terms, move: str) -> Terms:
        doubles = terms.doubles + tuple((self.turn, seat) for seat in doubled_seats(move))
        return replace(terms, doubles=doubles, doubling_turns=terms.doubling_turns + 1)


def next_to_double(terms: Terms) -> DoublingRound | None:
    """The next turn to double, if any. Each seat has one, the declarer last; extra turns follow."""
    doubling, count = terms.setup.rules.doubling, terms.setup.player_count
    if doubling.who == "off":
        return None
    order = [(terms.declarer + 1 + place) % count for place in range(count)]
    if terms.doubling_turns < count:
        return DoublingRound(order[terms.doubling_turns])
    late = [seat for seat in order if _unanswered(terms, seat)] if doubling.back == AFTER else []
    left = late[terms.doubling_turns - count :]
    return DoublingRound(left[0], is_extra=True) if left else None


def _unanswered(terms: Terms, seat: int) -> list[int]:
    """Those who doubled this seat after its own turn, and were not just doubling it back."""

    def place(player: int) -> int:
        return (player - terms.declarer - 1) % terms.setup.player_count

    return [
        by
        for index, (by, of) in enumerate(terms.doubles)
        if of == seat and place(by) > place(seat) and (seat, by) not in terms.doubles[:index]
    ]


class Settlement(NamedTuple):
    """One double: `by` adds `points` to their score, and `of` subtracts them."""

    by: int
    of: int
    points: int


def settlements(raw: Sequence[int], doubles: Sequence[tuple[int, int]]) -> tuple[Settlement, ...]:
    return tuple(Settlement(by, of, raw[by] - raw[of]) for by, of in doubles)


def settled(raw: Sequence[int], doubles: Sequence[tuple[int, int]]) -> tuple[int, ...]:
    scores = list(raw)
    for by, of, points in settlements(raw, doubles):
        scores[by] += points
        scores[of] -= points
    return tuple(scores)
