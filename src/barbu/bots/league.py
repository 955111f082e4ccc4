"""Several bots in duplicate: all the matches have the same deals."""

from __future__ import annotations

import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

from barbu.bots.arena import (
    Board,
    Estimate,
    Job,
    Match,
    Result,
    Watcher,
    counted,
    estimate,
    mean_of,
    play_boards,
    result_of,
)
from barbu.bots.faults import BotFault

Results = Mapping[Match, Sequence[Result]]


class Standing(NamedTuple):
    bot: str
    edge: Estimate  # the mean over its matches
    lead: Estimate | None  # over the next bot in the ranking


def run_league(
    matches: Sequence[Match],
    contracts: Sequence[str | None],
    boards: int,
    workers: int | None,
    on_board: Callable[[], object],
    on_fault: Callable[[BotFault], object],
    watcher: Watcher | None = None,
) -> Results:
    """A bot that fails is reported once, and all its matches are left out."""
    played: dict[tuple[Match, str | None], list[Board]] = defaultdict(list)
    failed: set[str] = set()

    def is_on(match: Match) -> bool:
        return failed.isdisjoint((match.bot, match.against))

    # Board by board, so that a bot's fault shows early.
    jobs = [Job(m, each, number) for number in range(boards) for each in contracts for m in matches]
    while jobs:
        with closing(play_boards(jobs, workers, watcher)) as outcomes:
            done = 0
            try:
                for job, board in zip(jobs, outcomes, strict=True):
                    played[job.match, job.contract].append(board)
                    done += 1
                    on_board()
            except BotFault as fault:
                failed.add(fault.bot)
                on_fault(fault)
        left = [job for job in jobs[done:] if is_on(job.match)]
        for _ in range(len(jobs) - done - len(left)):
            on_board()
        jobs = left
    return {
        match: [result_of(match, each, played[match, each]) for each in contracts]
        for match in filter(is_on, matches)
    }


def standings(results: Results) -> list[Standing]:
    """Ranks the bots. Matches share their deals, so errors are taken over each deal's mean."""
    own: dict[str, list[Sequence[Result]]] = defaultdict(list)
    for match, each in results.items():
        own[match.bot].append(counted(each))
    edges = {bot: list(map(_mean_by_board, zip(*each, strict=True))) for bot, each in own.items()}
    overall = {bot: mean_of(list(map(estimate, each))) for bot, each in edges.items()}
    ranked = sorted(own, key=lambda bot: -overall[bot].mean)
    leads = {bot: _lead(edges[bot], edges[after]) for bot, after in pairwise(ranked)}
    return [Standing(bot, overall[bot], leads.get(bot)) for bot in ranked]


def _mean_by_board(results: Sequence[Result]) -> list[float]:
    return list(map(statistics.fmean, zip(*(each.edges for each in results), strict=True)))


def _lead(first: Sequence[Sequence[float]], second: Sequence[Sequence[float]]) -> Estimate:
    by_contract = (zip(*pair, strict=True) for pair in zip(first, second, strict=True))
    return mean_of([estimate([a - b for a, b in boards]) for boards in by_contract])
