"""Of two cards that do the same in this trick, the one that a good player uses up."""

from __future__ import annotations

from collections.abc import Sequence

from barbu.bots.position import Position
from barbu.engine.view import View
from barbu.rules.cards import CARDS


def soundest_first(view: View, moves: Sequence[str]) -> list[list[str]]:
    """Groups the cards that have the same suit, the same points and the same fate in this trick.

    A group begins with the card that leaves the best hand: its highest if only penalties are to
    come, and its lowest if only prizes are. Where both are, or a sweep is open, there is no group.
    """
    if view.phase.name != "tricks" or not view.trick:
        return []
    at = Position(view)
    stakes = [*at.later_tricks, at.for_the_most, *map(at.penalty, (*at.hand, *at.unseen))]
    avoids, seeks = max(stakes) > 0, min(stakes) < 0
    if avoids == seeks or at.may_be_swept:
        return []
    groups: dict[tuple[str, int, bool], list[str]] = {}
    for card in sorted((CARDS[move] for move in moves), key=lambda c: c.height, reverse=avoids):
        if at.must_lose(card) or at.must_win(card):
            groups.setdefault((card.suit, at.penalty(card), at.must_win(card)), []).append(card)
    return list(groups.values())
