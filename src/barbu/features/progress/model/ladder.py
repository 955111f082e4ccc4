"""Where a player stands among the court, and their record there, from their games against bots."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean

from barbu.bots.court.members import COURT
from barbu.features.progress import protocol
from barbu.features.progress.model.results import Rival

# Strength is counted in steps of the court. Each level stands where its edge puts it.
_STEPS = {"random": -3, "gentle": 1.2, "casual": 3.9, "strong": 6.4, "expert": 7} | {
    name: step for step, name in enumerate(COURT)
}
# Somebody who is far off either end of the court meets its last member twice.
_WEAKEST, *_, _STRONGEST = COURT
_PLACES = (*enumerate(COURT), (-5, _WEAKEST), (12, _STRONGEST))
_LOWEST, _NEWCOMER, _HIGHEST = -3, 2, 10
_ODDS_OF_A_STEP = 0.25  # the logarithm of the odds of finishing ahead of somebody one step below
_EARLY_PULL = 18  # divided by the games so far and three, so that the first games move one most
_LEAST_PULL = 1.5
_SCORES = {"ahead": 1, "level": 0.5, "behind": 0}


def nearest_first(games: Sequence[Sequence[Rival]]) -> list[str]:
    """Orders the court by how well each suits a player with these games, the earliest first."""
    step: float = _NEWCOMER
    for number, rivals in enumerate(games):
        step += _surprise(step, rivals) * max(_EARLY_PULL / (number + 3), _LEAST_PULL)
        step = min(max(step, _LOWEST), _HIGHEST)
    return [name for _, name in sorted(_PLACES, key=lambda place: abs(place[0] - step))]


def records(games: Sequence[Sequence[Rival]]) -> dict[str, protocol.Record]:
    found = {name: protocol.Record(ahead=0, level=0, behind=0) for name in COURT}
    for rival in (each for rivals in games for each in rivals if each["bot"] in COURT):
        found[rival["bot"]][rival["outcome"]] += 1
    return found


def _surprise(step: float, rivals: Sequence[Rival]) -> float:
    """How far a game went better than expected: half by its places, and half by who won."""
    odds = [math.exp(_ODDS_OF_A_STEP * (_STEPS[each["bot"]] - step)) for each in rivals]
    scores = [_SCORES[each["outcome"]] for each in rivals]
    places = fmean(scores) - fmean(1 / (1 + each) for each in odds)
    return (places + min(scores) - 1 / (1 + sum(odds))) / 2
