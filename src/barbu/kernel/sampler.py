"""Deals the hidden cards, uniformly over all the ways that fit what is known.

Cards are placed one at a time. `ways[room]` counts the ways to place the rest when the seats have
that much room left, so picking each card's seat in proportion to it makes every deal equally
likely. The rare facts that are not of the form "this seat lacks that card" are met by redealing.
"""

from __future__ import annotations

import numpy as np

from barbu.kernel.bits import count, lowest, scramble
from barbu.kernel.jit import entry, inner
from barbu.kernel.structs import MOST_SEATS, SLOTS, Array

_MOST_REDEALS = 2000


@entry
def sample_hands(seats: Array, implications: Array, samples: int, seed: int) -> Array:
    """One row of hands for each sample."""
    hidden, size = 0, 1
    strides = np.zeros(MOST_SEATS, np.int64)  # a `room` is a number with one digit a seat
    for seat in range(len(seats)):
        hidden |= seats[seat].possible
        strides[seat] = size
        size *= seats[seat].missing + 1
    cards = np.zeros(SLOTS, np.int64)
    card_count = count(hidden)
    for index in range(card_count):
        cards[index] = 1 << lowest(hidden)
        hidden ^= cards[index]

    ways, room = np.zeros(size), np.zeros(MOST_SEATS, np.int64)
    _count_ways(seats, cards, strides, room, ways)
    hands = np.zeros((samples, MOST_SEATS), np.int64)
    draw = seed
    for sample in range(samples):
        for _ in range(_MOST_REDEALS):
            draw += SLOTS
            _deal(seats, cards, card_count, strides, room, ways, hands[sample], draw)
            if _fits(implications, hands[sample]):
                break
    return hands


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
