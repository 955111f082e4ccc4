"""What stands out in a hand for one contract, from the rule data alone and with no rollout.

A holding is always a kind of card of which the hand has more, or fewer, than a usual hand. So the
rollouts can price any of them in the same way, by making that number usual.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from barbu.engine.terms import Hand, Terms
from barbu.locales import Message, message
from barbu.rules.cards import SUITS, Card
from barbu.rules.model import LayoutContract
from barbu.rules.setup import Rows

_END = 0.3  # the share of a suit that counts as low, and likewise as high
_NEAR = 0.17  # of a row's length
_FAR = 0.33  # likewise
_STANDS_OUT = 0.4  # in cards
_MOST_NAMED = 3
_MORE, _FEWER = 1, -1


class Holding(NamedTuple):
    """Something true of a hand. Whether it matters is for the rollouts to say."""

    kind: Sequence[Card]  # all such cards in the deck
    surplus: float  # how many more of them the hand has than a usual one
    words: Message  # a clause for a strength, and a noun for a flaw
    cards: Sequence[Card]  # those to point at


Holdings = Iterator[Holding]


def strengths(hand: Hand, terms: Terms) -> list[Holding]:
    """What may speak for playing the hand on these terms, whose start rank or trumps are named."""
    if isinstance(terms.contract, LayoutContract):
        return list(_ForLayout(hand, terms).strengths())
    return list(_ForTricks(hand, terms).strengths())


def flaws(hand: Hand, terms: Terms) -> list[Holding]:
    if isinstance(terms.contract, LayoutContract):
        return list(_ForLayout(hand, terms).flaws())
    return list(_ForTricks(hand, terms).flaws())


def penalty_cards(terms: Terms) -> set[Card]:
    cards = {} if isinstance(terms.contract, LayoutContract) else terms.values.cards
    return {card for card, points in cards.items() if terms.setup.rules.sign * points < 0}


def steps_from(rank: str, rows: Rows) -> dict[Card, int]:
    """How far each card lies from the start of its row."""
    return {
        card: abs(place - [each.rank for each in row].index(rank))
        for row in rows
        for place, card in enumerate(row)
    }


def near_the_start(rank: str, rows: Rows) -> list[Card]:
    """The cards that lie close to the start, the closest first."""
    steps, reach = steps_from(rank, rows), max(_NEAR * max(map(len, rows)), 1)
    return sorted((card for card in steps if steps[card] <= reach), key=steps.__getitem__)


def end_of(row: Sequence[Card]) -> Sequence[Card]:
    """The first few cards of a suit: its low ones, or its high ones if it is given backwards."""
    return [card for place, card in enumerate(row) if place < _END * len(row)]


def examples(cards: Sequence[Card]) -> list[Card]:
    """The first few of two or more cards, and never all of them."""
    return list(cards[: min(_MOST_NAMED, len(cards) - 1)])


class _Reading:
    def __init__(self, hand: Hand, terms: Terms) -> None:
        self.hand, self.terms, self.deck = hand, terms, terms.setup.deck

    def own(self, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if card in self.hand]

    def unusual(self, way: int, kind: Sequence[Card], code: str, /, **params: Any) -> Holdings:
        """Gives the holding if the hand has clearly more, or fewer, of that kind than usual."""
        own = self.own(kind)
        surplus = len(own) - len(kind) * len(self.hand) / len(self.deck)
        if way * surplus >= _STANDS_OUT:
            named = [*params.get("cards", ()), params.get("card")]
            pointed = [card for card in self.hand if card in named or (way > 0 and card in own)]
            yield Holding(kind, surplus, message(code, **params), pointed)

    def many(self, kind: Sequence[Card], code: str, /, **params: Any) -> Holdings:
        """Counts the hand's cards of that kind, and names the first few as examples."""
        if len(own := self.own(kind)) >= _MOST_NAMED:
            yield from self.unusual(
                _MORE, kind, code, count=len(own), cards=examples(own), **params
            )

    def some(self, way: int, kind: Sequence[Card], code: str, /, **params: Any) -> Holdings:
        """Names all the hand's cards of that kind, if they are few enough for a sentence."""
        if 0 < len(own := self.own(kind)) <= _MOST_NAMED + 1:
            yield from self.unusual(way, kind, code, count=len(own), cards=own, **params)


class _ForTricks(_Reading):
    def __init__(self, hand: Hand, terms: Terms) -> None:
        super().__init__(hand, terms)
        values, sign = terms.values, terms.setup.rules.sign
        self.harm = {card: -sign * values.cards.get(card, 0) for card in self.deck}
        self.trick_harms = [-sign * points for points in values.tricks]
        stakes = [*self.harm.values(), *self.trick_harms, -sign * values.most_of_a_suit]
        self.avoids, self.seeks = max(stakes) > 0, min(stakes) < 0
        rows = {suit: [card for card in self.deck if card.suit == suit] for suit in SUITS}
        self.rows = {suit: sorted(row, key=_height) for suit, row in rows.items() if row}
        self.low = sorted((c for row in self.rows.values() for c in end_of(row)), key=_height)
        highs = (card for row in self.rows.values() for card in end_of(row[::-1]))
        self.high = sorted(highs, key=_height, reverse=True)
        self.targets = self._standing_out(1)
        self.catchers = self._at_or_above(self.targets)

    def _standing_out(self, way: int) -> list[Card]:
        """The penalty cards, or with -1 the prizes, that count for more than their suit's least."""
        return [
            card
            for row in self.rows.values()
            for card in row
            if way * self.harm[card] > max(min(way * self.harm[each] for each in row), 0)
        ]

    def _at_or_above(self, targets: Sequence[Card]) -> list[Card]:
        return [
            card
            for card in self.deck
            if any(each.suit == card.suit and each.height <= card.height for each in targets)
        ]

    def strengths(self) -> Holdings:
        if self.avoids:
            yield from self._low_cards()
            yield from self._few_catchers()
            for suit, row in self.rows.items():
                yield from self._guards(row)
                yield from self._low_in_a_penalty_suit(suit, row)
                yield from self._room_to_throw(suit, row)
        if self.seeks:
            yield from self._winners()
            for suit, row in self.rows.items():
                yield from self._length(suit, row)

    def flaws(self) -> Holdings:
        if self.avoids:
            yield from self.many(self.high, "hand.high_cards")
            yield from self.some(_MORE, self.catchers, "hand.catchers")
            for suit, row in self.rows.items():
                if len(own := self.own(row)) == 1 and own[0] in self.catchers:
                    yield from self.unusual(_MORE, own, "hand.bare", card=own[0])
                elif own and own[-1] in self.high and own[0] not in row[: len(row) // 2]:
                    lower, cards = row[: len(row) // 2], own[-_MOST_NAMED:]
                    yield from self.unusual(_FEWER, lower, "hand.unguarded", cards=cards)
                if self._is_penalty_suit(row):
                    yield from self.some(_MORE, end_of(row[::-1]), "hand.high_in_suit", suit=suit)
        if self.seeks:
            yield from self.many(self.low, "hand.weak_cards")

    def _is_penalty_suit(self, row: Sequence[Card]) -> bool:
        return all(self.harm[card] > 0 for card in row)

    def _low_cards(self) -> Holdings:
        is_late = not any(self.harm.values()) and self.trick_harms[0] == 0 < self.trick_harms[-1]
        yield from self.many(self.low, "hand.low_for_the_end" if is_late else "hand.low_cards")
        yield from self.some(_MORE, [row[0] for row in self.rows.values()], "hand.exits")
        if self.own(self.high):
            yield from self.some(_FEWER, self.high, "hand.few_high")
        else:
            yield from self.unusual(_FEWER, self.high, "hand.no_high", card=_top(self.hand))

    def _few_catchers(self) -> Holdings:
        kind = self.catchers
        if any(self.trick_harms) or any(map(self._is_penalty_suit, self.rows.values())):
            return  # other cards are dangerous too
        if self.own(kind):
            yield from self.some(_FEWER, kind, "hand.few_catchers")
        elif len(self.targets) > 1:
            if own := [c for c in self.hand if any(c.suit == e.suit for e in self.targets)]:
                yield from self.unusual(_FEWER, kind, "hand.no_catchers", card=_top(own))
        elif self.targets:
            target, suit = self.targets[0], self.targets[0].suit
            if own := self.own(self.rows[suit]):
                yield from self.unusual(
                    _FEWER, kind, "hand.under_target", card=own[-1], suit=suit, target=target
                )

    def _guards(self, row: Sequence[Card]) -> Holdings:
        risky = [card for card in self.own(row) if card in self.high or card in self.catchers]
        if risky:
            held = max(reversed(risky), key=self.harm.__getitem__)
            lower = [c for c in row[: row.index(held)] if c not in self.high + self.catchers]
            if len(guards := self.own(lower)) > 1:
                for each in self.unusual(
                    _MORE, lower, "hand.guarded", card=held, cards=guards[: _MOST_NAMED + 1]
                ):
                    yield each._replace(cards=[*each.words.params["cards"], held])

    def _low_in_a_penalty_suit(self, suit: str, row: Sequence[Card]) -> Holdings:
        if self._is_penalty_suit(row) and (own := self.own(row)):
            lower, upper = row[: len(row) // 2], row[len(row) // 2 :]
            yield from self.some(_MORE, lower, "hand.low_in_suit", suit=suit)
            if not self.own(upper):
                yield from self.unusual(_FEWER, upper, "hand.top_is_low", card=own[-1], suit=suit)

    def _room_to_throw(self, suit: str, row: Sequence[Card]) -> Holdings:
        own = self.own(row)
        risky = [c for c in self.own(self.deck) if c in self.high + self.catchers and c not in own]
        risky.sort(key=lambda c: (c in self.catchers, self.harm[c], c.height), reverse=True)
        if not risky or self.terms.trumps:
            return
        if not own:
            yield from self.unusual(_FEWER, row, "hand.void", suit=suit, cards=risky[:2])
        elif len(own) == 1:
            yield from self.unusual(
                _FEWER, row, "hand.single", suit=suit, card=own[0], cards=risky[:2]
            )
        elif len(own) == 2 and own[0] not in self.high:
            yield from self.unusual(_FEWER, row, "hand.short", suit=suit, cards=own, card=risky[0])

    def _winners(self) -> Holdings:
        yield from self.many(self.high, "hand.winners")
        yield from self.some(_MORE, [row[-1] for row in self.rows.values()], "hand.top_cards")
        yield from self.some(
            _MORE, self._at_or_above(self._standing_out(-1)), "hand.prize_catchers"
        )

    def _length(self, suit: str, row: Sequence[Card]) -> Holdings:
        own, trumps = self.own(row)[::-1], self.own(self.rows.get(self.terms.trumps or "", ()))
        if suit == self.terms.trumps:
            yield from self.some(_MORE, end_of(row[::-1]), "hand.high_trumps", suit=suit)
        if len(own) >= _MOST_NAMED and self.terms.trumps in (suit, None):
            code = "hand.long_trumps" if self.terms.trumps else "hand.long_suit"
            yield from self.unusual(_MORE, row, code, suit=suit, count=len(own), cards=own[:2])
        if not own and trumps:
            yield from self.unusual(_FEWER, row, "hand.void_to_trump", suit=suit, cards=trumps[:2])


class _ForLayout(_Reading):
    def __init__(self, hand: Hand, terms: Terms) -> None:
        super().__init__(hand, terms)
        contract, setup = terms.contract, terms.setup
        assert isinstance(contract, LayoutContract)
        self.rank, self.rows = terms.start_rank or contract.start, setup.rows[contract.id]
        self.ace_earns = contract.after_ace != "nothing"
        places = setup.places(contract)
        self.is_race = setup.rules.sign * (places[0] - places[-1]) > 0
        self.steps = steps_from(self.rank, self.rows)
        far = [card for card in self.deck if self.steps[card] > _FAR * max(map(len, self.rows))]
        self.far = sorted(far, key=self.steps.__getitem__, reverse=True)

    def strengths(self) -> Holdings:
        rank = self.rank
        if not self.is_race:
            yield from self.many(self.far, "hand.slow", rank=rank)
            return
        yield from self.many(near_the_start(rank, self.rows), "hand.near_start", rank=rank)
        starts = [card for card in self.deck if card.rank == rank]
        yield from self.some(_MORE, starts, "hand.starts", rank=rank)
        if self.own(self.far):
            yield from self.some(_FEWER, self.far, "hand.few_far", rank=rank)
        else:
            furthest = max(self.hand, key=self.steps.__getitem__)
            yield from self.unusual(_FEWER, self.far, "hand.none_far", rank=rank, card=furthest)
        if self.ace_earns:
            yield from self.some(_MORE, [c for c in self.deck if c.rank == "A"], "hand.aces")
        for suit, row in zip(SUITS, self.rows, strict=True):
            if len(self.own(row)) >= len(row) / 2:
                yield from self.many(row, "hand.long_row", suit=suit)

    def flaws(self) -> Holdings:
        if self.is_race:
            yield from self.many(self.far, "hand.far_cards")


def _height(card: Card) -> int:
    return card.height


def _top(cards: Iterable[Card]) -> Card:
    return max(cards, key=_height)
