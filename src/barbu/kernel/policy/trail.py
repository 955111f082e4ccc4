"""What each seat has shown in a deal, beyond the position that it has come to. All is public."""

from __future__ import annotations

import numpy as np

from barbu.kernel.bits import lowest, suit_of
from barbu.kernel.jit import inner
from barbu.kernel.structs import MOST_SEATS, PASS_SLOT, SLOTS, Struct

# Each is a set of cards, unless it says otherwise.
TRAIL = np.dtype(
    [
        ("played", "i8", MOST_SEATS),
        ("last", "i8", MOST_SEATS),  # none after a pass
        ("unlikely", "i8", MOST_SEATS),  # passed over in a trick, or passed on in a layout
        # Tricks
        ("unlikely_by_suit", "i8", MOST_SEATS),  # passed over for another card of their own suit
        ("latest_by_suit", "i8", MOST_SEATS),
        ("leads", "i8", MOST_SEATS),
        ("discards", "i8", MOST_SEATS),
        ("first_discard", "i8", MOST_SEATS),
        # Layout
        ("starts", "i8"),
        ("declarer", "i8"),  # a seat
        ("passes", "i8", MOST_SEATS),  # a count
        ("fitting_then", "i8", SLOTS),  # by card, the others that fitted when it was laid
        ("laid_meanwhile", "i8", SLOTS),  # by card, the others that were laid while it fitted
    ],
    align=True,
)


@inner
def note(rules: Struct, state: Struct, move: int, trail: Struct) -> None:
    """Adds a move that is about to be made. The trail begins as zeros."""
    played = 0 if move == PASS_SLOT else 1 << move
    trail.played[state.turn] |= played
    trail.last[state.turn] = played
    if rules.is_layout:
        _note_in_layout(state, move, trail)
    else:
        _note_in_trick(rules, state, move, trail)


@inner
def note_the_start(state: Struct, trail: Struct) -> None:
    """Takes this for a layout's first turn, unless one has been noted."""
    if not trail.starts:
        trail.starts, trail.declarer = state.fitting, state.turn


@inner
def _note_in_layout(state: Struct, move: int, trail: Struct) -> None:
    note_the_start(state, trail)
    if move != PASS_SLOT:
        others = trail.fitting_then[move] = state.fitting & ~(1 << move)
        while others:
            trail.laid_meanwhile[lowest(others)] |= 1 << move
            others &= others - 1
    elif not state.after_ace:
        trail.unlikely[state.turn] |= state.fitting
        trail.passes[state.turn] += 1


@inner
def _note_in_trick(rules: Struct, state: Struct, card: int, trail: Struct) -> None:
    seat, played, suit = state.turn, 1 << card, suit_of(card)
    passed = _passed_over(rules, state, card)
    trail.unlikely[seat] |= passed
    trail.unlikely_by_suit[seat] |= passed & (suit | state.led)
    trail.latest_by_suit[seat] = trail.latest_by_suit[seat] & ~suit | played
    if not state.led:
        trail.leads[seat] |= played
    elif state.led != suit:
        trail.discards[seat] |= played
        trail.first_discard[seat] = trail.first_discard[seat] or played


@inner
def _passed_over(rules: Struct, state: Struct, card: int) -> int:
    """The cards that most players would have played instead of this one, had they held them."""
    played, suit, takes = 1 << card, suit_of(card), state.heading >> card & 1 != 0
    is_free = (rules.trick_costs[state.tricks_done] == 0) & (rules.scoring_cards == 0)
    follows, avoids = played & state.led != 0, rules.cost_sign > 0
    cards: int = 0 if follows else state.led
    if not takes:
        cards |= rules.shed_before[card] & ~state.heading & (suit if follows else -1)
    elif avoids and (is_free or state.trick_size == rules.players - 1):
        cards |= rules.shed_before[card] & suit
    elif avoids:
        cards |= suit & (played - 1)
    if takes == avoids and not is_free:
        cards |= state.led & (~state.heading if takes else state.heading)
    return cards
