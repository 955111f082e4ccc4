"""The reader's first look at a position, before any rollout."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from barbu.kernel.jit import portable
from barbu.kernel.policy.choosing import candidates
from barbu.kernel.policy.network import POLICY
from barbu.kernel.policy.reader import SIGHT, look, read
from barbu.kernel.policy.trail import TRAIL, note
from barbu.kernel.rollouts import deal_into
from barbu.kernel.signatures import Buffer, Integers, Rules, States
from barbu.kernel.simulator import play
from barbu.kernel.structs import SLOTS, Array


def rate_moves(
    policy: Array, rules: Array, opening: Array, made: Array, dealt: Array
) -> tuple[int, Array]:
    """The moves worth telling apart once those `made` have been, and by slot the rating of each.

    Only the hand of the player in turn need be `dealt` as it really was.
    """
    moves, ratings = np.zeros(1, np.int64), np.zeros(SLOTS, np.float32)
    buffers = np.zeros(1, TRAIL), np.zeros(1, SIGHT), moves, ratings
    _rate_moves(policy, rules, opening.copy(), made, dealt, *buffers)
    return int(moves[0]), ratings


@portable
def _rate_moves(
    policy: Annotated[Array, Buffer(POLICY)],
    rules: Rules,
    states: States,
    made: Integers,
    dealt: Integers,
    trails: Annotated[Array, Buffer(TRAIL)],
    sights: Annotated[Array, Buffer(SIGHT)],
    moves: Annotated[Array, Buffer(np.int64, is_result=True)],
    ratings: Annotated[Array, Buffer(np.float32, is_result=True)],
) -> None:
    state = states[0]
    deal_into(state, dealt)
    for move in made:
        note(rules[0], state, move, trails[0])
        play(rules[0], state, move)
    moves[0] = candidates(rules[0], state)
    look(rules[0], state, trails[0], moves[0], sights[0])
    read(policy[0].readers[rules[0].is_layout], rules[0], sights[0], moves[0], ratings)
