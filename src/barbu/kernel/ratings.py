"""The networks' first look at a position, before any rollout."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from barbu.kernel.bits import lowest
from barbu.kernel.jit import inner, portable
from barbu.kernel.policy.choosing import candidates, context_layer, deep_rating, rate_lays
from barbu.kernel.policy.network import POLICY
from barbu.kernel.policy.trick_details import passed_over, trick_details
from barbu.kernel.policy.trick_features import trick_card, trick_context
from barbu.kernel.rollouts import deal_into
from barbu.kernel.signatures import Buffer, Integers, Rules, States
from barbu.kernel.simulator import play_to_trick
from barbu.kernel.structs import MOST_SEATS, SLOTS, Array, Struct


def rate_moves(
    policy: Array, rules: Array, opening: Array, made: Array, start: Array, hands: Array
) -> tuple[int, Array]:
    """The moves worth telling apart, and by slot the rating of each.

    The moves `made` lead from `opening` to `start`.
    """
    moves, ratings = np.zeros(1, np.int64), np.zeros(SLOTS, np.float32)
    states, unlikely = (opening.copy(), start.copy()), np.zeros(MOST_SEATS, np.int64)
    _rate_moves(policy, rules, *states, made, hands, unlikely, moves, ratings)
    return int(moves[0]), ratings


@portable
def _rate_moves(
    policy: Annotated[Array, Buffer(POLICY)],
    rules: Rules,
    opening: States,
    start: States,
    made: Integers,
    hands: Integers,
    unlikely: Integers,
    moves: Annotated[Array, Buffer(np.int64, is_result=True)],
    ratings: Annotated[Array, Buffer(np.float32, is_result=True)],
) -> None:
    replay, state = opening[0], start[0]
    deal_into(state, hands)
    moves[0] = candidates(rules[0], state)
    if rules[0].is_layout:
        rate_lays(policy[0], rules[0], state, state, moves[0], ratings)
        return
    for card in made:
        unlikely[replay.turn] |= passed_over(rules[0], replay, card)
        play_to_trick(rules[0], replay, card)
    _rate_closely(policy[0].tricks, rules[0], state, unlikely, moves[0], ratings)


@inner
def _rate_closely(
    network: Struct, rules: Struct, state: Struct, unlikely: Array, cards: int, ratings: Array
) -> None:
    context, unit = trick_context(rules, state)
    primed = context_layer(network, context)
    while cards:
        card, cards = lowest(cards), cards & (cards - 1)
        plain = trick_card(rules, state, context, unit, card)
        details = trick_details(rules, state, unlikely, context, unit, card, plain)
        ratings[card] = deep_rating(network, primed, plain[:] + details[:])
