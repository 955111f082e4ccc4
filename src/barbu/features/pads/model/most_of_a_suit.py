"""Checks that whoever is named for the most cards of one suit could have had them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from barbu.features.pads.model.entries import Counts, EntryError, in_words
from barbu.locales import message
from barbu.rules.cards import SUITS
from barbu.rules.points import MOST_OF_A_SUIT, Values
from barbu.rules.setup import Setup


def check_most_of_a_suit(
    setup: Setup, values: Values, names: Sequence[str], counts: Counts
) -> None:
    """Checks by bounds, since an entry does not give every suit. Each player named counts 1."""
    if not values.most_of_a_suit:
        return
    item, *alike = [item for item in values.items if item.key == MOST_OF_A_SUIT]
    marks = counts[item.name]
    if max(marks) > 1:
        raise EntryError("entry.most_is_one").at("where.key", key=f"counts.{item.name}")
    if not any(marks):
        raise EntryError("entry.taken_by_nobody", thing=in_words(item).to_data())
    if any(counts[other.name] != marks for other in alike):
        raise EntryError("entry.most_differs")
    if sum(marks) > setup.hand_size:
        raise EntryError("entry.too_many_tied", tricks=setup.hand_size)
    least, most = _bounds(setup, values, counts)
    seats = range(setup.player_count)
    named = min((seat for seat in seats if marks[seat]), key=most.__getitem__)
    if not most[named]:
        trick = message("taken.trick", count=1).to_data()
        has = in_words(item).to_data()
        raise EntryError("entry.needs_some", name=names[named], has=has, needs=trick)
    for other in seats:
        if least[other] + (not marks[other]) > most[named]:
            said = {"name": names[named], "other": names[other]}
            raise EntryError("entry.not_the_most", **said, most=most[named], least=least[other])


def _bounds(setup: Setup, values: Values, counts: Counts) -> tuple[list[int], list[int]]:
    """Gives the fewest and the most cards that each seat can have of its longest suit."""
    count, sizes = setup.player_count, Counter(card.suit for card in setup.deck)
    known = [_known_cards(values, counts, seat) for seat in range(count)]
    unknown = sizes - sum(known, Counter())
    tricks = next((counts[item.name] for item in values.items if item.key == "trick"), None)
    least, most = [], []
    for seat, own in enumerate(known):
        spare = (tricks[seat] if tricks else setup.hand_size) * count - own.total()
        most.append(max(own[suit] + min(unknown[suit], spare) for suit in SUITS))
        spread = math.ceil(tricks[seat] * count / len(SUITS)) if tricks else 0
        least.append(max(spread, *own.values(), 0))
    return least, most


def _known_cards(values: Values, counts: Counts, seat: int) -> Counter[str]:
    """Counts a seat's known cards by suit. The parts of a salad may count one card twice."""
    by_part: dict[str, Counter[str]] = {}
    for item in values.items:
        if len({card.suit for card in item.cards}) == 1:
            own = by_part.setdefault(item.contract, Counter())
            own[item.cards[0].suit] += counts[item.name][seat]
    known: Counter[str] = Counter()
    for own in by_part.values():
        known |= own
    return known
