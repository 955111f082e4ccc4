"""The parts of an observation that build up over a deal, so that each move is read once."""

from __future__ import annotations

from array import array

from barbu.engine.layout import Layout
from barbu.engine.scoring import most_of_a_suit, tally, trick_points
from barbu.engine.tricks import TrickPlay
from barbu.engine.view import History, View
from barbu.rl.parts import Frame
from barbu.rl.terms import write_terms
from barbu.rules.cards import CARDS, RANKS, Card

_WHOLE_SUIT = array("f", [1] * len(RANKS))
_DECLARATIONS = ("contract:", "rank:", "trumps:")


class Memory:
    """Notes the moves after the calls. An `array` takes single numbers faster than NumPy does."""

    def __init__(self, frame: Frame, view: View) -> None:
        terms = self._terms = view.terms
        self._frame = frame
        self._history: History = view.history[: _call_count(view)]
        self._cards_played = 0
        self._cards_left = [terms.setup.hand_size] * view.player_count
        self._points = [0] * view.player_count
        self._tricks_done = 0
        self._suit_led = 0  # as the number of its lowest card
        self._layout = Layout.start(terms) if terms.start_rank else None
        self.numbers = array("f", [0]) * frame.size
        write_terms(self.numbers, frame, terms)
        for card in terms.setup.deck:
            self.numbers[frame.at["unseen"] + card.order] = 1
        for index in frame.of_seat["cards_left"]:
            self.numbers[index] = 1

    def leads_to(self, view: View) -> bool:
        return view.terms is self._terms and view.history[: len(self._history)] == self._history

    def catch_up(self, view: View) -> None:
        moves, self._history = view.history[len(self._history) :], view.history
        if isinstance(view.phase, TrickPlay):
            self._note_tricks(moves, view.phase)
        elif isinstance(view.phase, Layout):
            self._note_layout(moves, view.phase)

    def _note_card(self, seat: int, card: Card) -> None:
        out, frame, setup, order = self.numbers, self._frame, self._terms.setup, card.order
        self._cards_played += 1
        self._cards_left[seat] -= 1
        out[frame.of_seat["played"][seat] + order] = 1
        out[frame.of_seat["cards_left"][seat]] = self._cards_left[seat] / setup.hand_size
        out[frame.at["when"] + order] = self._cards_played / len(setup.deck)
        out[frame.at["unseen"] + order] = 0

    def _note_points(self, seat: int, points: int) -> None:
        self._points[seat] = points
        self.numbers[self._frame.of_seat["points"][seat]] = points * self._frame.point

    def _note_tricks(self, moves: History, phase: TrickPlay) -> None:
        out, of_seat, setup = self.numbers, self._frame.of_seat, self._terms.setup
        for seat, move in moves:
            card = CARDS[move]
            suit = card.order - card.height
            if self._cards_played % setup.player_count == 0:
                self._suit_led = suit
            elif suit != self._suit_led:
                start = of_seat["lacks"][seat] + self._suit_led
                out[start : start + len(RANKS)] = _WHOLE_SUIT
            self._note_card(seat, card)
        values = self._terms.values
        for _, cards, winner in phase.done[self._tricks_done :]:
            points = self._points[winner] + trick_points(self._terms, self._tricks_done, cards)
            for card in cards:
                out[of_seat["taken"][winner] + card.order] = 1
            self._note_points(winner, points)
            self._tricks_done += 1
        if moves and phase.turn is None and values.most_of_a_suit:
            takers = most_of_a_suit(phase.done)
            for seat in takers:
                self._note_points(seat, self._points[seat] + values.most_of_a_suit // len(takers))

    def _note_layout(self, moves: History, phase: Layout) -> None:
        assert self._layout
        for seat, move in moves:
            if isinstance(move, Card):
                self._note_card(seat, move)
            elif not self._layout.after_ace:  # a pass that ends one's own ace run shows nothing
                lacks = self._frame.of_seat["lacks"][seat]
                for card in self._layout.fitting:
                    self.numbers[lacks + card.order] = 1
            self._layout = self._layout.after(self._terms, move)
        if phase.out:
            for seat, points in enumerate(tally(self._terms, phase).raw):
                self._note_points(seat, points)


def _call_count(view: View) -> int:
    declared = [move for _, move in view.history[:2] if move.startswith(_DECLARATIONS)]
    return len(declared) + view.terms.doubling_turns
