"""Fits a habit's weights to the choices that somebody made: a conditional logit, by Newton."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from barbu.kernel.likelihood import SLIP_CHANCE
from barbu.kernel.policy.habits import KINDS, Opinion
from barbu.kernel.policy.styles import BY_HABIT, STYLE, usual_styles
from barbu.kernel.structs import Array, Struct

# Before any move is seen, a rival is a looser copy of the usual habits, give or take.
_LIKENESS = 0.3
_DOUBT = 2.0
_USUAL_OPINION, _OPINION_DOUBT = Opinion(rating=0.1), Opinion(0.2, 4, 4, 4, 2, 2)
_NEWTON_STEPS = 6
_PRECISION = 64  # weights are rounded, so that another processor's sums give the same ones


class Fit(NamedTuple):
    style: Array  # of one STYLE
    # How much better, as a logarithm, the fit is bound to look than a style fixed beforehand.
    handicap: float


def fit(options: Array) -> Fit:
    """Fits a style to an array of OPTION.

    Habits alone leave a thinking player's moves to chance, and would have them blunder in rollouts.
    So the network's opinion is blended in, where that explains them better: it costs time.
    """
    styles, handicaps = np.zeros(2, STYLE), np.zeros(2)
    by_habit, blended = styles
    blended["asks_network"] = 1
    for number, kind in enumerate(KINDS):
        own, count = options[options["kind"] == number], len(blended[kind])
        weights, curvature = _likeliest(own, count, *_prior(kind))
        # This is where the peak would move to, if the opinion's weights were fixed at 0.
        shift = np.linalg.solve(curvature[:count, :count], curvature[:count, count:])
        alone = weights[:count] + shift @ weights[count:]
        handicaps += [_handicap(kind, each, curvature) for each in (alone, weights)]
        by_habit[kind][:, 0] = _rounded(alone)
        blended[kind][:, 0] = _rounded(weights[:count])
        blended["opinions"][number, :, 0] = _rounded(weights[count:])
    explained = [log_chances(options, each).sum() if len(options) else 0 for each in styles]
    best = int(np.argmax(explained - handicaps))
    return Fit(styles[[best]], float(handicaps[best]))


def log_chances(options: Array, models: Struct) -> Array:
    """The logarithm of each chosen option's chance, [choice, model], under one record of styles."""
    ratings = np.tile(models["indifference"], (len(options), 1))
    for number, kind in enumerate(KINDS):
        own, weights = options["kind"] == number, models[kind]
        ratings[own] += options["traits"][own, : len(weights)] @ weights
        ratings[own] += options["opinion"][own] @ models["opinions"][number]
    starts = np.flatnonzero(options["is_first"])
    sizes = np.diff(starts, append=len(options))
    meant = _softmax(ratings, starts, sizes)[options["was_chosen"]]
    chances: Array = np.log((1 - SLIP_CHANCE) * meant + SLIP_CHANCE / sizes[:, None])
    return chances


@cache
def _prior(kind: str) -> tuple[Array, Array]:
    """The mean of the traits' and the opinion's weights, and the inverse of their covariance."""
    usual = _LIKENESS * usual_styles()[kind][BY_HABIT, :, 0].astype(float)
    doubts = np.append(np.full(usual.shape[1], _DOUBT), _OPINION_DOUBT)
    usual = np.hstack([usual, np.tile(_USUAL_OPINION, (len(usual), 1))])
    return usual.mean(axis=0), np.linalg.inv(np.cov(usual.T) + np.diag(doubts**2))


def _likeliest(options: Array, count: int, mean: Array, firmness: Array) -> tuple[Array, Array]:
    """Finds the likeliest weights of so many traits and of the opinion, and the curvature there."""
    if not len(options):
        return mean, firmness
    traits = np.hstack([options["traits"][:, :count], options["opinion"]], dtype=float)
    starts = np.flatnonzero(options["is_first"])
    sizes, chosen = np.diff(starts, append=len(options)), traits[options["was_chosen"]].sum(axis=0)
    weights = np.zeros_like(mean)  # from indifference, the steps do not overshoot
    for _ in range(_NEWTON_STEPS):
        weighted = traits * _softmax(traits @ weights, starts, sizes)[:, None]
        expected = np.add.reduceat(weighted, starts)
        curvature = weighted.T @ traits - expected.T @ expected + firmness
        slope = chosen - expected.sum(axis=0) - firmness @ (weights - mean)
        weights = weights + np.linalg.solve(curvature, slope)
    return weights, curvature


def _handicap(kind: str, weights: Array, curvature: Array) -> float:
    """Works out a `Fit`'s handicap by Laplace's approximation, with only these weights free."""
    (mean, firmness), free = _prior(kind), slice(len(weights))
    away, firmness = weights - mean[free], firmness[free, free]
    narrowing = np.linalg.slogdet(curvature[free, free])[1] - np.linalg.slogdet(firmness)[1]
    return float(away @ firmness @ away + narrowing) / 2


def _rounded(weights: Array) -> Array:
    rounded: Array = np.round(weights * _PRECISION) / _PRECISION
    return rounded


def _softmax(ratings: Array, starts: Array, sizes: Array) -> Array:
    """Turns ratings into chances that add up to 1 within each choice."""
    odds = np.exp(ratings - np.maximum.reduceat(ratings, starts).repeat(sizes, axis=0))
    chances: Array = odds / np.add.reduceat(odds, starts).repeat(sizes, axis=0)
    return chances
