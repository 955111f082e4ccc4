"""Deals the hidden cards, uniformly over all the ways that fit what is known.

Cards are placed one at a time. `ways[room]` counts the ways to place the rest when the groups have
that much room left, so picking each card's group in proportion to it makes every deal equally
likely. A group is the seats of which the same is known: counting by seat would take millions of
entries at a table of ten. The rare facts that are not of the form "this seat lacks that card" are
met by redealing.
"""

from __future__ import annotations

import math
from typing import Annotated

import numpy as np

from barbu.kernel.bits import count, either, lowest, scramble
from barbu.kernel.jit import inner, portable
from barbu.kernel.signatures import Buffer, Integers
from barbu.kernel.structs import IMPLICATION, KNOWLEDGE_SEAT, MOST_SEATS, SLOTS, Array

_MOST_REDEALS = 2000
# A group's `room` is one digit of an index into `ways`, and `stride` is that digit's place value.
_GROUP = np.dtype([(name, "i8") for name in ("possible", "missing", "room", "stride")])
_MEMBER = np.dtype([("group", "i8"), ("room", "i8")])


def sample_hands(seats: Array, implications: Array, samples: int, seed: int) -> Array:
    """Deals one row of hands for each sample."""
    sizes: dict[int, int] = {}
    for _, possible, missing in seats.tolist():
        sizes[possible] = sizes.get(possible, 0) + missing
    groups = np.array([(*each, 0, 0) for each in sizes.items()], _GROUP)
    members = np.array([([*sizes].index(each), 0) for each in seats["possible"].tolist()], _MEMBER)
    hands, cards = np.zeros((samples, MOST_SEATS), np.int64), np.zeros(SLOTS, np.int64)
    ways = np.zeros(math.prod(missing + 1 for missing in sizes.values()))
    _sample_hands(seats, implications, seed, groups, members, cards, ways, hands)
    return hands


@portable
def _sample_hands(
    seats: Annotated[Array, Buffer(KNOWLEDGE_SEAT)],
    implications: Annotated[Array, Buffer(IMPLICATION)],
    seed: int,
    groups: Annotated[Array, Buffer(_GROUP)],
    members: Annotated[Array, Buffer(_MEMBER)],
    cards: Integers,
    ways: Annotated[Array, Buffer(np.float64)],
    hands: Annotated[Array, Buffer(np.int64, 2, is_result=True)],
) -> None:
    hidden, size = 0, 1
    for index in range(len(groups)):
        hidden |= groups[index].possible
        groups[index].stride = size
        size *= groups[index].missing + 1
    card_count = count(hidden)
    for index in range(card_count):
        cards[index] = 1 << lowest(hidden)
        hidden ^= cards[index]

    _count_ways(groups, cards, ways)
    draw = seed
    for sample in range(len(hands)):
        for _ in range(_MOST_REDEALS):
            draw += SLOTS
            _deal(seats, groups, members, cards, card_count, ways, hands[sample], draw)
            if fits_implications(implications, hands[sample]):
                break


@inner
def _count_ways(groups: Array, cards: Array, ways: Array) -> None:
    ways[0], cards_left = 1, 0
    for number in range(1, len(ways)):
        digit = 0
        while groups[digit].room == groups[digit].missing:
            cards_left -= groups[digit].room
            groups[digit].room = 0
            digit += 1
        groups[digit].room += 1
        cards_left += 1
        for index in range(len(groups)):
            if groups[index].room and groups[index].possible & cards[cards_left - 1]:
                ways[number] += ways[number - groups[index].stride]


@inner
def _deal(
    seats: Array,
    groups: Array,
    members: Array,
    cards: Array,
    card_count: int,
    ways: Array,
    hands: Array,
    draw: int,
) -> None:
    for seat in range(len(seats)):
        hands[seat], members[seat].room = seats[seat].known, seats[seat].missing
    for index in range(len(groups)):
        groups[index].room = groups[index].missing
    number = len(ways) - 1
    for index in range(card_count - 1, -1, -1):
        drawn, chosen = ways[number] * scramble(draw + index) / 2.0**32, 0
        for seat in range(len(seats)):
            group = groups[members[seat].group]
            if members[seat].room and group.possible & cards[index]:
                share = ways[number - group.stride] * members[seat].room / group.room
                chosen = either((drawn >= 0) & (share > 0), seat, chosen)
                drawn -= share
        group = groups[members[chosen].group]
        hands[chosen] |= cards[index]
        members[chosen].room -= 1
        group.room -= 1
        number -= group.stride


@inner
def fits_implications(implications: Array, hands: Array) -> bool:
    broken = 0
    for index in range(len(implications)):
        rule = implications[index]
        broken += hands[rule.seat] & rule.given != 0 and hands[rule.seat] & rule.then == 0
    return broken == 0
