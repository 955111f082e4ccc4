"""What scores in a contract, a few things at a time, and how they add up in a salad."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from barbu.engine.deal import Deal
from barbu.learn.script import Exhibit, Script, tricks_of
from barbu.locales import Message, message
from barbu.rules.model import Contract, LayoutContract
from barbu.rules.points import Item, key_in_words, key_kind
from barbu.rules.setup import Setup

_AT_ONCE = 3
_MOST_SHOWN = 9
_MOST_PICTURED = 3
_LONGEST_SUM = 4


class _Price(NamedTuple):
    said: dict[str, object]  # its part of the sentence
    shown: Exhibit


def mixed_in(setup: Setup, contract: Contract) -> int:
    """Counts the contracts that score in this one, which is more than 1 for a salad."""
    if isinstance(contract, LayoutContract):
        return 1
    return len({item.contract for item in setup.values[contract.id].items})


def teach_prices(script: Script, setup: Setup, contract: Contract) -> None:
    if isinstance(contract, LayoutContract):
        places = enumerate(setup.places(contract), 1)
        prices = [_place(place, points) for place, points in places if points]
        _show(script, "learn.prices.places", prices)
        return
    items = [item for item in setup.values[contract.id].items if item.points and item.available]
    _show(script, "learn.prices.tricks", [_price(setup, item) for item in items])
    worth = setup.values[contract.id].cards
    if worth:
        card = max(worth, key=lambda each: abs(worth[each]))
        parts = [item for item in items if card in item.cards]
        if 1 < len(parts) <= _AT_ONCE:
            amounts = [message("learn.salad.amount", points=p.points).to_data() for p in parts]
            said = message("learn.salad.card", card=card, prices=amounts, points=worth[card])
            named = [key_in_words("price", part.key) for part in parts]
            shown = zip(named, parts, strict=True)
            script.show(said, [Exhibit([card], name, part.points) for name, part in shown])


def sum_of_trick(deal: Deal) -> Message | None:
    """Adds up the trick that has just been taken, if a few different things count in it."""
    if not tricks_of(deal):
        return None
    index, cards = len(tricks_of(deal)) - 1, tricks_of(deal)[-1].cards
    counted = [
        (item, count)
        for item in deal.terms.values.items
        if (count := (index in item.tricks) + sum(card in item.cards for card in cards))
        if item.points
    ]
    if not 1 < len(counted) <= _LONGEST_SUM:
        return None
    lines = [
        _line(key_in_words("taken", item.key, count=n), n * item.points) for item, n in counted
    ]
    points = sum(count * item.points for item, count in counted)
    return message("learn.salad.sum", prices=lines, points=points)


def _price(setup: Setup, item: Item) -> _Price:
    kind = key_kind(item.key)
    matching = sum(item.key in (card.rank, card.suit) for card in setup.deck)
    is_overruled = kind in ("rank", "suit") and matching > len(item.cards)
    thing = key_in_words("price.other" if is_overruled else "price", item.key)
    cards = item.cards[:_MOST_PICTURED]
    return _Price(_line(thing, item.points), Exhibit(cards, thing, item.points))


def _place(place: int, points: int) -> _Price:
    said = message("learn.prices.place", place=place, points=points).to_data()
    return _Price(said, Exhibit(None, message("price.place", place=place), points))


def _show(script: Script, code: str, prices: Sequence[_Price]) -> None:
    for start in range(0, min(len(prices), _MOST_SHOWN), _AT_ONCE):
        some = prices[start : start + _AT_ONCE]
        lines = [each.said for each in some]
        said = message("learn.prices.also" if start else code, prices=lines)
        script.show(said, [each.shown for each in some])
    if len(prices) > _MOST_SHOWN:
        script.add("title", message("learn.prices.rest", count=len(prices) - _MOST_SHOWN))


def _line(thing: Message, points: int) -> dict[str, object]:
    return message("learn.prices.line", thing=thing.to_data(), points=points).to_data()
