"""What the policy is told of a layout: only what the player in turn may know."""

from __future__ import annotations

from typing import NamedTuple

from barbu.kernel.bits import count, either, highest, lowest, narrowed
from barbu.kernel.jit import inner
from barbu.kernel.structs import PASS_SLOT, Struct

_PER_CARD = 0.25


class LayoutContext(NamedTuple):
    own_cards: float
    nearness_of_end: float
    lead_over_best: float
    lead_over_worst: float
    best_rival_nearness: float
    rivals: float
    this_place: float
    next_place: float
    playable: float
    open_to_rivals: float
    waiting: float
    longest_wait: float
    after_ace: bool
    runs: bool
    earners_held: float


class LayoutMove(NamedTuple):
    passes: bool
    opens_row: bool
    earns_turn: bool
    own_beyond: float
    waits_beyond: float
    longest_wait: float
    is_longest_wait: bool
    frees_for_nothing: float
    frees_past_own: float
    own_next: float
    rivals_next: float
    gap_to_own: float
    ends_row: bool
    own_earner_beyond: bool
    rival_earner_beyond: bool
    earner_distance: float
    own_run: float
    sides_with_own: float


class Stretch(NamedTuple):
    """Some cards of a row, from the inside out."""

    own: int
    waits: int  # other people's cards before our farthest
    past: int  # other people's cards after it
    gap: int  # other people's cards before our nearest
    run: int  # our cards before the first of theirs


@inner
def _top(rules: Struct, cards: int) -> int:
    """The last of these cards in their row. With none it is the pass, which has no row."""
    return int(either(cards != 0, highest(narrowed(cards, ~rules.low_aces)), PASS_SLOT))


@inner
def _bottom(rules: Struct, cards: int) -> int:
    return int(lowest(narrowed(cards, rules.low_aces) | 1 << PASS_SLOT))


@inner
def before_farthest(rules: Struct, cards: int, is_down: bool) -> int:
    """The part of the row that is laid before the outermost of these cards; none, without any."""
    return int(rules.above[_bottom(rules, cards)] if is_down else rules.below[_top(rules, cards)])


@inner
def _before_nearest(rules: Struct, cards: int, is_down: bool) -> int:
    return int(rules.above[_top(rules, cards)] if is_down else rules.below[_bottom(rules, cards)])


@inner
def stretch(rules: Struct, cards: int, hand: int, is_down: bool) -> Stretch:
    own, others = cards & hand, cards & ~hand
    waits = count(others & before_farthest(rules, own, is_down))
    gap = count(others & _before_nearest(rules, own, is_down))
    run = count(own & either(others != 0, _before_nearest(rules, others, is_down), own))
    return Stretch(count(own), waits, count(others) - waits, gap, run)


@inner
def _beyond(state: Struct, side: int) -> int:
    """The cards on one side of a card, if they wait for it. They do not if any has been laid."""
    return int(either(side & ~state.unplayed == 0, side, 0))


@inner
def _stretches(rules: Struct, state: Struct, card: int) -> tuple[Stretch, Stretch]:
    hand = state.hands[state.turn]
    return (
        stretch(rules, _beyond(state, rules.above[card]), hand, False),
        stretch(rules, _beyond(state, rules.below[card]), hand, True),
    )


@inner
def layout_context(rules: Struct, state: Struct) -> LayoutContext:
    hand = state.hands[state.turn]
    own, fewest, most = count(hand), rules.hand_size, 0
    for seat in range(rules.players):
        if seat != state.turn and state.hands[seat]:
            held = count(state.hands[seat])
            fewest, most = min(fewest, held), max(most, held)
    waiting, longest, ends = 0, 0, state.fitting
    while ends:
        up, down = _stretches(rules, state, lowest(ends))
        waiting += up.waits + down.waits
        longest = max(longest, up.waits, down.waits)
        ends &= ends - 1
    return LayoutContext(
        own_cards=own * _PER_CARD / 2,
        nearness_of_end=2 / own,
        lead_over_best=(fewest - own) * _PER_CARD,
        lead_over_worst=(most - own) * _PER_CARD,
        best_rival_nearness=1 / fewest,
        rivals=(rules.players - state.out_count - 3) * 0.5,
        this_place=rules.place_costs[state.out_count],
        next_place=rules.place_costs[state.out_count + 1],
        playable=count(hand & state.fitting) * _PER_CARD,
        open_to_rivals=count(state.fitting & ~hand) * _PER_CARD,
        waiting=waiting * _PER_CARD / 3,
        longest_wait=longest * _PER_CARD,
        after_ace=state.after_ace != 0,
        runs=rules.turn_runs_on != 0,
        earners_held=count(hand & rules.earn_a_turn) * 0.5,
    )


@inner
def layout_move(rules: Struct, state: Struct, context: LayoutContext, move: int) -> LayoutMove:
    """The features of a move. A pass has no row, so all that concern one come out as 0."""
    hand = state.hands[state.turn]
    up, down = _stretches(rules, state, move)
    row = rules.above[move] | rules.below[move]
    beyond = _beyond(state, rules.above[move]) | _beyond(state, rules.below[move])
    freed = rules.neighbours[move] & state.unplayed
    longest, earner = max(up.waits, down.waits) * _PER_CARD, beyond & rules.earn_a_turn
    return LayoutMove(
        passes=row == 0,
        opens_row=(row != 0) & (beyond == row),
        earns_turn=rules.earn_a_turn >> move & 1 != 0,
        own_beyond=(up.own + down.own) * _PER_CARD,
        waits_beyond=(up.waits + down.waits) * _PER_CARD,
        longest_wait=longest,
        is_longest_wait=(longest > 0) & (longest >= context.longest_wait),
        frees_for_nothing=((up.own == 0) * up.past + (down.own == 0) * down.past) * _PER_CARD,
        frees_past_own=((up.own > 0) * up.past + (down.own > 0) * down.past) * _PER_CARD,
        own_next=count(freed & hand) * 1.0,
        rivals_next=count(freed & ~hand) * 1.0,
        gap_to_own=(up.gap + down.gap) * _PER_CARD,
        ends_row=(row != 0) & (beyond == 0),
        own_earner_beyond=earner & hand != 0,
        rival_earner_beyond=earner & ~hand != 0,
        earner_distance=(earner != 0) * count(beyond & rules.above[move]) * _PER_CARD,
        own_run=(up.run + down.run) * _PER_CARD,
        sides_with_own=(up.own > 0) * 1.0 + (down.own > 0),
    )
