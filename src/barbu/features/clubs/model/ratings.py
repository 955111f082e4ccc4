"""Ratings, by the Bradley-Terry model: a game counts as a duel between each pair in it.

A correction rates a whole season again, for which openskill, with the same figures, is too slow.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from typing_extensions import TypedDict

_LUCK = 25 / 3  # twice openskill's usual, since the cards decide much of one game
_DRIFT = 25 / 300  # of a skill, from one game to the next
_LEAST_LEFT = 0.0001  # of the variance, after a game
_POINTS_PER_MU = 20
FIRST_RATING = 1000


class Skill(TypedDict):
    mu: float
    sigma: float


UNKNOWN = Skill(mu=25.0, sigma=25 / 3)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Gives the skills after one game. Somebody who met no other member stays as they were."""
    if len(skills) < 2:
        return list(skills)
    priors = [(each["mu"], each["sigma"] ** 2 + _DRIFT**2) for each in skills]
    rated = []
    for own, (mu, variance) in enumerate(priors):
        surprise = learnt = 0.0
        for other, (rivals_mu, rivals_variance) in enumerate(priors):
            if other != own:
                spread = math.sqrt(variance + rivals_variance + 2 * _LUCK**2)
                chance = 1 / (1 + math.exp((rivals_mu - mu) / spread))
                won = 0.5 if places[own] == places[other] else places[own] < places[other]
                surprise += (won - chance) / spread
                learnt += chance * (1 - chance) / spread**2
        left = max(1 - variance * learnt, _LEAST_LEFT)
        rated.append(Skill(mu=mu + variance * surprise, sigma=math.sqrt(variance * left)))
    return rated


def rating_of(skill: Skill) -> int:
    """A rating is the likeliest skill less its uncertainty, so one lucky game heads no list."""
    cautious = skill["mu"] - skill["sigma"] - (UNKNOWN["mu"] - UNKNOWN["sigma"])
    return round(FIRST_RATING + _POINTS_PER_MU * cautious)
