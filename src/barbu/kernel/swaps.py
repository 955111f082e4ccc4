"""Improves guesses at the hidden hands, by swapping cards between rivals (Metropolis' method).

Few uniform deals explain the moves of rivals whose habits are known. A swap is kept with a chance
that follows how well the new hands explain them, so in the long run each deal comes up as often as
it is likely. A seat's moves depend on its own hand alone, so a swap concerns two seats only.
"""

from __future__ import annotations

from typing import Annotated

import numpy as np

from barbu.kernel.bits import any_of, scramble, suit_of
from barbu.kernel.chances import HOLDING, HOLDINGS_KEPT, chance_of
from barbu.kernel.jit import inner, portable
from barbu.kernel.knowledge import Knowledge
from barbu.kernel.policy.choosing import SCRATCH
from barbu.kernel.policy.network import POLICY
from barbu.kernel.policy.styles import STYLE
from barbu.kernel.rollouts import deal_into
from barbu.kernel.sampler import fits_implications
from barbu.kernel.signatures import Buffer, IntegerRows, Integers, Rules
from barbu.kernel.simulator import play
from barbu.kernel.structs import (
    ALL_CARDS,
    IMPLICATION,
    KNOWLEDGE_SEAT,
    MOST_SEATS,
    STATE,
    Array,
    Struct,
)

# One move of the deal so far.
_TURN = np.dtype(
    [
        ("move", "i8"),
        ("seat", "i8"),
        ("played_since", "i8"),  # by that seat, this move included
        ("depends_on", "i8"),  # the cards whose holders can change its chance
        ("chance", "f4"),
        ("trial", "f4"),
    ],
    align=True,
)


def swap_cards(
    policy: Array,
    styles: Array,
    rules: Array,
    opening: Array,
    moves: Array,
    knowledge: Knowledge,
    played: Array,
    hands: Array,
    seated: Array,
    likenesses: Array,
    samples: int,
    swaps: int,
    seed: int,
) -> Array:
    """Gives each row of `hands` after every so many swaps are tried, as [sample, guess, seat].

    `played` has each seat's cards among `moves`. On each row a seat keeps to the style that
    `seated` names, as closely as `likenesses` says.
    """
    found = np.zeros((samples, *hands.shape), np.int64)
    turns, states = np.zeros(len(moves), _TURN), np.zeros((len(moves) + 1, 2), STATE)
    turns["move"], states[0] = moves, opening[0]
    guesses = played, hands.copy(), seated, likenesses.astype(np.float32)
    buffers = np.zeros(1, SCRATCH), np.zeros(HOLDINGS_KEPT, HOLDING), found
    _swap_cards(policy, styles, rules, states, turns, *knowledge, *guesses, swaps, seed, *buffers)
    return found


@portable
def _swap_cards(
    policy: Annotated[Array, Buffer(POLICY)],
    styles: Annotated[Array, Buffer(STYLE)],
    rules: Rules,
    states: Annotated[Array, Buffer(STATE, 2)],
    turns: Annotated[Array, Buffer(_TURN)],
    seats: Annotated[Array, Buffer(KNOWLEDGE_SEAT)],
    implications: Annotated[Array, Buffer(IMPLICATION)],
    played: Integers,
    guesses: IntegerRows,
    seated: IntegerRows,
    likenesses: Annotated[Array, Buffer(np.float32, 2)],
    swaps: int,
    seed: int,
    scratches: Annotated[Array, Buffer(SCRATCH)],
    holdings: Annotated[Array, Buffer(HOLDING)],
    found: Annotated[Array, Buffer(np.int64, 3, is_result=True)],
) -> None:
    _replay(rules[0], states, turns, guesses[0], played)
    hidden, draw = 0, seed
    for seat in range(len(seats)):
        hidden |= guesses[0, seat] & ~seats[seat].known
    for guess in range(len(guesses)):
        hands = guesses[guess]
        # The first round swaps nothing, and finds the chances of the guess as it is.
        for attempt in range(-1, len(found) * swaps):
            one = other = -1
            pair, draw = ALL_CARDS, draw + 3
            if attempt >= 0:
                one, other, pair = _pair(seats, hands, hidden, draw)
                hands[one] ^= pair
                hands[other] ^= pair
            if pair:
                odds = 1.0 if fits_implications(implications, hands) else 0.0
                for index in range(len(turns)):
                    turn, seat = turns[index], turns[index].seat
                    turn.trial = turn.chance
                    is_changed = (attempt < 0) | (seat == one) | (seat == other)
                    if is_changed and turn.depends_on & pair and hands[seat] & hidden:
                        state, usual = states[index, 0], states[index, 1]
                        state.hands[seat] = hands[seat] | turn.played_since
                        style, likeness = seated[guess, seat], likenesses[guess, seat]
                        occasion = (index * len(styles) + style) * 128 + int(likeness * 100)
                        turn.trial = chance_of(
                            policy[0],
                            styles[style],
                            likeness,
                            rules[0],
                            state,
                            usual,
                            turn.move,
                            occasion,
                            scratches[0],
                            holdings,
                        )
                        odds *= turn.trial / turn.chance
                if attempt < 0 or scramble(draw + 2) < odds * 2.0**32:
                    for index in range(len(turns)):
                        turns[index].chance = turns[index].trial
                else:
                    hands[one] ^= pair
                    hands[other] ^= pair
            if attempt >= 0 and (attempt + 1) % swaps == 0:
                for seat in range(MOST_SEATS):
                    found[attempt // swaps, guess, seat] = hands[seat]


@inner
def _replay(rules: Struct, states: Array, turns: Array, hands: Array, played: Array) -> None:
    """Fills in `turns`, and before each a state to change and one to keep."""
    deal_into(states[0, 0], hands)
    for seat in range(MOST_SEATS):
        states[0, 0].hands[seat] |= played[seat]
    for index in range(len(turns)):
        state, turn = states[index, 0], turns[index]
        follows = 1 << turn.move & state.led != 0
        turn.seat, turn.played_since = state.turn, state.hands[state.turn] & played[state.turn]
        turn.depends_on, turn.chance = suit_of(turn.move) if follows else ALL_CARDS, 1
        states[index, 1] = state
        states[index + 1, 0] = state
        play(rules, states[index + 1, 0], turn.move)


@inner
def _pair(seats: Array, hands: Array, hidden: int, draw: int) -> tuple[int, int, int]:
    """Draws two seats and a card of each; no cards, if those could not change places."""
    card = any_of(hidden, scramble(draw))
    one = _holder(hands, card)
    others = hidden & ~hands[one]
    if not others:
        return one, one, 0
    other_card = any_of(others, scramble(draw + 1))
    other = _holder(hands, other_card)
    may_swap = seats[one].possible >> other_card & seats[other].possible >> card & 1
    return one, other, may_swap * (1 << card | 1 << other_card)


@inner
def _holder(hands: Array, card: int) -> int:
    holder = 0
    for seat in range(MOST_SEATS):
        holder += seat * (hands[seat] >> card & 1)
    return holder
