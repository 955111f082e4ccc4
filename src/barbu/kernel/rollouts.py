"""Plays deals out, many at a time. Each takes arrays of one POLICY, RULES and STATE."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from barbu.kernel.bits import any_of, next_in_stream
from barbu.kernel.jit import inner, portable
from barbu.kernel.policy.choosing import SCRATCH, choose
from barbu.kernel.policy.network import POLICY
from barbu.kernel.policy.styles import STYLE
from barbu.kernel.signatures import Buffer, IntegerRows, Integers, Rules, States
from barbu.kernel.simulator import legal_in_trick, play, play_to_trick
from barbu.kernel.structs import MOST_SEATS, MOST_TRICKS, OVER, SLOTS, TAKINGS, Array, Struct

NO_MOVE = -1
DRAWS_PER_DEAL = SLOTS * MOST_TRICKS


@inner
def deal_into(state: Struct, hands: Array) -> None:
    for seat in range(MOST_SEATS):
        state.hands[seat] = hands[seat]


def roll_out(
    policy: Array,
    styles: Array,
    rules: Array,
    start: Array,
    hands: Array,
    seated: Array,
    moves: Array,
    watched: int,
    seed: int,
) -> tuple[Array, Array]:
    """Plays out each first move (or NO_MOVE) on each row of hands.

    Gives raw scores, [move, sample, seat], and the watched seat's takings, [move, sample].
    """
    scores = np.zeros((len(moves), len(hands), rules["players"][0]), np.int64)
    takings = np.zeros((len(moves), len(hands)), TAKINGS)
    buffers = start.copy(), np.zeros(1, SCRATCH), scores, takings
    _roll_out(policy, styles, rules, start, hands, seated, moves, watched, seed, *buffers)
    return scores, takings


@portable
def _roll_out(
    policy: Annotated[Array, Buffer(POLICY)],
    styles: Annotated[Array, Buffer(STYLE)],
    rules: Rules,
    start: States,
    hands: IntegerRows,
    seated: IntegerRows,
    moves: Integers,
    watched: int,
    seed: int,
    states: States,
    scratches: Annotated[Array, Buffer(SCRATCH)],
    scores: Annotated[Array, Buffer(np.int64, 3, is_result=True)],
    takings: Annotated[Array, Buffer(TAKINGS, 2, is_result=True)],
) -> None:
    players = rules[0].players
    for sample in range(len(hands)):
        for index in range(len(moves)):
            states[0] = start[0]
            state = states[0]
            deal_into(state, hands[sample])
            move, draw = moves[index], seed + sample * DRAWS_PER_DEAL
            while state.turn != OVER:
                if move == NO_MOVE:
                    style = styles[seated[sample, state.turn]]
                    move = choose(policy[0], rules[0], state, style, draw, scratches[0])
                _play_watching(rules[0], state, move, watched, takings[index, sample])
                move = NO_MOVE
            takings[index, sample].has_most = state.most_takers >> watched & 1
            for seat in range(players):
                scores[index, sample, seat] = state.points[seat]


@inner
def _play_watching(rules: Struct, state: Struct, move: int, watched: int, taken: Struct) -> None:
    mover, trick = state.turn, state.trick
    tricks_done, out_count = state.tricks_done, state.out_count
    play(rules, state, move)
    if state.tricks_done > tricks_done and state.winner == watched:
        taken.cards |= trick | 1 << move
        taken.tricks |= 1 << tricks_done
    if state.out_count > out_count and mover == watched:
        taken.place = state.out_count


def random_playouts(rules: Array, start: Array, hands: Array, repeats: int, seed: int) -> Array:
    """Each seat's points over `repeats` random playouts of a trick deal on each row of hands."""
    totals = np.zeros(MOST_SEATS, np.int64)
    _random_playouts(rules, start, hands, repeats, seed, start.copy(), totals)
    return totals


@portable
def _random_playouts(
    rules: Rules,
    start: States,
    hands: IntegerRows,
    repeats: int,
    seed: int,
    states: States,
    totals: Annotated[Array, Buffer(np.int64, is_result=True)],
) -> None:
    stream = np.uint64(seed)
    for sample in range(len(hands)):
        for _ in range(repeats):
            states[0] = start[0]
            state = states[0]
            deal_into(state, hands[sample])
            while state.turn != OVER:
                stream = next_in_stream(stream)
                lot = int(np.int64(stream >> np.uint64(32)))
                play_to_trick(rules[0], state, any_of(legal_in_trick(rules[0], state), lot))
            for seat in range(MOST_SEATS):
                totals[seat] += state.points[seat]
