"""Deals the hidden cards, uniformly over all the ways that fit what is known.

Cards are placed one at a time. `ways[room]` counts the ways to place the rest when the seats have
that much room left, so picking each card's seat in proportion to it makes every deal equally
likely. The rare facts that are not of the form "this seat lacks that card" are met by redealing.
"""

from __future__ import annotations

import math
from typing import Annotated

import numpy as np

from barbu.kernel.bits import count, lowest, scramble
from barbu.kernel.jit import inner, portable
from barbu.kernel.signatures import Buffer, Integers
from barbu.kernel.structs import IMPLICATION, KNOWLEDGE_SEAT, MOST_SEATS, SLOTS, Array

_MOST_REDEALS = 2000


def sample_hands(seats: Array, implications: Array, samples: int, seed: int) -> Array:
    """One row of hands for each sample."""
    hands = np.zeros((samples, MOST_SEATS), np.int64)
    cards, strides, room = (np.zeros(size, np.int64) for size in (SLOTS, MOST_SEATS, MOST_SEATS))
    ways = np.zeros(math.prod(missing + 1 for missing in seats["missing"].tolist()))
    _sample_hands(seats, implications, seed, cards, strides, room, ways, hands)
    return hands


@portable
def _sample_hands(
    seats: Annotated[Array, Buffer(KNOWLEDGE_SEAT)],
    implications: Annotated[Array, Buffer(IMPLICATION)],
    seed: int,
    cards: Integers,
    strides: Integers,
    room: Integers,
    ways: Annotated[Array, Buffer(np.float64)],
    hands: Annotated[Array, Buffer(np.int64, 2, is_result=True)],
) -> None:
    hidden, size = 0, 1
    for seat in range(len(seats)):
        hidden |= seats[seat].possible
        strides[seat] = size  # a `room` is a number with one digit a seat
        size *= seats[seat].missing + 1
    card_count = count(hidden)
    for index in range(card_count):
        cards[index] = 1 << lowest(hidden)
        hidden ^= cards[index]

    _count_ways(seats, cards, strides, room, ways)
    draw = seed
    for sample in range(len(hands)):
        for _ in range(_MOST_REDEALS):
            draw += SLOTS
            _deal(seats, cards, card_count, strides, room, ways, hands[sample], draw)
            if _fits(implications, hands[sample]):
                break


@inner
def _count_ways(seats: Array, cards: Array, strides: Array, room: Array, ways: Array) -> None:
    ways[0], cards_left = 1, 0
    for number in range(1, len(ways)):
        digit = 0
        while room[digit] == seats[digit].missing:
            cards_left -= room[digit]
            room[digit] = 0
            digit += 1
        room[digit] += 1
        cards_left += 1
        for seat in range(len(seats)):
            if room[seat] and seats[seat].possible & cards[cards_left - 1]:
                ways[number] += ways[number - strides[seat]]


@inner
def _deal(
    seats: Array,
    cards: Array,
    card_count: int,
    strides: Array,
    room: Array,
    ways: Array,
    hands: Array,
    draw: int,
) -> None:
    for seat in range(len(seats)):
        hands[seat], room[seat] = seats[seat].known, seats[seat].missing
    number = len(ways) - 1
    for index in range(card_count - 1, -1, -1):
        drawn, chosen = ways[number] * scramble(draw + index) / 2.0**32, 0
        for seat in range(len(seats)):
            if room[seat] and seats[seat].possible & cards[index]:
                share = ways[number - strides[seat]]
                if drawn >= 0 and share > 0:
                    chosen = seat
                drawn -= share
        hands[chosen] |= cards[index]
        room[chosen] -= 1
        number -= strides[chosen]


@inner
def _fits(implications: Array, hands: Array) -> bool:
    broken = 0
    for index in range(len(implications)):
        rule = implications[index]
        broken += hands[rule.seat] & rule.given != 0 and hands[rule.seat] & rule.then == 0
    return broken == 0
