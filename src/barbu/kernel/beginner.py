"""A short-sighted player, for rollouts and training: not everybody plays like the network.

It weighs this trick heavily against the danger of keeping a card, and in the layout thinks only of
its own cards. Ratings are on the network's scale, so the same noise blurs them.
"""

from __future__ import annotations

from barbu.kernel.jit import inner
from barbu.kernel.layout_features import LayoutMove
from barbu.kernel.trick_features import TrickCard, TrickContext


@inner
def beginners_card(context: TrickContext, card: TrickCard) -> float:
    at_stake = context.pot + card.cost + (not context.is_last) * context.hidden_cost / 2
    risk = card.heads * (1 if context.is_last else (card.chance_to_take + card.height) / 2)
    dread = context.later_tricks + context.hidden_cost + context.own_cost
    suit_length = context.leads * (card.own_higher + card.own_lower)
    return 20 * (dread * (card.height - suit_length / 2) + 2 * card.cost - 16 * risk * at_stake)


@inner
def beginners_lay(move: LayoutMove) -> float:
    return 20 * (move.waits_beyond + move.own_beyond - move.frees_for_nothing - 9 * move.passes)
