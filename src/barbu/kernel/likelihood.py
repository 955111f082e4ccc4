"""How well a guess at the hidden hands explains the moves that were made."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from barbu.kernel.bits import count, lowest
from barbu.kernel.jit import inner, portable
from barbu.kernel.policy.choosing import SCRATCH, rate_in_styles
from barbu.kernel.policy.network import POLICY
from barbu.kernel.policy.styles import MODEL_COUNT, MODELS
from barbu.kernel.rollouts import deal_into
from barbu.kernel.signatures import Buffer, IntegerRows, Integers, Rules, States
from barbu.kernel.simulator import legal_moves, play
from barbu.kernel.structs import Array

SLIP_CHANCE = 0.05  # no model fits a real player, and no one move should rule a deal out


def likelihoods(
    policy: Array,
    models: Array,
    rules: Array,
    opening: Array,
    dealt: Array,
    moves: Array,
    own_seat: int,
) -> Array:
    """The chance of each seat's moves on each row of hands, as [sample, seat, model].

    There are MODELS for each seat, or the same for all.
    """
    chances = np.ones((len(dealt), rules["players"][0], MODEL_COUNT), np.float32)
    buffers = opening.copy(), np.zeros(1, SCRATCH), np.zeros(MODEL_COUNT, np.float32), chances
    _likelihoods(policy, models, rules, opening, dealt, moves, own_seat, *buffers)
    return chances


@portable
def _likelihoods(
    policy: Annotated[Array, Buffer(POLICY)],
    models: Annotated[Array, Buffer(MODELS)],
    rules: Rules,
    opening: States,
    dealt: IntegerRows,
    moves: Integers,
    own_seat: int,
    states: States,
    scratches: Annotated[Array, Buffer(SCRATCH)],
    odds: Annotated[Array, Buffer(np.float32)],
    chances: Annotated[Array, Buffer(np.float32, 3, is_result=True)],
) -> None:
    for sample in range(len(dealt)):
        states[0] = opening[0]
        state = states[0]
        deal_into(state, dealt[sample])
        for move in moves:
            legal, seat = legal_moves(rules[0], state), state.turn
            if seat != own_seat and legal & (legal - 1):
                own = models[min(seat, len(models) - 1)]
                rate_in_styles(policy[0], own, rules[0], state, state, legal, scratches[0])
                _odds_against(move, legal, scratches[0].by_style, odds)
                for model in range(MODEL_COUNT):
                    chances[sample, seat, model] *= chance_of_move(odds[model], count(legal))
            play(rules[0], state, move)


@inner
def chance_of_move(odds_against: np.float32, legal_count: int) -> np.float32:
    slipped = np.float32(SLIP_CHANCE) / np.float32(legal_count)
    return np.float32(1 - SLIP_CHANCE) / odds_against + slipped


@inner
def _odds_against(move: int, legal: int, ratings: Array, odds: Array) -> None:
    """Fills in `odds`, for each model, with one over the move's share of a softmax."""
    for model in range(MODEL_COUNT):
        odds[model] = 0
    while legal:
        other, legal = lowest(legal), legal & (legal - 1)
        for model in range(MODEL_COUNT):
            odds[model] += roughly_exp(ratings[other, model] - ratings[move, model])


@inner
def roughly_exp(power: np.float32) -> np.float32:
    """Gives (1 + x/16) ** 16, which unlike `exp` is worked out for many models at once."""
    base = min(max(np.float32(1) + power * np.float32(1 / 16), np.float32(0.1)), np.float32(8))
    for _ in range(4):
        base *= base
    return base
