"""The keys of a contract's `points`, and what each card and trick comes to."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Final, Literal, NamedTuple

from barbu.locales import Message, message
from barbu.rules.caching import DERIVED
from barbu.rules.cards import CARDS, RANKS, SUITS, Card, canonical, read_card
from barbu.rules.model import Rules, TrickContract
from barbu.rules.salads import Weights, unit, weigh_parts

KeyKind = Literal[
    "card",
    "rank",
    "suit",
    "trick",
    "first_trick",
    "second_last_trick",
    "last_trick",
    "nth_trick",
    "most_of_a_suit",
]
TRICK_KEYS: tuple[KeyKind, ...] = ("trick", "first_trick", "second_last_trick", "last_trick")
MOST_OF_A_SUIT: Final = "most_of_a_suit"
NAMED_KEYS: tuple[KeyKind, ...] = (*TRICK_KEYS, MOST_OF_A_SUIT)

_KINDS: dict[str, KeyKind] = {
    **dict.fromkeys(CARDS, "card"),
    **dict.fromkeys(RANKS, "rank"),
    **dict.fromkeys(SUITS, "suit"),
    **{key: key for key in NAMED_KEYS},
}
_NTH_TRICK = re.compile(r"trick_(0|[1-9][0-9]{0,3})")
_ITEM_BYTES = 140


def read_pattern(text: str) -> str | None:
    """Reads a card, a rank or a suit, and gives it in the notation's spelling."""
    letters = canonical(text)
    return letters if letters in RANKS or letters in SUITS else read_card(text)


def read_key(text: str) -> str | None:
    word = text.strip().lower()
    return word if word in NAMED_KEYS or _NTH_TRICK.fullmatch(word) else read_pattern(text)


def key_kind(key: str) -> KeyKind:
    return _KINDS.get(key, "nth_trick")


def key_in_words(group: str, key: str, **params: float) -> Message:
    """Names a key of `points`, from one of the catalogue's groups of such names."""
    kind = key_kind(key)
    shown = trick_number(key) if kind == "nth_trick" else key
    return message(f"{group}.{kind}", key=shown, **params)


def trick_number(key: str) -> int:
    return int(key.removeprefix("trick_"))


def tricks_named(key: str, trick_count: int) -> range:
    """The tricks, from 0, that a key is about."""
    kind = key_kind(key)
    if kind == "trick":
        return range(trick_count)
    if kind in ("card", "rank", "suit", MOST_OF_A_SUIT):
        return range(0)
    by_name = {"first_trick": 1, "second_last_trick": trick_count - 1, "last_trick": trick_count}
    number = by_name[key] if key in by_name else trick_number(key)
    return range(number - 1, number) if 1 <= number <= trick_count else range(0)


class Item(NamedTuple):
    """One thing that scores: a key of one contract, at its value in the contract being played."""

    contract: str
    key: str
    points: int
    cards: tuple[Card, ...]
    tricks: range

    @property
    def name(self) -> str:
        return f"{self.contract}.{self.key}"

    @property
    def available(self) -> int:
        return len(self.cards) + len(self.tricks) + (self.key == MOST_OF_A_SUIT)


class _Own(NamedTuple):
    """A contract's own points in multiples of its `unit`, shared by all salads that have it."""

    items: tuple[Item, ...]
    cards: tuple[tuple[Card, int], ...]
    tricks: tuple[tuple[int, int], ...]
    most_of_a_suit: int


@dataclass(frozen=True, slots=True)
class Values:
    """A trick contract worked out for one deck and hand size."""

    parts: Weights  # itself and all that it combines, at any depth
    cards: Mapping[Card, int]  # only those worth something
    tricks: tuple[int, ...]
    most_of_a_suit: int
    last_scoring_trick: int  # counted from 1: play goes on at least this far
    own: Mapping[str, _Own] = field(repr=False)
    token: object = field(default_factory=object, compare=False, repr=False)

    @property
    def items(self) -> tuple[Item, ...]:
        """All that scores. It is made on demand, since a nested salad can have thousands."""
        return _items(self)

    @property
    def total(self) -> int:
        return sum(self.cards.values()) + sum(self.tricks) + self.most_of_a_suit

    @property
    def prize_count(self) -> int:
        return len(self.cards) + sum(points != 0 for points in (*self.tricks, self.most_of_a_suit))


@DERIVED.keep(lambda items: _ITEM_BYTES * len(items))
def _items(values: Values) -> tuple[Item, ...]:
    return tuple(
        [
            Item(part, key, points * weight, cards, tricks)
            for part, weight in values.parts.items()
            if weight
            for _, key, points, cards, tricks in values.own[part].items
        ]
    )


def part_factors(rules: Rules, contract: TrickContract) -> dict[str, Fraction]:
    """How many times each contract's own points count in this one; 0 for one that has none."""
    weights = weigh_parts(rules, [contract.id])[contract.id]
    parts = [part for part in map(rules.contract, weights) if isinstance(part, TrickContract)]
    return {part.id: Fraction(weights[part.id], unit(part) or 1) for part in parts}


def work_out(
    rules: Rules, names: Iterable[str], deck: tuple[Card, ...], trick_count: int
) -> dict[str, Values]:
    """Works out the values of the trick contracts among these, and of all their parts."""
    weights = weigh_parts(rules, names)
    used = [c for c in rules.contracts if isinstance(c, TrickContract) and c.id in weights]
    own = {contract.id: _own_points(contract, deck, trick_count) for contract in used}
    return {name: _add_up(weights[name], own, deck, trick_count) for name in own}


def _add_up(
    parts: Weights, own: Mapping[str, _Own], deck: tuple[Card, ...], trick_count: int
) -> Values:
    cards = dict.fromkeys(deck, 0)
    tricks = [0] * trick_count
    for part, weight in parts.items():
        for card, points in own[part].cards:
            cards[card] += points * weight
        for index, points in own[part].tricks:
            tricks[index] += points * weight
    most = sum(own[part].most_of_a_suit * weight for part, weight in parts.items())
    last = max((number for number, points in enumerate(tricks, 1) if points), default=0)
    scoring = {card: points for card, points in cards.items() if points}
    return Values(parts, scoring, tuple(tricks), most, trick_count if most else last, own)


def _own_points(contract: TrickContract, deck: tuple[Card, ...], trick_count: int) -> _Own:
    cards_by_key, step = _cards_by_key(contract, deck), unit(contract)
    named = [
        Item(contract.id, key, points // step, cards_by_key[key], tricks_named(key, trick_count))
        for key, points in contract.points
        if points
    ]
    items = tuple(item for item in named if item.available)
    cards = tuple((card, item.points) for item in items for card in item.cards)
    tricks = tuple((index, item.points) for item in items for index in item.tricks)
    return _Own(items, cards, tricks, dict(contract.points).get(MOST_OF_A_SUIT, 0) // (step or 1))


def _cards_by_key(contract: TrickContract, deck: tuple[Card, ...]) -> dict[str, tuple[Card, ...]]:
    """Sorts the deck's cards by key, each under the most specific key that names it."""
    found: dict[str, tuple[Card, ...]] = {key: () for key, _ in contract.points}
    for card in deck:
        for key in (card, card.rank, card.suit):
            if key in found:
                found[key] += (card,)
                break
    return found
