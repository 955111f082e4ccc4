"""The chance of one move in one style, on many a guess at the hand that it came from.

Habits rate a move by its own suit alone, and the network nearly so: it is given the rest of the
hand from one guess for all. So each holding of a suit is rated once, and remembered.
"""

from __future__ import annotations

import numpy as np

from barbu.kernel.bits import count, lowest, scramble
from barbu.kernel.jit import inner
from barbu.kernel.likelihood import chance_of_move, roughly_exp
from barbu.kernel.policy.choosing import rate_in_styles
from barbu.kernel.simulator import legal_moves
from barbu.kernel.structs import LANE_BITS, SLOTS, Array, Struct

_WHOLE_LANE = (1 << LANE_BITS) - 1  # with the pass

# A suit's best rating, the odds of its moves against that, and the rating of the move made.
HOLDING = np.dtype([("key", "i8"), ("best", "f4"), ("odds", "f4"), ("made", "f4")], align=True)
HOLDINGS_KEPT = 1 << 13


@inner
def chance_of(
    policy: Struct,
    style: Struct,
    likeness: float,
    rules: Struct,
    state: Struct,
    usual: Struct,
    move: int,
    occasion: int,
    scratch: Struct,
    holdings: Array,
) -> float:
    """The chance of the move on the hand in `state`. `usual` is that state on the one guess.

    `occasion`, of at most 29 bits, tells apart the calls that differ in more than the hand.
    """
    legal, hand = legal_moves(rules, state), state.hands[state.turn]
    if not legal & (legal - 1):
        return 1.0
    odds = made = np.float32(0)
    for step in range(0, SLOTS, LANE_BITS):
        start = (move + step) & (SLOTS - LANE_BITS)  # the move's own suit comes first
        moves, held = legal >> start & _WHOLE_LANE, hand >> start & _WHOLE_LANE
        if not moves:
            continue
        key = ((occasion * 4 + start // LANE_BITS) << LANE_BITS | held) << LANE_BITS | moves
        holding = holdings[scramble(key) & (HOLDINGS_KEPT - 1)]
        if holding.key != key:
            rate_in_styles(policy, style, rules, state, usual, moves << start, scratch)
            _sum_up(moves << start, likeness, scratch.by_style, holding)
            holding.key, holding.made = key, likeness * scratch.by_style[move, 0]
        made = made if step else holding.made
        odds += holding.odds * roughly_exp(holding.best - made)
    return float(chance_of_move(odds, count(legal)))


@inner
def _sum_up(moves: int, likeness: float, ratings: Array, holding: Struct) -> None:
    holding.best, holding.odds, rest = -np.inf, 0, moves
    while rest:
        holding.best = max(holding.best, likeness * ratings[lowest(rest), 0])
        rest &= rest - 1
    while moves:
        holding.odds += roughly_exp(likeness * ratings[lowest(moves), 0] - holding.best)
        moves &= moves - 1
