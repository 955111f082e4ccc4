"""Whether some deal could have left each player with what an entry says that they took."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import permutations

from barbu.pad.entries import Counts, EntryError, in_words
from barbu.rules.points import Item, Values
from barbu.rules.setup import Setup

_MOST_TRIES = 3000  # past which a tangle of house rules gets the benefit of the doubt


def check_counts(setup: Setup, values: Values, names: Sequence[str], counts: Counts) -> None:
    """The plainest cause is the one that is given."""
    for item in values.items:
        _check_sum(values, item, sum(counts[item.name]))
    for seat, name in enumerate(names):
        for item, other in permutations(values.items, 2):
            has = counts[item.name][seat]
            needs = _implied(setup, item, has, other)
            if counts[other.name][seat] < needs:
                raise EntryError(
                    "entry.needs_it" if other.available == 1 else "entry.needs_some",
                    name=name,
                    has=in_words(item, has).to_data(),
                    needs=in_words(other, needs).to_data(),
                )
    shares = [[counts[item.name][seat] for item in values.items] for seat in range(len(names))]
    if _can_be_dealt(setup, values, shares):
        return
    for seat, name in enumerate(names):
        rest = [sum(counts[item.name]) - counts[item.name][seat] for item in values.items]
        if not _can_be_dealt(setup, values, [shares[seat], rest]):
            taken = zip(values.items, shares[seat], strict=True)
            things = [in_words(item, count).to_data() for item, count in taken if count]
            raise EntryError("entry.not_together", name=name, things=things)
    raise EntryError("entry.no_such_deal")


def worthless(values: Values, item: Item) -> int:
    """How many of an item's cards or tricks another item cancels. Play may stop without them."""
    return sum(not _worth(values, unit) for unit in _units(item))


def _check_sum(values: Values, item: Item, total: int) -> None:
    if item.available - worthless(values, item) <= total <= item.available:
        return
    if item.available == 1:
        code = "entry.taken_twice" if total else "entry.taken_by_nobody"
        raise EntryError(code, thing=in_words(item).to_data())
    raise EntryError("entry.wrong_sum", given=in_words(item, total).to_data(), all=item.available)


def _implied(setup: Setup, item: Item, count: int, other: Item) -> int:
    """The least of `other` that comes with `count` of `item`."""
    if item.cards and other.key == "trick":
        return math.ceil(count / setup.player_count)
    return count - len(set(_units(item)) - set(_units(other)))


def _units(item: Item) -> Sequence[str | int]:
    return item.cards or item.tricks


def _worth(values: Values, unit: str | int) -> int:
    if isinstance(unit, int):
        return values.tricks[unit]
    return next((points for card, points in values.cards.items() if card == unit), 0)


def _can_be_dealt(setup: Setup, values: Values, shares: Sequence[Sequence[int]]) -> bool:
    """`shares` is by taker, then by item. Only what counts under several items needs a search."""
    items = values.items
    places: dict[str | int, tuple[int, ...]] = {}
    for place, item in enumerate(items):
        for unit in _units(item):
            places[unit] = (*places.get(unit, ()), place)
    shared = sorted(
        (unit for unit in places if len(places[unit]) > 1),
        key=lambda unit: (-len(places[unit]), places[unit]),
    )
    unplayed = [item.available - sum(share[n] for share in shares) for n, item in enumerate(items)]
    left = [*map(list, shares), unplayed]
    given: list[list[str | int]] = [[] for _ in left]
    tries = 0

    def hand_out(done: int, last_taker: int) -> Iterator[bool]:
        nonlocal tries
        tries += 1
        if tries > _MOST_TRIES:
            yield True
        elif done == len(shared):
            yield not any(unplayed) and _fits_in_tricks(setup, items, shares, left, given)
        else:
            unit = shared[done]
            is_like_the_last = done and places[unit] == places[shared[done - 1]]
            takers = len(shares) if _worth(values, unit) else len(left)
            for taker in range(last_taker if is_like_the_last else 0, takers):
                if all(left[taker][place] for place in places[unit]):
                    move(unit, taker, -1)
                    given[taker].append(unit)
                    yield from hand_out(done + 1, taker)
                    given[taker].pop()
                    move(unit, taker, +1)

    def move(unit: str | int, taker: int, change: int) -> None:
        for place in places[unit]:
            left[taker][place] += change

    return any(hand_out(0, 0))


def _fits_in_tricks(
    setup: Setup,
    items: Sequence[Item],
    shares: Sequence[Sequence[int]],
    left: Sequence[Sequence[int]],
    given: Sequence[Sequence[str | int]],
) -> bool:
    every_trick = next((n for n, item in enumerate(items) if item.key == "trick"), None)
    needed = 0
    for share, rest, units in zip(shares, left, given, strict=False):
        tricks = sum(isinstance(unit, int) for unit in units)
        cards = len(units) - tricks
        cards += sum(count for item, count in zip(items, rest, strict=True) if item.cards)
        tricks += sum(count for item, count in zip(items, rest, strict=True) if item.tricks)
        least = max(tricks, math.ceil(cards / setup.player_count))
        if every_trick is not None and least > share[every_trick]:
            return False
        needed += least
    return needed <= setup.hand_size
