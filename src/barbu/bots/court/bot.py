"""Plays any member of the court: it thinks more or less, and then its habit has a say."""

from __future__ import annotations

import random
from collections.abc import Callable

from barbu.bots.court.members import Member
from barbu.bots.gentle import GentleBot, sensible_cards
from barbu.bots.position import Position
from barbu.bots.random_bot import options
from barbu.engine.moves import doubled_seats
from barbu.engine.view import View
from barbu.rules.cards import CARDS, Card


class CourtBot:
    def __init__(
        self, member: Member, seed: int | None, search: Callable[[View], str] | None
    ) -> None:
        self._member, self._search = member, search
        self._offhand = GentleBot(seed, member.care).choose
        self._random = random.Random(None if seed is None else f"study {seed}")

    def choose(self, view: View) -> str:
        member = self._member
        if member.doubles_anything and view.phase.name == "doubling":
            return max(options(view), key=lambda move: len(doubled_seats(move)))
        search = self._search if self._random.random() < member.study else None
        move = (search or self._offhand)(view)
        if view.phase.name != "tricks":
            return move
        at = Position(view)
        if view.rules.sign * at.values.total > 0:
            return move
        if _is_a_wild_gamble(at, CARDS[move]):
            move = self._offhand(view)
        return member.habit(at, CARDS[move], sensible_cards(at)) or move


def _is_a_wild_gamble(at: Position, card: Card) -> bool:
    """A search may head a trick with most of the deal's penalty, in the hope of being overtaken."""
    is_most = 2 * at.penalty(card) > abs(at.values.total)
    return is_most and not (at.must_lose(card) or at.may_be_swept)
