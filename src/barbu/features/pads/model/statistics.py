"""How each name has done over several finished games."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from barbu.engine.players import is_same_name
from barbu.features.pads.model.entries import Played
from barbu.features.pads.model.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Career:
    name: str
    games: int
    wins: int  # a shared win counts for each winner
    averages: dict[str, float]  # points a deal, by contract


def careers(sheet: Sheet, finished: Sequence[Sheet]) -> list[Career]:
    """Sums up each player of `sheet`. Averages take in only contracts that are played alike."""
    finished = [other for other in finished if other.winners]
    alike = [
        {name for name in set(other.setup.rules.play) if _is_alike(name, other, sheet)}
        for other in finished
    ]
    return [_career(name, finished, alike) for name in sheet.players]


def _career(name: str, finished: Sequence[Sheet], alike: Sequence[set[str]]) -> Career:
    games = wins = 0
    scores: dict[str, list[int]] = defaultdict(list)
    for sheet, contracts in zip(finished, alike, strict=True):
        seats = [seat for seat, each in enumerate(sheet.players) if is_same_name(each, name)]
        if not seats:
            continue
        # An old pad may have two players whose names differ only invisibly.
        seat = sheet.players.index(name) if name in sheet.players else seats[0]
        games += 1
        wins += seat in sheet.winners
        for place, row in enumerate(sheet.rows):
            if isinstance(row, Played) and row.contract in contracts:
                scores[row.contract].append(sheet.scores_at(place)[seat])
    return Career(name, games, wins, {contract: fmean(each) for contract, each in scores.items()})


def _is_alike(contract: str, one: Sheet, other: Sheet) -> bool:
    rules, others = one.setup.rules, other.setup.rules
    return (
        contract in others.play
        and (rules.deck, rules.doubling) == (others.deck, others.doubling)
        and rules.contract(contract) == others.contract(contract)
    )
