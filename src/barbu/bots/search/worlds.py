"""The deals that a view leaves possible, who might be playing them, and what becomes of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from barbu.engine.moves import PASS
from barbu.engine.phases import phase_for
from barbu.engine.terms import Terms
from barbu.engine.view import View
from barbu.kernel.encoding import encode_rules, encode_state
from barbu.kernel.knowledge import card_play, knowledge_of
from barbu.kernel.network import shipped_policy
from barbu.kernel.reading import BEGINNER, likelihoods
from barbu.kernel.records import MOST_SEATS, SLOT_OF, STYLE, Array
from barbu.kernel.rollouts import NO_MOVE, roll_out
from barbu.kernel.sampler import sample_hands

_FULL_DEAL = 52
_MOST_SHORT_ONES = 5  # for each whole deal of a budget
_KINDS_EXPECTED = np.array([0.35, 0.55, 0.1])  # network, beginner, random
_RIVAL_NOISE = 1.5
_OWN_NOISE = 0.3
_LEAST_EFFECTIVE_SHARE = 0.15  # weights are flattened until this much of a pool still counts
_SEED_STRIDE = 1 << 40


class Sample(NamedTuple):
    hands: Array
    styles: Array
    lots: int  # rollouts on one sample share their luck


class _Pool(NamedTuple):
    hands: Array
    weights: Array
    beginner_chances: Array  # [deal, seat]


class Worlds:
    def __init__(self, view: View, seed: int, deals_weighed: int = 0) -> None:
        """Samples are uniform, or drawn from a pool of deals by how well each explains the play."""
        self.view = view
        self._knowledge = knowledge_of(view)
        self._seed = seed
        self._lots = np.random.Generator(np.random.PCG64(seed))
        self._pool = self._weigh(deals_weighed) if deals_weighed else None

    def affordable(self, rollouts: int) -> int:
        """How many rollouts from here cost about as much as so many whole ones."""
        cards_left = len(self.view.hand) + int(self._knowledge.seats["missing"].sum())
        return _in_proportion(rollouts, cards_left)

    def sample(self, count: int) -> Sample:
        count = max(count, 2)
        if self._pool:
            # Evenly spaced draws give each deal its due share, with the least noise.
            marks = (np.arange(count) + self._lots.random()) / count
            drawn = np.searchsorted(np.cumsum(self._pool.weights)[:-1], marks)
            hands, beginner_chances = self._pool.hands[drawn], self._pool.beginner_chances[drawn]
        else:
            hands, beginner_chances = self._uniform(count), _KINDS_EXPECTED[BEGINNER]
        styles = np.zeros((count, MOST_SEATS), STYLE)
        styles["is_beginner"] = self._lots.random(styles.shape) < beginner_chances
        styles["noise"] = _RIVAL_NOISE
        styles[:, self.view.seat] = (False, _OWN_NOISE)
        return Sample(hands, styles, self._fresh_seed())

    def after_moves(self, sample: Sample, moves: Sequence[str]) -> Array:
        """Raw scores, [move, deal, seat]."""
        return self._roll(self.view.terms, sample, [SLOT_OF[move] for move in moves])

    def under(self, sample: Sample, terms: Terms) -> Array:
        """Raw scores, [deal, seat], if play begins on these terms."""
        scores: Array = self._roll(terms, sample, [NO_MOVE])[0]
        return scores

    def _roll(self, terms: Terms, sample: Sample, slots: list[int]) -> Array:
        position = shipped_policy(), encode_rules(terms), encode_state(terms, self.view.phase)
        return roll_out(*position, sample.hands, np.array(slots), sample.styles, sample.lots)

    def _fresh_seed(self) -> int:
        self._seed += _SEED_STRIDE
        return self._seed

    def _uniform(self, count: int) -> Array:
        return sample_hands(*self._knowledge, count, self._fresh_seed())

    def _weigh(self, deals: int) -> _Pool | None:
        view, terms = self.view, self.view.terms
        moves = [(seat, move) for _, seat, move in card_play(view)]
        if all(seat == view.seat for seat, _ in moves):
            return None
        hands = self._uniform(_in_proportion(deals, len(moves)))
        played = np.zeros(MOST_SEATS, np.int64)
        for seat, move in moves:
            played[seat] |= 0 if move == PASS else 1 << SLOT_OF[move]
        opening = shipped_policy(), encode_rules(terms), encode_state(terms, phase_for(terms))
        slots = np.array([SLOT_OF[move] for _, move in moves])
        assert view.seat is not None
        by_kind = likelihoods(*opening, hands | played, slots, view.seat) * _KINDS_EXPECTED
        by_seat = by_kind.sum(axis=2)
        weights = _flattened(np.log(by_seat).sum(axis=1))
        return _Pool(hands, weights, by_kind[..., BEGINNER] / by_seat)


def _in_proportion(whole_deals: int, cards: int) -> int:
    return int(whole_deals * min(_FULL_DEAL / cards, _MOST_SHORT_ONES))


def _flattened(log_weights: Array) -> Array:
    while True:
        weights: Array = np.exp(log_weights - log_weights.max())
        weights /= weights.sum()
        if 1 / (weights**2).sum() >= _LEAST_EFFECTIVE_SHARE * len(weights):
            return weights
        log_weights = log_weights * 0.85
