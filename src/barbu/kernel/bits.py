"""Sets of cards as integers, and the kernel's random numbers."""

from __future__ import annotations

from typing import Any

import numpy as np

from barbu.kernel.jit import inner, intrinsic
from barbu.kernel.structs import LANE, LANE_BITS

_NTH_IN_BYTE = np.array(
    [([bit for bit in range(8) if byte >> bit & 1] + [0] * 8)[:8] for byte in range(256)], np.uint8
)


@intrinsic
def count(context: Any, cards: Any) -> Any:
    return cards(cards), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic
def lowest(context: Any, cards: Any) -> Any:
    """The slot of the lowest card; 64 if there is none."""

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        from numba.core import cgutils  # the browser imports this file, and has no Numba

        return builder.cttz(values[0], cgutils.false_bit)

    return cards(cards), generate


@intrinsic
def highest(context: Any, cards: Any) -> Any:
    """The slot of the highest card; -1 if there is none."""

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        from numba.core import cgutils

        return builder.sub(values[0].type(63), builder.ctlz(values[0], cgutils.false_bit))

    return cards(cards), generate


@intrinsic
def either(context: Any, condition: Any, yes: Any, no: Any) -> Any:
    """`yes if condition else no`, without a jump: the processor cannot predict cards."""
    result = context.unify_types(yes, no)

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        chosen = builder.select(*values)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return result(condition, result, result), generate


@inner
def scaled(number: float, factor: float | np.float32) -> float:
    """Multiplies in single precision, which Numba's own `*` would widen."""
    return np.float32(number) * np.float32(factor)  # type: ignore[return-value]


@inner
def suit_of(card: int) -> int:
    return LANE << (card & -LANE_BITS)


@inner
def narrowed(allowed: int, wanted: int) -> int:
    """Narrows the allowed cards to those wanted, unless that would leave none."""
    return int(either(allowed & wanted != 0, allowed & wanted, allowed))


@inner
def below_lowest(cards: int) -> int:
    """Every slot under the lowest card; every slot, if there is none."""
    return (cards & -cards) - 1


@inner
def up_to_highest(cards: int) -> int:
    """Every slot up to the highest card, for cards that lie in one suit's lane."""
    for shift in (1, 2, 4, 8):
        cards |= cards >> shift
    return cards


@inner
def nth(cards: int, index: int) -> int:
    """The slot of the card that has `index` lower ones. It finds the lane, then the byte."""
    start = 0
    for lanes in (1, 2, 3):
        start += LANE_BITS * (index >= count(cards & ((1 << lanes * LANE_BITS) - 1)))
    index -= count(cards & ((1 << start) - 1))
    lower = count((cards >> start) & 255)
    start += either(index >= lower, 8, 0)
    index -= either(index >= lower, lower, 0)
    return int(start + _NTH_IN_BYTE[(cards >> start) & 255, index & 7])


@inner
def scramble(number: int) -> int:
    """Gives 32 random bits for each number, so that a stream is just a counter."""
    mixed = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return np.int64(mixed >> np.uint64(32))  # type: ignore[return-value]


@inner
def next_in_stream(state: np.uint64) -> np.uint64:
    """Knuth's congruential generator, cheaper than `scramble`. Use only its top 32 bits."""
    return state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


@inner
def any_of(cards: int, lot: int) -> int:
    """Picks one of the cards by `lot`, which is 32 random bits."""
    return nth(cards, (lot * count(cards)) >> 32)
