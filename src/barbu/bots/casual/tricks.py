"""Card play in tricks: weigh what a card costs now against what keeping it would cost later.

A cost is points turned so that less is better. Where tricks are worth having, costs are negative
and the same weighing makes the bot win them.
"""

from __future__ import annotations

from barbu.bots.casual.prizes import most_of_a_suit_costs, sweep_cost
from barbu.bots.position import Position
from barbu.engine.tricks import beats
from barbu.engine.view import View
from barbu.rules.cards import SUITS, Card

_VOID_BONUS = 0.25  # in average tricks: what getting rid of a whole suit is worth
_CARD_DROP_SHARE = 0.5  # how many of the suit's costly cards that could fall on ours do


def choose_card(view: View) -> str:
    at = _Weighing(view)
    return min(at.sensible(), key=at.regret)


class _Weighing(Position):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.rivals = view.player_count - 1
        self.pot = self.on_table + sweep_cost(self)
        self.by_suit_led = most_of_a_suit_costs(self)
        loose = sum(map(self.penalty, self.unseen))
        self.later_trick = (sum(self.later_tricks) + loose) / max(len(self.later_tricks), 1)
        self.later_trick += sum(self.by_suit_led.values()) / len(SUITS)
        ranked = sorted(map(self.penalty, self.unseen), key=abs, reverse=True)[: self.rivals]
        self.discard = max(sum(ranked) / self.rivals, 0)

    def sensible(self) -> list[Card]:
        """The cards worth weighing: where tricks cost, only the highest of those that act alike."""
        if self.later_trick < 0:
            return self.legal
        best: dict[object, Card] = {}
        for card in self.legal:  # from low to high
            fate = self._is_taken_by(card)
            best[card if fate is None else (card.suit, self.penalty(card), fate)] = card
        return list(best.values())

    def _is_taken_by(self, card: Card) -> bool | None:
        """Whether the card wins this trick; None if that depends on those still to play."""
        if not self.heads(card):
            return False
        threats = {other.suit for other in self.unseen if beats(other, card, self.trumps)}
        may_lose = any((seat, suit) not in self.voids for seat in self.to_play for suit in threats)
        return None if may_lose else True

    def regret(self, card: Card) -> tuple[float, int]:
        now = self._chance_to_take(card) * self._cost_of_taking(card)
        tie_break = -card.height if self.later_trick >= 0 else card.height
        return now - self._cost_of_keeping(card), tie_break

    def _cost_of_taking(self, card: Card) -> float:
        led = self.trick[0].suit if self.trick else card.suit
        return self.pot + self.penalty(card) + self._dropped_on(card) + self.by_suit_led.get(led, 0)

    def _void_chance(self, suit: str) -> float:
        return (1 - 1 / self.rivals) ** len(self.out[suit])

    def _chance_to_take(self, card: Card) -> float:
        if not self.heads(card):
            return 0.0
        led = self.trick[0].suit if self.trick else card.suit
        absent = 1 - 1 / self.rivals
        higher, lower = len(self.above(card)), len(self.below(card))
        holds_higher = 1 - absent**higher
        if card.suit != led:
            holds_higher *= self._void_chance(led)
        # A rival who wants the trick overtakes when they can; one who does not, when they must.
        is_wanted = self._cost_of_taking(card) < 0
        overtakes = holds_higher if is_wanted else holds_higher * absent**lower
        if self.trumps and card.suit != self.trumps and self.out[self.trumps]:
            overtakes += self._void_chance(led)
        if higher and not lower and not self.trick:
            return 0.0
        return (1 - min(overtakes, 1)) ** len(self.to_play)

    def _dropped_on(self, card: Card) -> float:
        """What those still to play will add to the trick."""
        led = self.trick[0].suit if self.trick else card.suit
        under = [self.penalty(other) for other in self.out[led] if other.height < card.height]
        following = _CARD_DROP_SHARE * sum(under) / self.rivals
        return len(self.to_play) * (following + self._void_chance(led) * self.discard)

    def _cost_of_keeping(self, card: Card) -> float:
        rivals, own = self.out[card.suit], self.held[card.suit]
        strength = self.strength(card) if rivals else 0.4
        if self.later_trick < 0:
            return self.later_trick * (strength**2 + (card.suit == self.trumps)) / 2
        guards = len(self.lower(card, own))
        exposure = strength / (1 + guards / 4)
        shortness = _VOID_BONUS / len(own) if rivals else 0
        own_cost = self.penalty(card) * (0.25 + exposure / 2)
        return self.later_trick * (exposure + shortness) + own_cost
