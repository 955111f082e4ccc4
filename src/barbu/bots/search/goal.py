"""What an outcome is worth: its points, or towards the end of a game its chance of the win."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np

from barbu.engine.doubling import settled
from barbu.engine.view import View
from barbu.kernel.records import Array
from barbu.rules.model import LayoutContract, TrickContract
from barbu.rules.setup import Setup

_DEALS_PLAYED_FOR_THE_WIN = 6
_POINTS_STILL_COUNT = 0.15  # so that a game as good as won, or lost, is still played properly
_DOUBLING_WIDENS = 2.5
_FEAR_OF_A_RUNAWAY = 0.25  # one rival far ahead is worse than all of them a little ahead


@lru_cache(maxsize=256)
def spread(setup: Setup, contract_id: str) -> float:
    """Roughly the standard deviation of one player's raw score."""
    contract = setup.rules.contract(contract_id)
    if isinstance(contract, LayoutContract):
        return float(np.std(setup.places(contract)))
    values = setup.values[contract_id]
    prizes = np.array([*values.cards.values(), *values.tricks], float)
    # Between prizes that fall independently and prizes that all fall to one player.
    return math.sqrt(abs(prizes).sum() * math.sqrt((prizes**2).sum())) / 2.5


def worth(view: View, raw: Array, doubles: tuple[tuple[int, int], ...]) -> Array:
    """For raw scores [..., seat]: about one for each point gained, and more is better."""
    assert view.seat is not None
    settlement = [settled(unit, doubles) for unit in np.eye(view.player_count, dtype=int).tolist()]
    scores = raw @ (view.rules.sign * np.array(settlement, float))
    # Against the table's mean, since a rival's sweep costs the bot nothing of its own.
    own: Array = scores[..., view.seat] - scores.mean(axis=-1)
    contract = view.terms.contract
    if isinstance(contract, TrickContract) and contract.sweep_reverses:
        rivals = np.delete(scores, view.seat, axis=-1)
        own -= _FEAR_OF_A_RUNAWAY * (rivals.max(axis=-1) - rivals.mean(axis=-1))
    scale = _luck_to_come(view)
    if scale is None:
        return own
    totals = (scores + view.rules.sign * np.array(view.totals)) / scale
    odds = np.exp(totals - totals.max(axis=-1, keepdims=True))
    chance: Array = odds[..., view.seat] / odds.sum(axis=-1)
    assert view.contract
    return (
        _POINTS_STILL_COUNT * own + 3 * max(scale, spread(view.terms.setup, view.contract)) * chance
    )


def _luck_to_come(view: View) -> float | None:
    """How far totals can still move after this deal; None while the end is not in sight."""
    standing, setup = view.terms.standing, view.terms.setup
    later = view.rules.deal_count(view.player_count) - standing.deal_index - 1
    if standing.deal_index == 0 or later >= min(_DEALS_PLAYED_FOR_THE_WIN, standing.deal_index):
        return None
    slots = [name for own in standing.unused for name in own]
    variance = later * sum(spread(setup, name) ** 2 for name in slots) / len(slots)
    widening = _DOUBLING_WIDENS if view.rules.doubling.who != "off" else 1
    # The best of several normal totals wins about as a softmax at this temperature says.
    return max(0.75 * widening * math.sqrt(variance), 0.5)
