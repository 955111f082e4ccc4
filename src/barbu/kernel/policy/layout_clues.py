"""What the reader is told of a layout's lines, which are the two sides of each row.

Most players lay first what leads to their own far cards. So the order in which a rival laid their
cards puts bounds on how far out their hidden ones lie.
"""

from __future__ import annotations

from typing import NamedTuple

from barbu.kernel.bits import count, either, lowest, scaled, suit_of
from barbu.kernel.jit import inner
from barbu.kernel.policy.layout_features import before_farthest, stretch
from barbu.kernel.structs import LANE_BITS, PASS_SLOT, Struct

_PER_CARD = 0.25
_LEAST, _MOST = -6.0, 10.0  # of a card's use to its player, where nothing is known


class Side(NamedTuple):
    """The cards that are left on one side of a row. The start card belongs to both sides."""

    length: float
    is_done: bool
    is_unopened: bool
    holds_next: bool
    holds_second: bool
    holds_end: bool
    holds_any: bool
    own: float
    waits: float
    past: float
    gap: float
    run: float
    blocks: float
    blocks_any: bool
    is_stuck_behind: bool
    next_has_waited: float
    could_hold_next: float
    own_earner: bool
    hidden_earner: bool
    is_one_hidden: bool


class Layer(NamedTuple):
    """A rival in a layout."""

    is_out: bool
    cards: float
    nearness_of_end: float
    lead: float
    named_the_rank: bool
    behind_best: float
    is_next: bool
    is_previous: bool
    passes: float
    has_just_passed: bool
    could_lay: float
    use_of_last: float


class LayerOnSide(NamedTuple):
    """What a rival has shown on a side. `theirs` is the outermost card that they laid there."""

    could_hold: float
    could_hold_next: bool
    declined_next: float
    least_use_preferred: float
    laid: float
    has_laid: bool
    opened_row: bool
    theirs_was_last: bool
    laid_past_theirs: float
    theirs_is_outermost: bool
    age_of_theirs: float
    theirs_was_prompt: bool
    theirs_waited: float
    theirs_was_preferred: float
    theirs_may_be_forced: float
    least_use_of_theirs: float
    most_use_of_theirs: float
    least_reach: float
    most_reach: float
    least_use_shown: float


@inner
def _whole_side(rules: Struct, trail: Struct, line: int) -> int:
    start = trail.starts & suit_of(line // 2 * LANE_BITS)
    slot = lowest(start | 1 << PASS_SLOT)
    return int(start | (rules.below[slot] if line & 1 else rules.above[slot]))


@inner
def cards_of_side(rules: Struct, state: Struct, trail: Struct, line: int) -> int:
    return int(_whole_side(rules, trail, line) & state.unplayed)


@inner
def side(rules: Struct, state: Struct, trail: Struct, line: int) -> Side:
    cards, hand = cards_of_side(rules, state, trail, line), state.hands[state.turn]
    is_down, front = line & 1 != 0, cards & state.fitting
    slot, found = lowest(front | 1 << PASS_SLOT), stretch(rules, cards, hand, is_down)
    holders = 0
    for seat in range(rules.players):
        holders += (state.hands[seat] != 0) & (front & ~hand & ~trail.unlikely[seat] != 0)
    blocks = (found.own > 0) * (count(cards & ~hand) - found.gap)
    return Side(
        length=scaled(count(cards), _PER_CARD),
        is_done=cards == 0,
        is_unopened=cards & trail.starts != 0,
        holds_next=front & hand != 0,
        holds_second=rules.neighbours[slot] & cards & hand != 0,
        holds_end=cards & ~before_farthest(rules, cards, is_down) & hand != 0,
        holds_any=found.own > 0,
        own=scaled(found.own, 2 * _PER_CARD),
        waits=scaled(found.waits, _PER_CARD),
        past=scaled(found.past, _PER_CARD),
        gap=scaled(found.gap, _PER_CARD),
        run=scaled(found.run, 2 * _PER_CARD),
        blocks=scaled(blocks, _PER_CARD),
        blocks_any=blocks > 0,
        is_stuck_behind=found.gap > 0,
        next_has_waited=scaled(count(trail.laid_meanwhile[slot]), _PER_CARD / rules.players),
        could_hold_next=scaled(holders, 1 / rules.players),
        own_earner=cards & hand & rules.earn_a_turn != 0,
        hidden_earner=cards & ~hand & rules.earn_a_turn != 0,
        is_one_hidden=count(cards & ~hand) == 1,
    )


@inner
def _possible(state: Struct, trail: Struct, rival: int) -> int:
    hidden = state.unplayed & ~state.hands[state.turn] & ~trail.unlikely[rival]
    return int(either(state.hands[rival] != 0, hidden, 0))


@inner
def _use(rules: Struct, trail: Struct, card: int, hand: int) -> float:
    """A card's use to a hand: how far it leads towards its cards, or else less than nothing."""
    use = 0.0
    for is_down in (False, True):
        beyond = rules.below[card] if is_down else rules.above[card]
        beyond = either(beyond & trail.starts != 0, 0, beyond)
        reach = count(beyond & before_farthest(rules, beyond & hand, is_down)) + 1.0
        use += either(beyond & hand != 0, reach, -0.5 * count(beyond))
    return use


@inner
def _range_of_use(rules: Struct, trail: Struct, cards: int, hand: int) -> tuple[float, float]:
    """The least and the most use of any of the cards."""
    least, most = _MOST, _LEAST
    while cards:
        use = _use(rules, trail, lowest(cards), hand)
        least, most, cards = min(least, use), max(most, use), cards & (cards - 1)
    return least, most


@inner
def layer(rules: Struct, state: Struct, trail: Struct, step: int) -> Layer:
    rival, fewest = (state.turn + step) % rules.players, rules.hand_size
    for seat in range(rules.players):
        if seat != state.turn and state.hands[seat]:
            fewest = min(fewest, count(state.hands[seat]))
    cards, possible = count(state.hands[rival]), _possible(state, trail, rival)
    lead = (cards > 0) * (count(state.hands[state.turn]) - cards)
    use = _range_of_use(rules, trail, trail.last[rival], trail.played[rival] | possible)[0]
    return Layer(
        is_out=cards == 0,
        cards=scaled(cards, _PER_CARD / 2),
        nearness_of_end=scaled(cards > 0, 2 / max(cards, 1)),
        lead=scaled(lead, 2 * _PER_CARD),
        named_the_rank=(rules.rank_is_named != 0) & (rival == trail.declarer),
        behind_best=scaled(max(cards - fewest, 0), 2 * _PER_CARD),
        is_next=step == 1,
        is_previous=step == rules.players - 1,
        passes=scaled(trail.passes[rival], _PER_CARD),
        has_just_passed=(trail.last[rival] == 0) & (trail.passes[rival] > 0),
        could_lay=scaled(count(possible & state.fitting), _PER_CARD),
        use_of_last=scaled(min(use, 4.0), _PER_CARD),
    )


@inner
def layer_on_side(rules: Struct, state: Struct, trail: Struct, line: int, step: int) -> LayerOnSide:
    rival, whole = (state.turn + step) % rules.players, _whole_side(rules, trail, line)
    played, possible = trail.played[rival], _possible(state, trail, rival)
    front = whole & state.fitting & possible
    declined = trail.laid_meanwhile[lowest(front | 1 << PASS_SLOT)] & played
    theirs, least, most, since = PASS_SLOT, _LEAST, _MOST, LANE_BITS
    least_reach, most_reach, rest = _LEAST, _MOST, whole & played
    while rest:
        card, rest = lowest(rest), rest & (rest - 1)
        # It was of more use than any that they held back for it, and of less than any laid first.
        low = _range_of_use(rules, trail, trail.fitting_then[card] & played, played)[1]
        high = _range_of_use(rules, trail, trail.laid_meanwhile[card] & played, played | possible)[
            0
        ]
        past = count(whole & ~state.unplayed & (rules.below if line & 1 else rules.above)[card])
        least_reach, most_reach = max(least_reach, low - past), min(most_reach, high - past)
        if past < since:
            theirs, least, most, since = card, low, high, past
    has_laid, waited = theirs != PASS_SLOT, count(trail.laid_meanwhile[theirs] & played)
    outwards = whole & (rules.below if line & 1 else rules.above)[theirs]
    age = 0
    while outwards:
        age += count(trail.laid_meanwhile[lowest(outwards)] & played)
        outwards &= outwards - 1
    return LayerOnSide(
        could_hold=scaled(count(whole & possible), _PER_CARD),
        could_hold_next=front != 0,
        declined_next=scaled(count(declined), _PER_CARD),
        least_use_preferred=_bound(_range_of_use(rules, trail, declined, played | possible)[0]),
        laid=scaled(count(whole & played), 2 * _PER_CARD),
        has_laid=has_laid,
        opened_row=whole & played & trail.starts != 0,
        theirs_was_last=whole & trail.last[rival] != 0,
        laid_past_theirs=scaled(has_laid * since, _PER_CARD),
        theirs_is_outermost=since == 0,
        age_of_theirs=scaled(age, _PER_CARD),
        theirs_was_prompt=has_laid & (waited == 0),
        theirs_waited=scaled(waited, 2 * _PER_CARD),
        theirs_was_preferred=scaled(count(trail.fitting_then[theirs] & played), 2 * _PER_CARD),
        theirs_may_be_forced=scaled(count(trail.fitting_then[theirs] & possible), _PER_CARD),
        least_use_of_theirs=_bound(-least),
        most_use_of_theirs=_bound(most),
        least_reach=_bound(-least_reach),
        most_reach=_bound(most_reach),
        least_use_shown=scaled(least > 0, 1),
    )


@inner
def _bound(most: float) -> float:
    """Scales an upper bound, so that one which says nothing is 0."""
    return scaled(min(most + _LEAST, 0.0), _PER_CARD / 2)
