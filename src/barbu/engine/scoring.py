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
from barbu.rules.model import LayoutContract, Rules, TrickContract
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


Doubles = Sequence[tuple[int, int]]


def tally(terms: Terms, phase: Phase) -> Tally:
    contract, seats = terms.contract, range(terms.setup.player_count)
    is_over = phase.turn is None
    doubles = terms.doubles if is_over else ()
    if isinstance(phase, Layout) and isinstance(contract, LayoutContract):
        return tally_places(terms.setup.places(contract), phase.out, doubles, is_over)
    if not isinstance(phase, TrickPlay) or not isinstance(contract, TrickContract):
        return tally_taken(((),) * len(seats), None, doubles)
    values = terms.setup.values[contract.id]
    takers = prize_takers(values, phase.done) if contract.sweep_reverses and is_over else set()
    taken = tuple(_taken_by(seat, values, phase.done) for seat in seats)
    return tally_taken(taken, takers.pop() if len(takers) == 1 else None, doubles)


def tally_taken(
    taken: tuple[tuple[Taken, ...], ...], sweeper: int | None, doubles: Doubles
) -> Tally:
    raw = [sum(entry.points for entry in entries) for entries in taken]
    if sweeper is not None:
        raw[sweeper] = -raw[sweeper]
    return Tally(taken, sweeper, tuple(raw), settlements(raw, doubles), settled(raw, doubles))


def tally_places(
    places: tuple[int, ...], out: Sequence[int], doubles: Doubles, is_over: bool = True
) -> Tally:
    # A deal ends only when the places still open are all worth the same.
    raw = [places[-1] if is_over else 0] * len(places)
    for seat, worth in zip(out, places, strict=False):
        raw[seat] = worth
    nothing = ((),) * len(places)
    return Tally(nothing, None, tuple(raw), settlements(raw, doubles), settled(raw, doubles))


def winners_of(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    merits = [total * rules.sign for total in totals]
    return tuple(seat for seat, merit in enumerate(merits) if merit == max(merits))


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
