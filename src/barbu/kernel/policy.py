"""How every seat plays in a rollout: a network or a beginner rates each move, with noise."""

from __future__ import annotations

from typing import Any

import numpy as np

from barbu.kernel.beginner import beginners_card, beginners_lay
from barbu.kernel.bits import either, lowest, scramble
from barbu.kernel.jit import inner
from barbu.kernel.layout_features import layout_context, layout_move
from barbu.kernel.records import OVER, SLOTS, Array, Record
from barbu.kernel.simulator import legal_moves, play
from barbu.kernel.trick_features import distinct_cards, trick_card, trick_context
from barbu.kernel.vectors import add_product, dot, load, relu

# Gumbel noise: the best of the ratings with it added is a draw from their softmax.
_NOISE = -np.log(-np.log((np.arange(256) + 0.5) / 256))


@inner
def candidates(rules: Record, state: Record) -> int:
    """The legal moves that differ from one another."""
    legal = legal_moves(rules, state)
    return legal if rules.is_layout else distinct_cards(rules, state, legal)


@inner
def _primed(network: Record, context: Any) -> Any:
    return add_product(load(network.first_bias), context, network.context_weights)


@inner
def _rating(network: Record, primed: Any, features: Any) -> Any:
    first = relu(add_product(primed, features, network.move_weights))
    second = relu(add_product(load(network.second_bias), first, network.second_weights))
    return dot(second, load(network.output_weights))


@inner
def rate(
    policy: Record, rules: Record, state: Record, moves: int, is_beginner: bool, ratings: Array
) -> None:
    """Fills in `ratings` at the slot of each move."""
    if rules.is_layout:
        layout = layout_context(rules, state)
        primed = _primed(policy.layout, layout)
        while moves:
            move, moves = lowest(moves), moves & (moves - 1)
            lay = layout_move(rules, state, layout, move)
            ratings[move] = (
                beginners_lay(lay) if is_beginner else _rating(policy.layout, primed, lay)
            )
    else:
        trick, unit = trick_context(rules, state)
        ready = _primed(policy.tricks, trick)
        while moves:
            move, moves = lowest(moves), moves & (moves - 1)
            card = trick_card(rules, state, trick, unit, move)
            ratings[move] = (
                beginners_card(trick, card) if is_beginner else _rating(policy.tricks, ready, card)
            )


@inner
def choose(
    policy: Record, rules: Record, state: Record, style: Record, lot: int, ratings: Array
) -> int:
    moves = candidates(rules, state)
    best = lowest(moves)
    if moves & (moves - 1):
        rate(policy, rules, state, moves, style.is_beginner, ratings)
        # Tied to the card and the trick, so that rollouts of rival moves share their luck.
        lot += state.tricks_done * SLOTS
        best_rating = -np.inf
        while moves:
            move, moves = lowest(moves), moves & (moves - 1)
            rating = ratings[move] + style.noise * _NOISE[scramble(lot + move) & 255]
            best = either(rating > best_rating, move, best)
            best_rating = max(rating, best_rating)
    return int(best)


@inner
def play_out(
    policy: Record, rules: Record, state: Record, styles: Array, lot: int, ratings: Array
) -> None:
    while state.turn != OVER:
        play(rules, state, choose(policy, rules, state, styles[state.turn], lot, ratings))
