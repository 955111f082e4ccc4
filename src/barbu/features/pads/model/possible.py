"""Checks that some deal could have left each player with what an entry gives them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from barbu.features.pads.model.entries import Counts, EntryError, in_words
from barbu.rules.cards import CARDS, Card
from barbu.rules.points import MOST_OF_A_SUIT, Item, Values
from barbu.rules.setup import Setup

_MOST_TRIES = 3000  # past which a tangle of house rules gets the benefit of the doubt


class _Taken(NamedTuple):
    """How many of an item one player has."""

    item: Item
    mask: int  # a bit for each of its cards or tricks
    number: int


def check_counts(setup: Setup, values: Values, names: Sequence[str], counts: Counts) -> None:
    """Refuses counts that no deal could give, and names the plainest cause."""
    items = [item for item in values.items if item.key != MOST_OF_A_SUIT]
    for item in items:
        _check_sum(values, item, sum(counts[item.name]))
    shares = [[counts[item.name][seat] for item in items] for seat in range(len(names))]
    masks = [_mask(item) for item in items]
    for name, share in zip(names, shares, strict=True):
        _check_pairs(setup, name, list(map(_Taken, items, masks, share)))
    if _can_be_dealt(setup, values, items, shares):
        return
    totals = [sum(counts[item.name]) for item in items]
    for name, share in zip(names, shares, strict=True):
        rest = [total - count for total, count in zip(totals, share, strict=True)]
        if not _can_be_dealt(setup, values, items, [share, rest]):
            taken = zip(items, share, strict=True)
            things = [in_words(item, count).to_data() for item, count in taken if count]
            raise EntryError("entry.not_together", name=name, things=things)
    raise EntryError("entry.no_such_deal")


def worthless(values: Values, item: Item) -> int:
    """Counts an item's cards or tricks that another item cancels. Play may stop without them."""
    return sum(not _worth(values, unit) for unit in _units(item))


def _check_sum(values: Values, item: Item, total: int) -> None:
    if item.available - worthless(values, item) <= total <= item.available:
        return
    if item.available == 1:
        code = "entry.taken_twice" if total else "entry.taken_by_nobody"
        raise EntryError(code, thing=in_words(item).to_data())
    raise EntryError("entry.wrong_sum", given=in_words(item, total).to_data(), all=item.available)


def _check_pairs(setup: Setup, name: str, taken: Sequence[_Taken]) -> None:
    """Checks that a player has all that comes with each thing that they took.

    Of the items that name the same things, only the one with the fewest can fall short.
    """
    by_number = sorted(taken, key=lambda each: -each.number)
    fewest = {(each.mask, each.item.key == "trick"): each for each in by_number}.values()
    passed = set()
    for has in taken:
        if not has.number or (has.mask, has.number) in passed:
            continue
        near = [each for each in fewest if each.mask & has.mask or each.item.key == "trick"]
        if any(other.number < _implied(setup, has, other) for other in near):
            other = next(other for other in taken if other.number < _implied(setup, has, other))
            raise EntryError(
                "entry.needs_it" if other.item.available == 1 else "entry.needs_some",
                name=name,
                has=in_words(has.item, has.number).to_data(),
                needs=in_words(other.item, _implied(setup, has, other)).to_data(),
            )
        passed.add((has.mask, has.number))


def _implied(setup: Setup, has: _Taken, other: _Taken) -> int:
    """Gives the least of `other` that comes with what the player `has`."""
    if has.item.cards and other.item.key == "trick":
        return math.ceil(has.number / setup.player_count)
    return has.number - (has.mask & ~other.mask).bit_count()


def _mask(item: Item) -> int:
    bits = [card.order for card in item.cards] or [len(CARDS) + index for index in item.tricks]
    return sum(1 << bit for bit in bits)


def _units(item: Item) -> Sequence[Card | int]:
    return item.cards or item.tricks


def _worth(values: Values, unit: Card | int) -> int:
    return values.tricks[unit] if isinstance(unit, int) else values.cards.get(unit, 0)


def _can_be_dealt(
    setup: Setup, values: Values, items: Sequence[Item], shares: Sequence[Sequence[int]]
) -> bool:
    """Searches for a deal that gives these `shares`, which are by taker and then by item.

    Only the cards and tricks that count under several items need to be handed out.
    """
    places: dict[Card | int, list[int]] = {}
    for place, item in enumerate(items):
        for unit in _units(item):
            places.setdefault(unit, []).append(place)
    shared = sorted(
        (unit for unit in places if len(places[unit]) > 1),
        key=lambda unit: (-len(places[unit]), places[unit]),
    )
    unplayed = [item.available - sum(taken) for item, *taken in zip(items, *shares, strict=True)]
    left = [*map(list, shares), unplayed]
    # By taker: cards, then tricks. One that is handed out then counts once, and not for each item.
    sizes = [[0, 0] for _ in left]
    for size, share in zip(sizes, shares, strict=False):
        for item, count in zip(items, share, strict=True):
            size[bool(item.tricks)] += count
    every_trick = next((n for n, item in enumerate(items) if item.key == "trick"), None)
    won = [setup.hand_size if every_trick is None else share[every_trick] for share in shares]
    tries = 0

    def hand_out(done: int, last_taker: int) -> Iterator[bool]:
        nonlocal tries
        tries += 1
        if tries > _MOST_TRIES:
            yield True
        elif done == len(shared):
            yield not any(unplayed) and _fits_in_tricks(setup, sizes, won)
        else:
            unit = shared[done]
            is_like_the_last = done and places[unit] == places[shared[done - 1]]
            takers = len(shares) if _worth(values, unit) else len(left)
            for taker in range(last_taker if is_like_the_last else 0, takers):
                if all(map(left[taker].__getitem__, places[unit])):
                    move(unit, taker, -1)
                    yield from hand_out(done + 1, taker)
                    move(unit, taker, +1)

    def move(unit: Card | int, taker: int, change: int) -> None:
        own = left[taker]
        for place in places[unit]:
            own[place] += change
        sizes[taker][isinstance(unit, int)] += change * (len(places[unit]) - 1)

    return any(hand_out(0, 0))


def _fits_in_tricks(setup: Setup, sizes: Sequence[Sequence[int]], won: Sequence[int]) -> bool:
    needed = 0
    for (cards, tricks), most in zip(sizes, won, strict=False):
        least = max(tricks, math.ceil(cards / setup.player_count))
        if least > most:
            return False
        needed += least
    return needed <= setup.hand_size
