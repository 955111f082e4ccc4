"""Who scored what in a deal, and why."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from barbu.engine.doubling import Settlement, settled, settlements
from barbu.engine.layout import Layout
from barbu.engine.phases import Phase
from barbu.engine.terms import Terms
from barbu.engine.tricks import Trick, TrickPlay
from barbu.rules.cards import Card
from barbu.rules.model import LayoutContract, TrickContract
from barbu.rules.points import Item, Values


class Taken(NamedTuple):
    """How many of one scoring item a seat took."""

    item: Item
    number: int
    cards: tuple[Card, ...]

    @property
    def points(self) -> int:
        return self.item.points * self.number


class Tally(NamedTuple):
    """A deal's scores so far. All but `settlements` and `sweeper` go by seat."""

    taken: tuple[tuple[Taken, ...], ...]
    sweeper: int | None  # took everything, and so had their score negated
    raw: tuple[int, ...]
    settlements: tuple[Settlement, ...]
    scores: tuple[int, ...]


def tally(terms: Terms, phase: Phase) -> Tally:
    contract, seats = terms.contract, range(terms.setup.player_count)
    taken: tuple[tuple[Taken, ...], ...] = tuple(() for _ in seats)
    raw = [0 for _ in seats]
    sweeper = None
    if isinstance(phase, Layout) and isinstance(contract, LayoutContract):
        raw = _place_points(terms.setup.places(contract), phase)
    elif isinstance(phase, TrickPlay) and isinstance(contract, TrickContract):
        values = terms.setup.values[contract.id]
        taken = tuple(_taken_by(seat, values, phase.done) for seat in seats)
        raw = [sum(entry.points for entry in entries) for entries in taken]
        if contract.sweep_reverses and phase.turn is None:
            takers = prize_takers(values, phase.done)
            sweeper = takers.pop() if len(takers) == 1 else None
    if sweeper is not None:
        raw[sweeper] = -raw[sweeper]
    doubles = terms.doubles if phase.turn is None else ()
    return Tally(taken, sweeper, tuple(raw), settlements(raw, doubles), settled(raw, doubles))


def prize_takers(values: Values, tricks: Sequence[Trick]) -> set[int]:
    """The seats that have taken a card or a trick worth anything."""
    return {
        trick.winner
        for index, trick in enumerate(tricks)
        if values.tricks[index] or not values.cards.keys().isdisjoint(trick.cards)
    }


def _taken_by(seat: int, values: Values, tricks: Sequence[Trick]) -> tuple[Taken, ...]:
    won = [index for index, trick in enumerate(tricks) if trick.winner == seat]
    held = {card for index in won for card in tricks[index].cards}
    taken = []
    for item in values.items if won else ():
        cards = tuple([card for card in item.cards if card in held])
        number = len(cards) if item.cards else len([index for index in won if index in item.tricks])
        if number:
            taken.append(Taken(item, number, cards))
    return tuple(taken)


def _place_points(places: tuple[int, ...], layout: Layout) -> list[int]:
    # A deal ends only when the places still open are all worth the same.
    rest = places[-1] if layout.turn is None else 0
    points = [rest] * len(places)
    for seat, worth in zip(layout.out, places, strict=False):
        points[seat] = worth
    return points
