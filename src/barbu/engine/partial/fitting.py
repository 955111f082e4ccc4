"""Finds hands that fit what is known of who may hold each card."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from barbu.engine.terms import Hand
from barbu.rules.cards import Card

Holders = Mapping[Card, frozenset[int]]  # the seats that may have been dealt each card

_MOST_TRIES = 200


class Condition(NamedTuple):
    """A seat that was dealt any of `cards` was also dealt one of `excuses`."""

    seat: int
    cards: Hand
    excuses: Hand


class NoPlaceError(Exception):
    """No hands fit, and `card` is one that was left over."""

    def __init__(self, card: Card) -> None:
        self.card = card


def fit(
    holders: Holders,
    conditions: Sequence[Condition],
    seats: int,
    lots: random.Random | None = None,
) -> dict[Card, int]:
    """Gives each card a seat, and each seat as many. With `lots`, it is one way among all."""
    ways = [holders]
    left_over: list[Card] = []
    while ways and len(left_over) < _MOST_TRIES:
        way = ways.pop()
        try:
            placed = _share_out(way, seats, lots)
        except NoPlaceError as error:
            left_over.append(error.card)
            continue
        broken = next((each for each in conditions if _is_broken(each, placed)), None)
        if broken is None:
            return placed
        seat, cards, excuses = broken
        ways.append({**way, **{card: way[card] - {seat} for card in cards}})
        ways += [{**way, card: frozenset([seat])} for card in excuses if seat in way[card]]
    raise NoPlaceError(left_over[-1])


def _is_broken(condition: Condition, placed: Mapping[Card, int]) -> bool:
    seat, cards, excuses = condition
    return any(placed[c] == seat for c in cards) and all(placed[c] != seat for c in excuses)


def _share_out(holders: Holders, seats: int, lots: random.Random | None) -> dict[Card, int]:
    """Places the cards one by one, and moves others on to make room where it must."""
    size = len(holders) // seats
    hands: list[list[Card]] = [[] for _ in range(seats)]

    def place(card: Card, tried: set[int]) -> bool:
        allowed = sorted(holders[card] - tried)
        if free := [seat for seat in allowed for _ in range(size - len(hands[seat]))]:
            hands[lots.choice(free) if lots else free[0]].append(card)
            return True
        tried.update(allowed)
        for seat in allowed:
            for other in hands[seat]:
                if place(other, tried):
                    hands[seat][hands[seat].index(other)] = card
                    return True
        return False

    cards = list(holders)
    if lots:
        lots.shuffle(cards)
    for card in sorted(cards, key=lambda each: len(holders[each])):
        if not place(card, set()):
            raise NoPlaceError(card)
    return {card: seat for seat, hand in enumerate(hands) for card in hand}
