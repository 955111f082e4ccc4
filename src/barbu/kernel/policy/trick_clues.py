"""What the reader is told of a trick deal's lines, which are the four suits."""

from __future__ import annotations

from typing import NamedTuple

from barbu.kernel.bits import below_lowest, count, lowest, scaled, suit_of, up_to_highest
from barbu.kernel.jit import inner
from barbu.kernel.policy.trick_details import danger_of, holders_of
from barbu.kernel.policy.trick_features import cost_in_suit
from barbu.kernel.structs import LANE, LANE_BITS, SLOTS, Struct

_PER_CARD = 0.25
_LANE_STARTS = sum(1 << start for start in range(0, SLOTS, LANE_BITS))


class Suit(NamedTuple):
    own: float
    is_void: bool
    hidden: float
    is_gone: bool
    under_lowest: float
    under_second: float
    under_third: float
    under_highest: float
    over_highest: float
    exits: float
    own_cost: float
    hidden_cost: float
    hidden_cost_under_highest: float
    under_own_penalty: float
    guards_of_own_penalty: float
    guards_against_penalty: float
    danger: float
    is_led: bool
    is_trumps: bool
    is_barred: bool


class Taker(NamedTuple):
    """A rival in a trick deal. The last four are the same for all of them."""

    is_to_play: bool
    is_winning: bool
    is_next: bool
    is_previous: bool
    voids: float
    discards: float
    has_scored: bool
    can_sweep: bool
    tricks_left: float
    rivals: float
    cost_sign: float
    trick_cost: float


class TakerInSuit(NamedTuple):
    """What a rival has shown in a suit. `likely` cards are those that they have not passed over."""

    is_void: bool
    usual_length: float
    played: float
    leads: float
    discards: float
    was_first_discard: bool
    was_last: bool
    likely: float
    likely_by_suit: float
    likely_under_lowest: float
    likely_under_second: float
    likely_under_highest: float
    likely_cost: float
    likely_cost_by_suit: float
    likely_to_duck: float
    likely_to_head: float
    under_their_latest: float
    over_their_latest: float
    under_their_lowest: float
    over_their_highest: float


@inner
def _under(cards: int, marks: int) -> float:
    """How many of the cards are under the lowest mark, if there is one."""
    return scaled((marks != 0) * count(cards & below_lowest(marks)), _PER_CARD)


@inner
def _over(cards: int, marks: int) -> float:
    return scaled((marks != 0) * count(cards & ~up_to_highest(marks)), _PER_CARD)


@inner
def _costliest(rules: Struct, cards: int) -> int:
    """The card that scores most, either way, as a set; none if none scores."""
    best, most, rest = 0, 0, cards & rules.scoring_cards
    while rest:
        card, rest = lowest(rest), rest & (rest - 1)
        if abs(rules.card_points[card]) >= most:
            best, most = 1 << card, abs(rules.card_points[card])
    return best


@inner
def suit(rules: Struct, state: Struct, unit: float, line: int) -> Suit:
    start = line * LANE_BITS
    own = state.hands[state.turn] & suit_of(start)
    hidden, second = state.unplayed & suit_of(start) & ~own, own & (own - 1)
    caught, penalty = hidden & up_to_highest(own), _costliest(rules, own)
    return Suit(
        own=scaled(count(own), _PER_CARD),
        is_void=own == 0,
        hidden=scaled(count(hidden), _PER_CARD),
        is_gone=hidden == 0,
        under_lowest=_under(hidden, own),
        under_second=_under(hidden, second),
        under_third=_under(hidden, second & (second - 1)),
        under_highest=scaled(count(caught), _PER_CARD),
        over_highest=_over(hidden, own),
        exits=2 * _under(own, hidden),
        own_cost=unit * cost_in_suit(rules, own, start),
        hidden_cost=unit * cost_in_suit(rules, hidden, start),
        hidden_cost_under_highest=unit * cost_in_suit(rules, caught, start),
        under_own_penalty=_under(hidden, penalty),
        guards_of_own_penalty=2 * _under(own, penalty),
        guards_against_penalty=2 * _under(own, _costliest(rules, hidden)),
        danger=danger_of(hidden, own, holders_of(rules, state, start)) * 0.5,
        is_led=state.led == suit_of(start),
        is_trumps=rules.trumps == suit_of(start),
        is_barred=rules.no_lead == suit_of(start),
    )


@inner
def taker(rules: Struct, state: Struct, trail: Struct, unit: float, step: int) -> Taker:
    rival = (state.turn + step) % rules.players
    return Taker(
        is_to_play=step < rules.players - state.trick_size,
        is_winning=(state.trick_size > 0) & (state.winner == rival),
        is_next=step == 1,
        is_previous=step == rules.players - 1,
        voids=scaled(count(state.voids >> rival & _LANE_STARTS), 0.5),
        discards=scaled(count(trail.discards[rival]), _PER_CARD),
        has_scored=state.takers >> rival & 1 != 0,
        can_sweep=(rules.has_sweep != 0) & (state.takers == 1 << rival),
        tricks_left=scaled(rules.hand_size - state.tricks_done, 0.1),
        rivals=scaled(min(rules.players - 4, 3), 0.5),
        cost_sign=rules.cost_sign - 1,
        trick_cost=unit * rules.trick_costs[state.tricks_done],
    )


@inner
def taker_in_suit(
    rules: Struct, state: Struct, trail: Struct, unit: float, line: int, step: int
) -> TakerInSuit:
    rival, start = (state.turn + step) % rules.players, line * LANE_BITS
    lane, hand = suit_of(start), state.hands[state.turn]
    possible = state.unplayed & ~hand & ~((state.voids >> rival & _LANE_STARTS) * LANE)
    own, hidden, played = hand & lane, possible & lane, trail.played[rival] & lane
    likely, by_suit = hidden & ~trail.unlikely[rival], hidden & ~trail.unlikely_by_suit[rival]
    latest, held = trail.latest_by_suit[rival] & lane, rules.hand_size - count(trail.played[rival])
    return TakerInSuit(
        is_void=hidden == 0,
        usual_length=scaled(held * count(hidden), 0.5 / max(count(possible), 1)),
        played=scaled(count(played), 2 * _PER_CARD),
        leads=scaled(count(trail.leads[rival] & lane), 0.7),
        discards=scaled(count(trail.discards[rival] & lane), 0.7),
        was_first_discard=trail.first_discard[rival] & lane != 0,
        was_last=trail.last[rival] & lane != 0,
        likely=scaled(count(likely), _PER_CARD),
        likely_by_suit=scaled(count(by_suit), _PER_CARD),
        likely_under_lowest=_under(by_suit, own),
        likely_under_second=_under(by_suit, own & (own - 1)),
        likely_under_highest=scaled(count(by_suit & up_to_highest(own)), _PER_CARD),
        likely_cost=unit * cost_in_suit(rules, likely, start),
        likely_cost_by_suit=unit * cost_in_suit(rules, by_suit, start),
        likely_to_duck=scaled(count(by_suit & ~state.heading), _PER_CARD),
        likely_to_head=scaled(count(by_suit & state.heading & state.led), _PER_CARD),
        under_their_latest=_under(hidden, latest),
        over_their_latest=_over(hidden, latest),
        under_their_lowest=_under(hidden, played),
        over_their_highest=_over(hidden, played),
    )
