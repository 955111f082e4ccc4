"""How well a guess at the hidden hands explains the moves that were made."""

from __future__ import annotations

import numpy as np

from barbu.kernel.bits import count, lowest
from barbu.kernel.jit import entry, inner
from barbu.kernel.policy import candidates, rate
from barbu.kernel.records import MOST_SEATS, SLOTS, Array, Record
from barbu.kernel.rollouts import deal_into
from barbu.kernel.simulator import legal_moves, play

NETWORK, BEGINNER, RANDOM = range(3)  # the kinds of player that might have made them

# Wide on purpose: real players are none of these, and no one move should rule a deal out.
_BLUR = (2.5, 4.0)
_SLIPS = 0.1


@entry
def likelihoods(
    policy: Array, rules: Array, opening: Array, dealt: Array, moves: Array, own_seat: int
) -> Array:
    """[sample, seat, kind of player]: the chance of that seat's moves, on each row of hands."""
    chances = np.ones((len(dealt), MOST_SEATS, 3))
    states, ratings = opening.copy(), np.zeros(SLOTS, np.float32)
    for sample in range(len(dealt)):
        states[0] = opening[0]
        state = states[0]
        deal_into(state, dealt[sample])
        for move in moves:
            legal, seat = legal_moves(rules[0], state), state.turn
            if seat != own_seat and legal & (legal - 1):
                distinct, by_chance = candidates(rules[0], state), 1 / count(legal)
                chances[sample, seat, RANDOM] *= by_chance
                for kind in (NETWORK, BEGINNER):
                    rate(policy[0], rules[0], state, distinct, kind == BEGINNER, ratings)
                    meant = _chance_of(move, legal, distinct, ratings, _BLUR[kind])
                    chances[sample, seat, kind] *= (1 - _SLIPS) * meant + _SLIPS * by_chance
            play(rules[0], state, move)
    return chances


@inner
def _chance_of(move: int, legal: int, distinct: int, ratings: Record, blur: float) -> float:
    """A softmax over the distinct moves, each shared among the equal cards that it stands for."""
    up_to_move = (2 << move) - 1
    own, rest = 0, distinct & up_to_move
    while rest:
        own, rest = lowest(rest), rest & (rest - 1)
    later = distinct & ~up_to_move
    equals = count(legal & ((later & -later) - 1) & -(1 << own))
    odds, rest = 0.0, distinct
    while rest:
        odds += np.exp(min((ratings[lowest(rest)] - ratings[own]) / blur, 50))
        rest &= rest - 1
    return float(1 / (odds * equals))
