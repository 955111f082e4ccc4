"""What an outcome is worth: its points, or towards the end of a game its chance of the win."""

from __future__ import annotations

import math
import sys

import numpy as np

from barbu.bots.search.prospects import luck_of_keeping
from barbu.engine.schedule import last_deals
from barbu.engine.view import View
from barbu.kernel.structs import Array
from barbu.rules.caching import DERIVED
from barbu.rules.model import LayoutContract, TrickContract
from barbu.rules.setup import Setup

_POINTS_WEIGHT = 0.15  # so that a game as good as won, or lost, is still played properly
_DOUBLING_WIDENS = 2.5
_FUTURES_PER_OUTCOME = 8
_BEST_RIVAL_WEIGHT = 0.25  # one rival far ahead is worse than all of them a little ahead


@DERIVED.keep(sys.getsizeof)
def spread(setup: Setup, contract_id: str) -> float:
    """Roughly the standard deviation of one player's raw score."""
    contract = setup.rules.contract(contract_id)
    if isinstance(contract, LayoutContract):
        return float(np.std(setup.places(contract)))
    values = setup.values[contract_id]
    prizes = np.array([*values.cards.values(), *values.tricks, values.most_of_a_suit], float)
    # It lies between that of prizes that fall independently and of prizes that all go to one
    # player.
    return math.sqrt(abs(prizes).sum() * math.sqrt((prizes**2).sum())) / 2.5


def after_doubles(raw: Array, doubles: tuple[tuple[int, int], ...]) -> Array:
    shares = np.eye(raw.shape[-1])  # [whose raw score, whose score]
    for by, of in doubles:
        shares[[by, of], by] += 1, -1
        shares[[by, of], of] -= 1, -1
    scores: Array = raw @ shares
    return scores


def is_for_plain_points(view: View) -> bool:
    """Whether it does not matter which rival takes what."""
    return not (view.terms.doubles or _has_sweep(view) or is_end_in_sight(view))


def worth(view: View, raw: Array, doubles: tuple[tuple[int, int], ...]) -> Array:
    """What raw scores [..., seat] are worth to the seat: about one for each point gained."""
    assert view.seat is not None
    scores = view.rules.sign * after_doubles(raw, doubles)
    # The score is taken against the table's mean, or a rival's sweep would cost the bot nothing.
    own: Array = scores[..., view.seat] - scores.mean(axis=-1)
    if _has_sweep(view):
        rivals = np.delete(scores, view.seat, axis=-1)
        own -= _BEST_RIVAL_WEIGHT * (rivals.max(axis=-1) - rivals.mean(axis=-1))
    if not is_end_in_sight(view):
        return own
    assert view.contract
    scale = _temperature_of_the_rest(view)
    prize = 3 * max(scale, spread(view.terms.setup, view.contract))
    return _POINTS_WEIGHT * own + prize * _chance_of_the_win(view, scores, scale)


def worth_of_declaring(view: View, contract_id: str, raw: Array, kept: float) -> Array:
    """What raw scores are worth to a declarer whose other contracts will gain them `kept`.

    Contracts are compared by the gain on an even share, since all get played in the end.
    """
    setup, count = view.terms.setup, view.player_count
    scores = view.rules.sign * raw.astype(float)
    scores[:, view.declarer] += kept * count / (count - 1)
    gain: Array = scores[:, view.declarer] - scores.mean(axis=1)
    if not is_end_in_sight(view):
        return gain
    slots = view.terms.standing.unused[view.declarer]
    # The declarer's own slots are all played out, now or later: a bell curve for those kept would
    # favour putting off a lumpy one. The rest of the luck is the same whatever is chosen.
    luck = np.roll(luck_of_keeping(setup, slots, contract_id), view.declarer, axis=1)
    futures = scores + np.resize(luck, (_FUTURES_PER_OUTCOME, *scores.shape))
    own = sum(spread(setup, name) ** 2 for name in slots)
    others = (_later_deals(view) + 1 - len(slots)) * _variance_of_a_deal(view)
    whole = _widening(view) ** 2 * (own + others)
    chance = _chance_of_the_win(view, futures, _temperature(whole - own)).mean(axis=0)
    merit: Array = _POINTS_WEIGHT * gain + 3 * _temperature(whole) * chance
    return merit


def chance_of_the_win(view: View, scores: Array, later: float = 0) -> Array:
    """The seat's chance after scores [..., seat], if its move gains it `later` in other deals."""
    gains = view.rules.sign * scores + later * np.eye(view.player_count)[view.seat]
    if not _later_deals(view):
        totals = gains + view.rules.sign * np.array(view.totals)
        return np.asarray(totals[..., view.seat] == totals.max(axis=-1), float)
    return _chance_of_the_win(view, gains, _temperature_of_the_rest(view))


def _temperature_of_the_rest(view: View) -> float:
    return _temperature(_widening(view) ** 2 * _later_deals(view) * _variance_of_a_deal(view))


def _chance_of_the_win(view: View, scores: Array, temperature: float) -> Array:
    totals = (scores + view.rules.sign * np.array(view.totals)) / temperature
    odds = np.exp(totals - totals.max(axis=-1, keepdims=True))
    chance: Array = odds[..., view.seat] / odds.sum(axis=-1)
    return chance


def _temperature(variance: float) -> float:
    """The temperature at which a softmax gives about each normal total's chance of being best."""
    return max(0.75 * math.sqrt(max(variance, 0)), 0.5)


def _has_sweep(view: View) -> bool:
    return isinstance(view.terms.contract, TrickContract) and view.terms.contract.has_sweep


def _later_deals(view: View) -> int:
    return view.rules.deal_count(view.player_count) - view.terms.standing.deal_index - 1


def is_end_in_sight(view: View) -> bool:
    return view.terms.standing.deal_index in last_deals(view.terms.setup)


def _variance_of_a_deal(view: View) -> float:
    """The variance of one player's raw score, on average over the slots that are open."""
    slots = [name for own in view.terms.standing.unused for name in own]
    return sum(spread(view.terms.setup, name) ** 2 for name in slots) / len(slots)


def _widening(view: View) -> float:
    return _DOUBLING_WIDENS if view.rules.doubling.who != "off" else 1
