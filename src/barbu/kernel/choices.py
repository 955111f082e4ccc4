"""The choices that rivals had in a deal, each option with the traits that a habit weighs."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from barbu.kernel.bits import lowest
from barbu.kernel.jit import IN_BROWSER, inner, portable
from barbu.kernel.policy.choosing import SCRATCH, ask_network, candidates, opinion_of
from barbu.kernel.policy.habits import (
    DISCARD,
    FOLLOW,
    LAY,
    Lead,
    Opinion,
    discard_traits,
    follow_traits,
    kind_of_choice,
    lay_traits,
    lead_traits,
)
from barbu.kernel.policy.layout_features import layout_context, layout_move
from barbu.kernel.policy.network import POLICY
from barbu.kernel.rollouts import deal_into
from barbu.kernel.signatures import Buffer, Integers, Rules, States
from barbu.kernel.simulator import legal_moves, play
from barbu.kernel.structs import Array, Struct

if not IN_BROWSER:  # it needs Numba
    from barbu.kernel.policy.vectors import store


# One move that a rival could have made. The options of one choice lie together.
OPTION = np.dtype(
    [
        ("traits", "f4", len(Lead._fields)),  # a lead has the most
        ("opinion", "f4", len(Opinion._fields)),
        ("seat", "i1"),
        ("kind", "i1"),
        ("is_first", "?"),
        ("was_chosen", "?"),
    ],
    align=True,
)


def options_of_rivals(
    policy: Array,
    rules: Array,
    opening: Array,
    dealt: Array,
    moves: Array,
    guessed: int,
    own_seat: int,
) -> Array:
    """Gives an array of OPTION. A card whose holder is only `guessed` is never an option."""
    options = np.zeros(len(moves) * (rules["hand_size"][0] + 1), OPTION)
    filled, scratches = np.zeros(1, np.int64), np.zeros(1, SCRATCH)
    position = rules, opening.copy(), dealt
    _options_of_rivals(policy, *position, moves, guessed, own_seat, scratches, options, filled)
    return options[: filled[0]]


@portable
def _options_of_rivals(
    policy: Annotated[Array, Buffer(POLICY)],
    rules: Rules,
    states: States,
    dealt: Integers,
    moves: Integers,
    guessed: int,
    own_seat: int,
    scratches: Annotated[Array, Buffer(SCRATCH)],
    options: Annotated[Array, Buffer(OPTION, is_result=True)],
    filled: Annotated[Array, Buffer(np.int64, is_result=True)],
) -> None:
    state, scratch = states[0], scratches[0]
    deal_into(state, dealt)
    for made in moves:
        legal = legal_moves(rules[0], state)
        known = legal & ~guessed
        if state.turn != own_seat and known & (known - 1):
            distinct, rest = candidates(rules[0], state), known
            ask_network(policy[0], rules[0], state, state, distinct, scratch)
            while rest:
                move, rest = lowest(rest), rest & (rest - 1)
                option = options[filled[0]]
                option.seat, option.kind = state.turn, kind_of_choice(rules[0], state, legal)
                option.is_first, option.was_chosen = move == lowest(known), move == made
                store(option.opinion, opinion_of(move, legal, distinct, scratch))
                _note_traits(rules[0], state, move, option)
                filled[0] += 1
        play(rules[0], state, made)


@inner
def _note_traits(rules: Struct, state: Struct, move: int, option: Struct) -> None:
    if option.kind == LAY:
        lay = layout_move(rules, state, layout_context(rules, state), move)
        store(option.traits, lay_traits(lay))
    elif option.kind == FOLLOW:
        store(option.traits, follow_traits(rules, state, move))
    elif option.kind == DISCARD:
        store(option.traits, discard_traits(rules, state, move))
    else:
        store(option.traits, lead_traits(rules, state, move))
