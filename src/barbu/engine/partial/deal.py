"""A deal that allows whatever some way of dealing the unknown cards would allow.

What a move rules out is found by asking the phase for its legal moves with one more card in hand,
so no rule of play is repeated here.
"""

from __future__ import annotations

import random
from contextlib import suppress
from dataclasses import dataclass, replace

from barbu.engine.deal import Deal, begin_deal
from barbu.engine.declaring import NamingRank
from barbu.engine.layout import Layout
from barbu.engine.moves import PASS, read_move
from barbu.engine.partial.fitting import Condition, Holders, NoPlaceError, fit
from barbu.engine.phases import Phase, after_move, phase_for
from barbu.engine.terms import Hand, Hands, Terms
from barbu.engine.tricks import TrickPlay
from barbu.engine.view import History, View, shown_lacking
from barbu.errors import IllegalMove
from barbu.rules.cards import Card, sort_cards


@dataclass(frozen=True, slots=True)
class PartialDeal:
    opening: Terms
    terms: Terms
    phase: Phase
    holders: Holders
    history: History = ()
    conditions: tuple[Condition, ...] = ()
    ruled_out: tuple[Hand, ...] = ()  # for each move, the cards that its seat then cannot have held

    @classmethod
    def begin(cls, terms: Terms, known: Hands) -> PartialDeal:
        """`known` has some or all of each seat's cards, and no card twice."""
        size = terms.setup.hand_size
        with_room = frozenset(seat for seat, hand in enumerate(known) if len(hand) < size)
        given = {card: frozenset([seat]) for seat, hand in enumerate(known) for card in hand}
        holders = {card: given.get(card, with_room) for card in terms.setup.deck}
        return cls(terms, terms, phase_for(terms), holders)

    @property
    def unplayed(self) -> Hand:
        played = {move for _, move in self.history}
        return tuple(card for card in self.holders if card not in played)

    def known_hand(self, seat: int) -> Hand:
        """The cards that the seat is sure to hold now."""
        return sort_cards(card for card in self.unplayed if self.holders[card] == {seat})

    def view(self, seat: int) -> View:
        """The view of a seat whose hand is known."""
        hand, terms, phase = self.known_hand(seat), self.terms, self.phase
        legal = phase.legal_moves(terms, hand) if phase.turn == seat else ()
        return View(seat, hand, legal, self.history, terms, phase)

    def shown_lacking(self) -> list[list[str]]:
        unknown = {card for card in self.unplayed if len(self.holders[card]) > 1}
        return shown_lacking(self.opening, self.history, unknown)

    def possible_moves(self) -> tuple[str, ...]:
        if self.phase.turn is None:
            return ()
        if isinstance(self.phase, TrickPlay | Layout):
            moves: tuple[str, ...] = (*self._may_hold(self.phase.turn), PASS)
        else:
            moves = self.phase.legal_moves(self.terms, ())
        return tuple(move for move in moves if not self._hand_matters or self._allows(move))

    def play(self, move: str) -> PartialDeal:
        """Raises `IllegalMove`, with the card that makes the move impossible if there is one."""
        move, seat = read_move(move), self.phase.turn
        if seat is None:
            raise IllegalMove("move.deal_over")
        holders, hand = dict(self.holders), self._may_hold(seat)
        shown: Hand = ()
        if isinstance(self.phase, TrickPlay | Layout):
            if isinstance(move, Card):
                self._require_may_hold(seat, move)
                shown, holders[move] = (move,), frozenset([seat])
            hand = shown
        if move not in self.phase.legal_moves(self.terms, hand):
            raise self.phase.refusal(self.terms, hand, move)
        barred, conditions = self._shown_by(seat, move, shown)
        for card in barred:
            if holders[card] == {seat} and not any(card in each for each in self.ruled_out):
                raise IllegalMove("position.holds", card=card)
            holders[card] -= {seat}
        terms, phase = after_move(self.terms, self.phase, move)
        after = replace(
            self,
            terms=terms,
            phase=phase,
            holders=holders,
            history=(*self.history, (seat, move)),
            conditions=(*self.conditions, *conditions),
            ruled_out=(*self.ruled_out, barred),
        )
        try:
            fit(holders, after.conditions, terms.setup.player_count)
        except NoPlaceError as error:
            raise IllegalMove("position.no_place", card=error.card) from None
        return after

    def dealt_to_fit(self, key: bytes) -> Deal:
        """A whole deal at this position, with the unknown cards shuffled by the key."""
        seats = range(self.terms.setup.player_count)
        placed = fit(self.holders, self.conditions, len(seats), random.Random(key))
        hands = tuple(sort_cards(c for c in placed if placed[c] == seat) for seat in seats)
        deal = begin_deal(self.opening, hands)
        for _, move in self.history:
            deal = deal.play(move)
        return deal

    @property
    def _hand_matters(self) -> bool:
        return isinstance(self.phase, TrickPlay | Layout | NamingRank)

    def _may_hold(self, seat: int) -> Hand:
        return tuple(card for card in self.unplayed if seat in self.holders[card])

    def _allows(self, move: str) -> bool:
        with suppress(IllegalMove):
            return bool(self.play(move))
        return False

    def _require_may_hold(self, seat: int, card: Card) -> None:
        if card not in self.holders:
            raise IllegalMove("rules.not_in_deck", value=card, cards=len(self.holders))
        for index, (mover, move) in enumerate(self.history):
            if move == card:
                raise IllegalMove("position.played_already", card=card, move=index + 1)
            if mover == seat and card in self.ruled_out[index]:
                raise IllegalMove("position.ruled_out", card=card, move=index + 1)
        sure = [each for each, seats in self.holders.items() if seats == {seat}]
        is_whole = len(sure) == self.terms.setup.hand_size
        if seat not in self.holders[card] or (is_whole and card not in sure):
            raise IllegalMove("move.not_held", value=card)

    def _shown_by(self, seat: int, move: str, shown: Hand) -> tuple[Hand, list[Condition]]:
        """Finds the cards that would have forbidden the move, outright or but for another card."""

        def is_legal(*cards: Card) -> bool:
            return move in self.phase.legal_moves(self.terms, (*shown, *cards))

        others = [card for card in self._may_hold(seat) if self._hand_matters and card != move]
        harmless = [card for card in others if is_legal(card)]
        forbidding = [card for card in others if card not in harmless]
        excusable = tuple(card for card in forbidding if is_legal(card, *harmless))
        barred = tuple(card for card in forbidding if card not in excusable)
        if not excusable:
            return barred, []
        excuses = tuple(card for card in harmless if is_legal(*excusable, card))
        return barred, [Condition(seat, excusable, excuses)]
