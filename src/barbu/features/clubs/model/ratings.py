"""Ratings, by openskill's Bradley-Terry model: a game counts as a duel between each pair in it."""

from __future__ import annotations

from collections.abc import Sequence

from typing_extensions import TypedDict

_LUCK = 25 / 3  # twice openskill's usual, since the cards decide much of one game
_POINTS_PER_MU = 20
FIRST_RATING = 1000


class Skill(TypedDict):
    mu: float
    sigma: float


UNKNOWN = Skill(mu=25.0, sigma=25 / 3)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Gives the skills after one game. Somebody who met no other member stays as they were."""
    from openskill.models import BradleyTerryFull  # a server without clubs never loads it

    if len(skills) < 2:
        return list(skills)
    # By default, uncertainty shrinks so slowly that close players keep changing places.
    model = BradleyTerryFull(beta=_LUCK, gamma=lambda *_: 1.0)
    teams = [[model.rating(each["mu"], each["sigma"])] for each in skills]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    return [Skill(mu=after.mu, sigma=after.sigma) for (after,) in rated]


def rating_of(skill: Skill) -> int:
    """A rating is the likeliest skill less its uncertainty, so one lucky game heads no list."""
    cautious = skill["mu"] - skill["sigma"] - (UNKNOWN["mu"] - UNKNOWN["sigma"])
    return round(FIRST_RATING + _POINTS_PER_MU * cautious)
