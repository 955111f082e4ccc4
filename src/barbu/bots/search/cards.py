"""Choosing a card, or whether to go on after an ace."""

from __future__ import annotations

from statistics import NormalDist

import numpy as np

from barbu.bots.position import Position
from barbu.bots.search.effort import Effort
from barbu.bots.search.goal import is_for_plain_points, spread, worth
from barbu.bots.search.inference import InferredWorlds
from barbu.bots.search.worlds import Worlds
from barbu.engine.phases import is_after_ace
from barbu.engine.view import View
from barbu.kernel.encoding import encode_opening, encode_rules
from barbu.kernel.knowledge import cards_played, slots_played
from barbu.kernel.policy.network import shipped_policy
from barbu.kernel.ratings import rate_moves
from barbu.kernel.structs import SLOT_OF, Array, mask_of, moves_in
from barbu.rules.cards import CARDS

# Before any rollout a move is believed to be worth its rating, give or take; both in spreads.
# They are the slope and the scatter of long rollouts against ratings. The reader knows of no goal
# but points, so it is doubted more where there is one.
_WORTH_OF_A_RATING = 0.007
_DOUBT_FOR_POINTS, _DOUBT_FOR_OTHER_GOALS = 0.05, 0.12
# The error that no number of rollouts removes, on hands that are uniform, and on inferred ones.
_BLURS = {"tricks": (0.06, 0.02), "layout": (0.14, 0.06)}
_CERTAIN_POINTS_BONUS = 0.03  # of points that are certain now: settles what rollouts leave even
_LEAST_HOPE = 0.0007  # what more rollouts of a move must be expected to gain
_UNSEEN = 0.3  # squared: a difference that the next rollout may be the first to show


def choose_card(view: View, effort: Effort, seed: int) -> str:
    assert view.contract
    moves, ratings = distinct_moves(view)
    alive, doubt = np.arange(len(moves)), _DOUBT_FOR_OTHER_GOALS
    may_hurry = not is_after_ace(view.phase)  # the time that is taken after an ace must say nothing
    if is_for_plain_points(view):
        doubt = _DOUBT_FOR_POINTS
        alive = alive[ratings >= ratings.max() - effort.reach] if may_hurry else alive
    if may_hurry and len(alive) == 1:
        return moves[int(alive[0])]
    worlds = InferredWorlds(view, seed, effort) if effort.guesses else Worlds(view, seed)
    unit = spread(view.terms.setup, view.contract)
    prior, blur = ratings * _WORTH_OF_A_RATING, _BLURS[view.phase.name][effort.guesses > 0]
    certain = _certain_gains(view, moves) * _CERTAIN_POINTS_BONUS / unit
    outcomes = np.zeros((len(alive), 0))
    for _ in range(effort.stages):
        sample = worlds.sample(
            worlds.affordable(effort.card_rollouts) // effort.stages // len(alive)
        )
        raw, _ = worlds.play_out(sample, view.terms, [moves[index] for index in alive])
        outcomes = np.hstack([outcomes, worth(view, raw, view.terms.doubles) / unit])
        beliefs = _beliefs(prior[alive], doubt, outcomes, blur) + certain[alive]
        kept = np.argsort(-beliefs, kind="stable")[: max(2, -(-2 * len(alive) // 3))]
        if may_hurry and effort.stages > 1:
            kept = kept[_is_worth_more_rollouts(beliefs[kept], outcomes[kept])]
        alive, outcomes = alive[kept], outcomes[kept]
        if may_hurry and len(alive) == 1:
            break
    return moves[int(alive[0])]


def distinct_moves(view: View) -> tuple[list[str], Array]:
    """The moves that differ, with the reader's ratings. Of equal cards it gives the lowest."""
    assert view.seat is not None
    # The reader sees only the sizes of the other hands, so any cards will do for them.
    dealt, size = cards_played(view).tolist(), view.terms.setup.hand_size
    dealt[view.seat] |= mask_of(view.hand)
    hidden = mask_of(view.terms.setup.deck) & ~sum(dealt)
    for seat in range(view.player_count):
        for _ in range(size - dealt[seat].bit_count()):
            dealt[seat], hidden = dealt[seat] | hidden & -hidden, hidden & (hidden - 1)
    opening = encode_rules(view.terms), encode_opening(view.terms)
    mask, ratings = rate_moves(
        shipped_policy(), *opening, slots_played(view), np.array(dealt, np.int64)
    )
    moves = moves_in(mask)
    return moves, ratings[[SLOT_OF[move] for move in moves]]


def _beliefs(prior: Array, doubt: float, outcomes: Array, blur: float) -> Array:
    """The rollouts' means, drawn towards the prior by as much as they are noisy."""
    relative = outcomes - outcomes.mean(axis=0)
    samples = outcomes.shape[1]
    # A few rollouts that happen to agree prove little, hence the second term.
    noise = (2 * relative.var(axis=1).mean() + 1 / samples) / samples
    trust = doubt**2 / (doubt**2 + noise + blur**2)
    beliefs: Array = trust * relative.mean(axis=1) + max(1 - trust, 0.05) * (prior - prior.mean())
    return beliefs


def _is_worth_more_rollouts(beliefs: Array, outcomes: Array) -> list[bool]:
    """Whether each move is worth more rollouts: the first is, and any that may yet beat it."""
    samples, usual = outcomes.shape[1], NormalDist()
    errors = np.sqrt(((outcomes[1:] - outcomes[0]).var(axis=1) + _UNSEEN / samples) / samples)
    gaps = (beliefs[0] - beliefs[1:]) / errors
    hopes = errors * [usual.pdf(gap) - gap * usual.cdf(-gap) for gap in gaps.tolist()]
    return [True, *(hopes > _LEAST_HOPE).tolist()]


def _certain_gains(view: View, moves: list[str]) -> Array:
    """For each card, what it takes as the last of a trick, or hands to somebody else."""
    if not view.trick:
        return np.zeros(len(moves))
    at = Position(view)
    taken = 0 if at.to_play else -at.on_table
    return np.array([taken if at.heads(CARDS[move]) else at.penalty(CARDS[move]) for move in moves])
