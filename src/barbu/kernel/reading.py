"""How well a guess at the hidden hands explains the moves that were made."""

from __future__ import annotations

import numpy as np

from barbu.kernel.bits import count, lowest
from barbu.kernel.jit import entry, inner
from barbu.kernel.policy import PAD, candidates, rate, rate_by_habit
from barbu.kernel.records import Array, Record
from barbu.kernel.rollouts import deal_into
from barbu.kernel.simulator import legal_moves, play
from barbu.kernel.styles import SUSPECT_COUNT

_SLIPS = 0.05  # real players are none of the suspects, and no one move should rule a deal out


@entry
def likelihoods(
    policy: Array,
    suspects: Array,
    rules: Array,
    opening: Array,
    dealt: Array,
    moves: Array,
    own_seat: int,
) -> Array:
    """[sample, seat, suspect]: the chance of that seat's moves, on each row of hands."""
    chances = np.ones((len(dealt), rules[0].players, SUSPECT_COUNT), np.float32)
    states, pads, odds = opening.copy(), np.zeros(1, PAD), np.zeros(SUSPECT_COUNT, np.float32)
    for sample in range(len(dealt)):
        states[0] = opening[0]
        state = states[0]
        deal_into(state, dealt[sample])
        for move in moves:
            legal, seat = legal_moves(rules[0], state), state.turn
            if seat != own_seat and legal & (legal - 1):
                _rate_for_every_suspect(policy[0], suspects[0], rules[0], state, legal, pads[0])
                _odds_against(move, legal, pads[0].by_habit, odds)
                meant, slipped = np.float32(1 - _SLIPS), np.float32(_SLIPS / count(legal))
                for suspect in range(SUSPECT_COUNT):
                    chances[sample, seat, suspect] *= meant / odds[suspect] + slipped
            play(rules[0], state, move)
    return chances


@inner
def _rate_for_every_suspect(
    policy: Record, suspects: Record, rules: Record, state: Record, legal: int, pad: Record
) -> None:
    """Into the ratings by habit. The network rates one of several equal cards for all of them."""
    distinct, rating = candidates(rules, state), np.float32(0)
    rate_by_habit(suspects, rules, state, legal, pad.by_habit)
    if distinct & (distinct - 1):
        rate(policy, rules, state, distinct, pad.by_network)
    while legal:
        move, legal = lowest(legal), legal & (legal - 1)
        if distinct >> move & 1:
            rating = pad.by_network[move]
        for suspect in range(SUSPECT_COUNT):
            pad.by_habit[move, suspect] += suspects.trust_in_network[suspect] * rating


@inner
def _odds_against(move: int, legal: int, ratings: Array, odds: Array) -> None:
    """By suspect: one over the move's share of a softmax."""
    for suspect in range(SUSPECT_COUNT):
        odds[suspect] = 0
    while legal:
        other, legal = lowest(legal), legal & (legal - 1)
        for suspect in range(SUSPECT_COUNT):
            odds[suspect] += _roughly_exp(ratings[other, suspect] - ratings[move, suspect])


@inner
def _roughly_exp(power: np.float32) -> np.float32:
    """(1 + x/16) ** 16, which unlike `exp` is worked out for many suspects at once."""
    base = min(max(np.float32(1) + power * np.float32(1 / 16), np.float32(0.1)), np.float32(8))
    for _ in range(4):
        base *= base
    return base
