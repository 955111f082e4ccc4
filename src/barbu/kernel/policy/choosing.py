"""How every seat plays in a rollout: the network or a habit rates each move, with noise."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from barbu.kernel.bits import either, highest, lowest, scaled, scramble
from barbu.kernel.jit import IN_BROWSER, inner
from barbu.kernel.policy.habits import (
    DISCARD,
    FOLLOW,
    LAY,
    Opinion,
    discard_traits,
    follow_traits,
    kind_of_choice,
    lay_traits,
    lead_traits,
)
from barbu.kernel.policy.layout_features import layout_context, layout_move
from barbu.kernel.policy.styles import MODEL_COUNT
from barbu.kernel.policy.trick_features import distinct_cards, trick_card, trick_context
from barbu.kernel.simulator import legal_moves
from barbu.kernel.structs import SLOTS, Struct

if not IN_BROWSER:  # it needs Numba
    from barbu.kernel.policy.vectors import add_product, dot, load, relu, store

# Gumbel noise: the best of the ratings with it added is a draw from their softmax.
# NumPy's own logarithm rounds differently from one processor to the next.
_NOISE = np.array([-math.log(-math.log((step + 0.5) / 256)) for step in range(256)])

# Where one turn's ratings are noted, by slot.
SCRATCH = np.dtype(
    [
        ("by_style", "f4", (SLOTS, MODEL_COUNT)),
        ("by_network", "f4", SLOTS),
        ("risks", "f4", (SLOTS, 3)),  # of a card, as an Opinion has them
    ],
    align=True,
)


@inner
def distinct_among(rules: Struct, state: Struct, moves: int) -> int:
    return moves if rules.is_layout else distinct_cards(rules, state, moves)


@inner
def candidates(rules: Struct, state: Struct) -> int:
    """The legal moves that differ from one another."""
    return distinct_among(rules, state, legal_moves(rules, state))


@inner
def context_layer(network: Struct, context: Any) -> Any:
    return add_product(load(network.first_bias), context, network.context_weights)


@inner
def _rating(network: Struct, primed: Any, features: Any) -> Any:
    first = relu(add_product(primed, features, network.move_weights))
    return dot(first, load(network.output_weights))


@inner
def deep_rating(network: Struct, primed: Any, features: Any) -> Any:
    first = relu(add_product(primed, features, network.move_weights))
    second = relu(add_product(load(network.second_bias), first, network.second_weights))
    return dot(second, load(network.output_weights))


@inner
def ask_network(
    policy: Struct, rules: Struct, state: Struct, usual: Struct, moves: int, scratch: Struct
) -> None:
    """Has the quick network rate the moves, into `scratch`. The context comes from `usual`."""
    if rules.is_layout:
        layout = layout_context(rules, usual)
        lays = context_layer(policy.quick_layout, layout)
        while moves:
            move, moves = lowest(moves), moves & (moves - 1)
            lay = layout_move(rules, state, layout, move)
            scratch.by_network[move] = deep_rating(policy.quick_layout, lays, lay)
        return
    trick, unit = trick_context(rules, usual)
    primed = context_layer(policy.quick_tricks, trick)
    while moves:
        move, moves = lowest(moves), moves & (moves - 1)
        card = trick_card(rules, state, trick, unit, move)
        scratch.by_network[move] = _rating(policy.quick_tricks, primed, card)
        risks = card.chance_to_take, card.expected_cost, card.expected_discards
        store(scratch.risks[move], risks)


@inner
def opinion_of(move: int, legal: int, distinct: int, scratch: Struct) -> Opinion:
    """What `ask_network` made of a move. Its word on a candidate goes for equal cards too."""
    rated, higher = highest(distinct & (2 << move) - 1), legal & -2 << move
    return Opinion(
        rating=scratch.by_network[rated],
        chance_to_take=scratch.risks[rated, 0],
        expected_cost=scratch.risks[rated, 1],
        expected_discards=scratch.risks[rated, 2],
        is_over_an_equal=scaled(rated != move, 1),
        is_under_an_equal=scaled(higher & -higher & ~distinct != 0, 1),
    )


@inner
def rate_in_styles(
    policy: Struct,
    styles: Struct,
    rules: Struct,
    state: Struct,
    usual: Struct,
    legal: int,
    scratch: Struct,
) -> None:
    """Fills in `scratch.by_style`. Of several styles, the first must ask the network."""
    kind, asks = kind_of_choice(rules, state, legal), styles.asks_network[0]
    moves = distinct = legal
    if asks:
        distinct = distinct_among(rules, state, legal)
        ask_network(policy, rules, state, usual, distinct, scratch)
    if kind == LAY:
        layout = layout_context(rules, usual)
    while moves:
        move, moves = lowest(moves), moves & (moves - 1)
        rating = load(styles.indifference)
        if asks:
            opinion = opinion_of(move, legal, distinct, scratch)
            rating = add_product(rating, opinion, styles.opinions[kind])
        if kind == FOLLOW:
            rating = add_product(rating, follow_traits(rules, state, move), styles.follow)
        elif kind == DISCARD:
            rating = add_product(rating, discard_traits(rules, state, move), styles.discard)
        elif kind == LAY:
            lay = lay_traits(layout_move(rules, state, layout, move))
            rating = add_product(rating, lay, styles.lay)
        else:
            rating = add_product(rating, lead_traits(rules, state, move), styles.lead)
        store(scratch.by_style[move], rating)


@inner
def choose(
    policy: Struct, rules: Struct, state: Struct, style: Struct, draw: int, scratch: Struct
) -> int:
    trust = style.trust_in_network_alone[0]
    moves = candidates(rules, state) if trust else legal_moves(rules, state)
    best = lowest(moves)
    if moves & (moves - 1):
        if trust:
            ask_network(policy, rules, state, state, moves, scratch)
        else:
            rate_in_styles(policy, style, rules, state, state, moves, scratch)
        # The noise is tied to card and trick, so that rollouts of rival moves share their luck.
        draw += state.tricks_done * SLOTS
        best_rating = -np.inf
        while moves:
            move, moves = lowest(moves), moves & (moves - 1)
            rating = trust * scratch.by_network[move] if trust else scratch.by_style[move, 0]
            rating += _NOISE[scramble(draw + move) & 255]
            best = either(rating > best_rating, move, best)
            best_rating = max(rating, best_rating)
    return int(best)
