"""What else the reader is told of a card. Rollouts have no time for these."""

from __future__ import annotations

from typing import NamedTuple

from barbu.kernel.bits import below_lowest, count, either, scaled, suit_of, up_to_highest
from barbu.kernel.jit import inner
from barbu.kernel.policy.trick_features import HOLDS_NONE, TrickCard, TrickContext, cost_in_suit
from barbu.kernel.structs import LANE, LANE_BITS, SLOTS, Array, Struct

_PER_CARD = 0.25


class TrickDetails(NamedTuple):
    """More features of a card. The `likely` ones suppose that nobody holds a card passed over."""

    height: float
    is_singleton: bool
    own_cost_lower: float
    under_third_left: float
    over_highest_left: float
    is_barred_suit: bool
    likely_to_take: float
    likely_cost: float
    likely_discards: float
    likely_to_take_later: float
    lowest_left_likely_takes: float
    likely_voids: float
    likely_cost_to_fall: float
    danger_shed: float
    danger_in_suit: float
    danger_elsewhere: float
    leaves_no_exit: bool
    likely_exits_elsewhere: float
    nears_most_of_a_suit: float


@inner
def trick_details(
    rules: Struct,
    state: Struct,
    unlikely: Array,
    context: TrickContext,
    unit: float,
    card: int,
    plain: TrickCard,
) -> TrickDetails:
    """Works out a card's details. `unlikely` has the cards that each seat has passed over."""
    seat, played, suit, lane_start = state.turn, 1 << card, suit_of(card), card & -LANE_BITS
    hand, lower = state.hands[seat], played - 1
    hidden, kept = state.unplayed & ~hand & suit, hand & suit & ~played
    holders = holders_of(rules, state, lane_start)
    to_play, everyone = rules.players - 1 - state.trick_size, rules.players - 1
    stands = plain.heads * _stands(rules, state, unlikely, card, lower, to_play)
    discards, voids, may_fall = 0.0, 0.0, 0
    for step in range(1, rules.players):
        likely = hidden & ~unlikely[(seat + step) % rules.players]
        voids += HOLDS_NONE[holders, count(likely)]
        if step <= to_play:
            discards, may_fall = voids, may_fall | likely

    elsewhere, exits, likely_exits = 0.0, count(kept & below_lowest(hidden)) * (hidden != 0), 0.0
    for start in range(0, SLOTS, LANE_BITS):
        own, others = hand & LANE << start, state.unplayed & ~hand & LANE << start
        if start != lane_start and own:
            elsewhere += danger_of(others, own, holders_of(rules, state, start))
            exits += count(own & below_lowest(others)) * (others != 0)
            likely_exits += 1 - _stands(rules, state, unlikely, start, below_lowest(own), everyone)
    danger = danger_of(hidden, kept, holders)
    third = kept & (kept - 1)
    third &= third - 1
    return TrickDetails(
        height=(count(hidden & lower) + 0.5) / (count(hidden) + 1),
        is_singleton=kept == 0,
        own_cost_lower=unit * cost_in_suit(rules, kept & lower, lane_start),
        under_third_left=scaled((third != 0) * count(hidden & below_lowest(third)), _PER_CARD),
        over_highest_left=scaled((kept != 0) * count(hidden & ~up_to_highest(kept)), _PER_CARD),
        is_barred_suit=played & rules.no_lead != 0,
        likely_to_take=stands,
        likely_cost=stands * (context.pot + plain.cost),
        likely_discards=stands * discards * context.hidden_cost,
        likely_to_take_later=_stands(rules, state, unlikely, card, lower, everyone),
        lowest_left_likely_takes=(kept != 0)
        * _stands(rules, state, unlikely, card, below_lowest(kept), everyone),
        likely_voids=voids * 0.5,
        likely_cost_to_fall=unit * cost_in_suit(rules, may_fall & lower, lane_start),
        danger_shed=danger_of(hidden, kept | played, holders) - danger,
        danger_in_suit=danger * 0.5,
        danger_elsewhere=elsewhere * 0.3,
        leaves_no_exit=exits == 0,
        likely_exits_elsewhere=min(likely_exits, 1.5),
        nears_most_of_a_suit=stands * _share_of_most(rules, state, card, hidden),
    )


@inner
def holders_of(rules: Struct, state: Struct, lane_start: int) -> int:
    """How many rivals have not yet failed to follow the suit."""
    return int(rules.players - 1 - count((state.voids >> lane_start) & LANE & ~(1 << state.turn)))


@inner
def _stands(
    rules: Struct, state: Struct, unlikely: Array, card: int, lower: int, rivals: int
) -> float:
    """The chance that each of the next rivals can stay among `lower`, in this card's suit."""
    hidden = state.unplayed & ~state.hands[state.turn] & suit_of(card)
    holders, chance = holders_of(rules, state, card & -LANE_BITS), 1.0
    for step in range(1, rivals + 1):
        likely = hidden & ~unlikely[(state.turn + step) % rules.players]
        is_void = HOLDS_NONE[holders, count(likely)]
        chance *= 1 - HOLDS_NONE[holders, count(likely & lower)] + is_void
    is_safe = (hidden != 0) & (hidden & lower == 0) & (rivals == rules.players - 1)
    return float(either(is_safe, 0.0, chance))


@inner
def danger_of(hidden: int, own: int, holders: int) -> float:
    """How many tricks these cards take, were the suit shared evenly and led again and again."""
    tricks, rounds = 0.0, 0
    while own:
        spare = count(hidden & below_lowest(own)) - rounds * holders
        tricks += min(max(spare / max(holders, 1), 0.0), 1.0)
        own, rounds = own & (own - 1), rounds + 1
    return tricks


@inner
def _share_of_most(rules: Struct, state: Struct, card: int, hidden: int) -> float:
    """How near this trick would bring its taker to the most of a suit, where that scores."""
    if not rules.most_of_a_suit:
        return 0.0
    led, most = state.led if state.trick_size else suit_of(card), rules.players
    for seat in range(rules.players):
        for start in range(0, SLOTS, LANE_BITS):
            most = max(most, count(state.taken[seat] >> start & LANE))
    to_come = min(rules.players - 1 - state.trick_size, count(hidden))
    after = count((state.taken[state.turn] | state.trick | 1 << card) & led) + to_come
    return float(rules.cost_sign * after / most)
