"""What a player by rule of thumb notices about a move. A style (styles.py) weighs these traits.

Most traits change sign with the contract, so that one who ducks high where tricks are penalties
wins them cheaply where they are prizes. They are far cheaper than the network's features.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from barbu.kernel.bits import count, scaled, suit_of
from barbu.kernel.jit import inner
from barbu.kernel.policy.layout_features import LayoutMove
from barbu.kernel.structs import LANE_BITS, Struct

_PER_RANK = 0.1
_PER_CARD = 0.25
_NEAR_THE_END = 4  # tricks
_ONE_OVER = 1 / np.arange(1, LANE_BITS + 1, dtype=np.float32)  # [n]: 1 / (n + 1)

KINDS = ("lead", "follow", "discard", "lay")  # of choice, each with its own traits
LEAD, FOLLOW, DISCARD, LAY = range(len(KINDS))


class Opinion(NamedTuple):
    """What a player who counts cards makes of a move. It comes of asking the network."""

    rating: float = 0
    chance_to_take: float = 0
    expected_cost: float = 0
    expected_discards: float = 0
    is_over_an_equal: float = 0  # the player has a lower card that would do just the same
    is_under_an_equal: float = 0


class Lead(NamedTuple):
    """A lead's traits. Only the last three count while a trick is free and the end is far."""

    rank: float
    height: float
    lower_out: float  # the others' cards of the suit that are under this one
    suit_out: float
    length: float
    is_singleton: float
    guards: float  # own cards under this one
    is_safe: float
    is_master: float
    suit_is_gone: float
    rivals_void: float
    draws_a_penalty: float
    bares_a_penalty: float
    penalties_out: float
    is_trump: float
    is_penalty: float
    cost: float
    free_rank: float
    free_length: float
    early_rank: float


class Follow(NamedTuple):
    """The traits of a card that follows suit.

    A trick is free if nothing can fall on it, and calm if it is unlikely to. A card's order is the
    number of the player's lower cards in its suit.
    """

    takes_feared: float
    takes_calm: float
    takes_last: float  # with nothing in the trick
    takes_free: float
    takes_short_suit: float
    takes_as_master: float
    takes_a_pot: float
    duck_order: float
    feared_order: float
    calm_order: float
    last_order: float
    free_order: float
    master_order: float
    penalty_taken: float
    penalty_given: float
    cost_taken: float
    cost_given: float
    spends_exit: float


class Discard(NamedTuple):
    trumps: float
    rank: float
    height: float
    lower_out: float
    suit_out: float
    length: float
    is_singleton: float
    guards: float
    is_highest: float
    is_safe: float
    is_master: float
    suit_is_gone: float
    penalties_out: float
    is_penalty: float
    cost: float


class Lay(NamedTuple):
    passes: float
    opens_row: float
    own_beyond: float
    own_next: float
    waits_beyond: float
    frees_for_nothing: float
    sides_with_own: float
    frees_past_own: float
    earns_turn: float


@inner
def kind_of_choice(rules: Struct, state: Struct, legal: int) -> int:
    if rules.is_layout:
        return LAY
    return FOLLOW if legal & state.led else DISCARD if state.trick_size else LEAD


@inner
def _is_free(rules: Struct, state: Struct) -> bool:
    return bool((rules.trick_costs[state.tricks_done] == 0) & (rules.scoring_cards == 0))


@inner
def _height(hidden: int, card: int) -> float:
    """How high the card stands among those of its suit that the others hold, from 0 to 1."""
    return scaled(2 * count(hidden & ((1 << card) - 1)) + 1, _ONE_OVER[count(hidden)] / 2)


@inner
def lead_traits(rules: Struct, state: Struct, card: int) -> Lead:
    hand, suit, lower = state.hands[state.turn], suit_of(card), (1 << card) - 1
    own, hidden, higher = hand & suit, state.unplayed & ~hand & suit, -2 << card
    is_free = _is_free(rules, state)
    is_early = is_free & (rules.hand_size - state.tricks_done > _NEAR_THE_END)
    sign, rank = scaled(not is_early, rules.cost_sign), card & (LANE_BITS - 1)
    return Lead(
        rank=sign * scaled(rank, _PER_RANK),
        height=sign * _height(hidden, card),
        lower_out=sign * scaled(count(hidden & lower), _PER_CARD),
        suit_out=sign * scaled(count(hidden), _PER_CARD),
        length=sign * scaled(count(own), _PER_CARD),
        is_singleton=scaled(own == 1 << card, sign),
        guards=sign * scaled(count(own & lower), _PER_CARD),
        is_safe=scaled((hidden & lower == 0) & (hidden != 0), sign),
        is_master=scaled(hidden & higher == 0, sign),
        suit_is_gone=scaled(hidden == 0, sign),
        rivals_void=scaled(state.voids & suit != 0, sign),
        draws_a_penalty=scaled(hidden & higher & rules.scoring_cards != 0, sign),
        bares_a_penalty=scaled(own & higher & rules.scoring_cards != 0, sign),
        penalties_out=scaled(hidden & rules.scoring_cards != 0, sign),
        is_trump=scaled(rules.trumps & suit != 0, sign),
        is_penalty=rules.cost_signs[card],
        cost=rules.relative_costs[card],
        free_rank=scaled(is_free * rank, _PER_RANK * rules.cost_sign),
        free_length=scaled(is_early * count(own), _PER_CARD * rules.cost_sign),
        early_rank=scaled(is_early * rank, _PER_RANK * rules.cost_sign),
    )


@inner
def follow_traits(rules: Struct, state: Struct, card: int) -> Follow:
    hand, played, is_last = (
        state.hands[state.turn],
        1 << card,
        state.trick_size == rules.players - 1,
    )
    hidden, lower = state.unplayed & ~hand & state.led, played - 1
    has_pot = (state.trick & rules.scoring_cards != 0) | (rules.trick_costs[state.tricks_done] != 0)
    is_clean = ~has_pot & (played & rules.scoring_cards == 0)
    is_free = _is_free(rules, state)
    is_early = is_free & (rules.hand_size - state.tricks_done > _NEAR_THE_END)
    is_calm = (
        is_clean & (hidden & lower & rules.scoring_cards == 0) & (state.voids & state.led == 0)
    )
    takes, sign = state.heading & played != 0, rules.cost_sign
    may_be_beaten = takes & ~is_early & ~is_last
    as_master = may_be_beaten & (hidden & ~lower == 0)
    order = sign * scaled(count(hand & state.led & lower), _PER_CARD)
    return Follow(
        takes_feared=scaled(takes & ~is_early & ~(is_clean & (is_last | is_calm)), sign),
        takes_calm=scaled(may_be_beaten & is_calm, sign),
        takes_last=scaled(takes & ~is_early & is_last & is_clean, sign),
        takes_free=scaled(takes & is_early, sign),
        takes_short_suit=scaled(may_be_beaten, sign * _ONE_OVER[count(hidden) // 2]),
        takes_as_master=scaled(as_master, sign),
        takes_a_pot=scaled(takes & (state.trick & rules.scoring_cards != 0), sign),
        duck_order=scaled(~takes, order),
        feared_order=scaled(may_be_beaten & ~is_calm, order),
        calm_order=scaled(may_be_beaten & is_calm, order),
        last_order=scaled(takes & ~is_early & is_last, order),
        free_order=scaled(takes & is_early, order),
        master_order=scaled(as_master, order),
        penalty_taken=scaled(takes, rules.cost_signs[card]),
        penalty_given=scaled(~takes, rules.cost_signs[card]),
        cost_taken=scaled(takes, rules.relative_costs[card]),
        cost_given=scaled(~takes, rules.relative_costs[card]),
        spends_exit=scaled(state.unplayed & state.led & lower == 0, sign),
    )


@inner
def discard_traits(rules: Struct, state: Struct, card: int) -> Discard:
    hand, suit, lower = state.hands[state.turn], suit_of(card), (1 << card) - 1
    own, hidden, higher = hand & suit, state.unplayed & ~hand & suit, -2 << card
    sign = rules.cost_sign
    return Discard(
        trumps=scaled(state.heading >> card & 1, sign),
        rank=sign * scaled(card & (LANE_BITS - 1), _PER_RANK),
        height=sign * _height(hidden, card),
        lower_out=sign * scaled(count(hidden & lower), _PER_CARD),
        suit_out=sign * scaled(count(hidden), _PER_CARD),
        length=sign * scaled(count(own), _PER_CARD),
        is_singleton=scaled(own == 1 << card, sign),
        guards=sign * scaled(count(own & lower), _PER_CARD),
        is_highest=scaled(own & higher == 0, sign),
        is_safe=scaled((hidden & lower == 0) & (hidden != 0), sign),
        is_master=scaled(hidden & higher == 0, sign),
        suit_is_gone=scaled(hidden == 0, sign),
        penalties_out=scaled(hidden & rules.scoring_cards != 0, sign),
        is_penalty=rules.cost_signs[card],
        cost=rules.relative_costs[card],
    )


@inner
def lay_traits(move: LayoutMove) -> Lay:
    return Lay(
        passes=move.passes,
        opens_row=move.opens_row,
        own_beyond=move.own_beyond,
        own_next=move.own_next,
        waits_beyond=move.waits_beyond,
        frees_for_nothing=move.frees_for_nothing,
        sides_with_own=move.sides_with_own,
        frees_past_own=move.frees_past_own,
        earns_turn=move.earns_turn,
    )
