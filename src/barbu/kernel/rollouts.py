"""Plays deals out, many at a time. Each takes arrays of one POLICY, RULES and STATE."""

from __future__ import annotations

import numpy as np

from barbu.kernel.bits import any_of
from barbu.kernel.jit import entry, inner
from barbu.kernel.policy import PAD, candidates, play_out, rate
from barbu.kernel.records import MOST_SEATS, MOST_TRICKS, OVER, SLOTS, Array, Record
from barbu.kernel.simulator import legal_in_trick, play, play_to_trick

NO_MOVE = -1
LOTS_PER_DEAL = SLOTS * MOST_TRICKS


@inner
def deal_into(state: Record, hands: Array) -> None:
    for seat in range(MOST_SEATS):
        state.hands[seat] = hands[seat]


@entry
def roll_out(
    policy: Array,
    styles: Array,
    rules: Array,
    start: Array,
    hands: Array,
    seated: Array,
    moves: Array,
    seed: int,
) -> Array:
    """Raw scores, [move, sample, seat]: each first move (or NO_MOVE) on each row of hands."""
    players = rules[0].players
    scores = np.zeros((len(moves), len(hands), players), np.int64)
    states, pads = start.copy(), np.zeros(1, PAD)
    for sample in range(len(hands)):
        for index in range(len(moves)):
            states[0] = start[0]
            state = states[0]
            deal_into(state, hands[sample])
            if moves[index] != NO_MOVE:
                play(rules[0], state, moves[index])
            lot = seed + sample * LOTS_PER_DEAL
            play_out(policy[0], styles, rules[0], state, seated[sample], lot, pads[0])
            for seat in range(players):
                scores[index, sample, seat] = state.points[seat]
    return scores


@entry
def first_impressions(policy: Array, rules: Array, start: Array, hands: Array) -> tuple[int, Array]:
    """The moves worth telling apart, and by slot the network's rating of each."""
    state, ratings = start.copy()[0], np.zeros(SLOTS, np.float32)
    deal_into(state, hands)
    moves = candidates(rules[0], state)
    rate(policy[0], rules[0], state, moves, ratings)
    return moves, ratings


@entry
def random_playouts(rules: Array, start: Array, hands: Array, repeats: int, seed: int) -> Array:
    """Each seat's points over `repeats` random playouts of a trick deal on each row of hands."""
    totals, states = np.zeros(MOST_SEATS, np.int64), start.copy()
    lot = seed
    for sample in range(len(hands)):
        for _ in range(repeats):
            states[0] = start[0]
            state = states[0]
            deal_into(state, hands[sample])
            while state.turn != OVER:
                lot += 1
                play_to_trick(rules[0], state, any_of(legal_in_trick(rules[0], state), lot))
            for seat in range(MOST_SEATS):
                totals[seat] += state.points[seat]
    return totals
