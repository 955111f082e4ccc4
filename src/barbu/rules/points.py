"""The keys of a contract's `points`, and what each card and trick comes to."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from barbu.errors import RulesError
from barbu.rules import limits
from barbu.rules.cards import CARDS, RANKS, SUITS, Card, canonical, read_card
from barbu.rules.model import Rules, TrickContract

KeyKind = Literal[
    "card", "rank", "suit", "trick", "first_trick", "second_last_trick", "last_trick", "nth_trick"
]
TRICK_KEYS: tuple[KeyKind, ...] = ("trick", "first_trick", "second_last_trick", "last_trick")

_NTH_TRICK = re.compile(r"trick_(0|[1-9][0-9]{0,3})")


def read_pattern(text: str) -> str | None:
    """A card, a rank or a suit in the notation's spelling."""
    letters = canonical(text)
    return letters if letters in RANKS or letters in SUITS else read_card(text)


def read_key(text: str) -> str | None:
    word = text.strip().lower()
    return word if word in TRICK_KEYS or _NTH_TRICK.fullmatch(word) else read_pattern(text)


def key_kind(key: str) -> KeyKind:
    if key in CARDS:
        return "card"
    if key in RANKS:
        return "rank"
    if key in SUITS:
        return "suit"
    return next((kind for kind in TRICK_KEYS if kind == key), "nth_trick")


def trick_number(key: str) -> int:
    return int(key.removeprefix("trick_"))


def tricks_named(key: str, trick_count: int) -> range:
    """The tricks, from 0, that a key is about."""
    kind = key_kind(key)
    if kind == "trick":
        return range(trick_count)
    if kind in ("card", "rank", "suit"):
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
        return len(self.cards) + len(self.tricks)


@dataclass(frozen=True, slots=True)
class Values:
    """A trick contract worked out for one deck and hand size."""

    items: tuple[Item, ...]
    cards: Mapping[Card, int]  # only those worth something
    tricks: tuple[int, ...]
    last_scoring_trick: int  # counted from 1; 0 if no trick scores

    @property
    def total(self) -> int:
        return sum(self.cards.values()) + sum(self.tricks)

    @property
    def prize_count(self) -> int:
        return len(self.cards) + sum(points != 0 for points in self.tricks)


def part_factors(rules: Rules, contract: TrickContract) -> dict[str, Fraction]:
    """How many times each contract's own points count in this one, through nested salads."""
    known: dict[str, dict[str, Fraction]] = {}

    def expand(whole: TrickContract, path: tuple[str, ...]) -> dict[str, Fraction]:
        if whole.id in path:
            loop = " → ".join((*path[path.index(whole.id) :], whole.id))
            raise RulesError("rules.salad_loop", loop=loop).at(
                "where.key", key=f"contracts.{whole.id}.combines"
            )
        if whole.id not in known:
            factors = {whole.id: whole.factor}
            for part in map(rules.contract, whole.combines):
                assert isinstance(part, TrickContract)
                for name, factor in expand(part, (*path, whole.id)).items():
                    factors[name] = factors.get(name, Fraction(0)) + factor * whole.factor
            known[whole.id] = factors
        return known[whole.id]

    return expand(contract, ())


def work_out(
    rules: Rules, contract: TrickContract, deck: tuple[Card, ...], trick_count: int
) -> Values:
    items = []
    for part_id, factor in part_factors(rules, contract).items():
        part = rules.contract(part_id)
        assert isinstance(part, TrickContract)
        cards_by_key = _cards_by_key(part, deck)
        for key, points in part.points:
            worth = _whole(contract, key, points * factor)
            item = Item(part_id, key, worth, cards_by_key[key], tricks_named(key, trick_count))
            if item.points and item.available:
                items.append(item)

    cards = dict.fromkeys(deck, 0)
    tricks = [0] * trick_count
    for item in items:
        for card in item.cards:
            cards[card] += item.points
        for index in item.tricks:
            tricks[index] += item.points
    last = max((number for number, points in enumerate(tricks, 1) if points), default=0)
    scoring = {card: points for card, points in cards.items() if points}
    return Values(tuple(items), scoring, tuple(tricks), last)


def _cards_by_key(contract: TrickContract, deck: tuple[Card, ...]) -> dict[str, tuple[Card, ...]]:
    """Each card under its most specific key only."""
    found: dict[str, tuple[Card, ...]] = {key: () for key, _ in contract.points}
    for card in deck:
        key = next((key for key in (card, card.rank, card.suit) if key in found), None)
        if key:
            found[key] += (card,)
    return found


def _whole(contract: TrickContract, key: str, worth: Fraction) -> int:
    if abs(worth) > limits.POINTS:
        error = RulesError("rules.factor_too_big", entry=key, most=limits.POINTS)
    elif worth.denominator != 1:
        error = RulesError("rules.factor_not_whole", entry=key, value=f"{float(worth):g}")
    else:
        return int(worth)
    raise error.at("where.key", key=f"contracts.{contract.id}.factor")
