"""Duplicate matches: each deal is played with the bot in every seat, so the cards cancel out."""

from __future__ import annotations

import faulthandler
import math
import multiprocessing
import os
import signal
import statistics
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from barbu.bots.levels import make
from barbu.bots.match import play_out, record_of, seat_bots
from barbu.engine.deal import Deal
from barbu.engine.game import Game
from barbu.engine.shuffle import deal_hands, shuffle_key
from barbu.errors import BotError
from barbu.rules.setup import Setup

WHOLE_GAMES = None  # in place of a contract

Keeper = Callable[[str, dict[str, Any]], object]  # takes a name for a game, and its record


class Match(NamedTuple):
    setup: Setup
    bot: str
    against: str
    seed: int


class Estimate(NamedTuple):
    mean: float
    error: float | None  # the standard error; None from a single board


@dataclass(frozen=True, slots=True)
class Result:
    contract: str | None
    boards: int  # deals or games, each played from every seat
    share: float
    score: Estimate
    edge: Estimate  # in percent of the share, or in points where that is 0
    win_rate: Estimate | None  # in percent; a shared win counts in part


class _Board(NamedTuple):
    """One board's results, as means over the seats that the bot sat in."""

    score: float
    share: float
    wins: float


_Played = tuple[_Board, dict[str, dict[str, Any]]]  # with the records by name, if they are kept


def run_match(
    match: Match,
    contracts: Sequence[str | None],
    boards: int,
    workers: int | None = None,
    on_board: Callable[[], object] = lambda: None,
    keep: Keeper | None = None,
) -> list[Result]:
    """Plays so many boards of each contract. The results do not depend on the number of workers."""
    for name in (match.bot, match.against):
        make(name)  # refuses a bad name, and compiles the kernel once rather than in each worker
    jobs = [(contract, number) for contract in contracts for number in range(boards)]
    played = []
    play = partial(_play_board, match, bool(keep))
    for board, records in _in_parallel(play, jobs, workers or _cores()):
        played.append(board)
        for name, record in records.items():
            assert keep
            keep(name, record)
        on_board()
    return [
        _result(match, contract, played[index * boards : (index + 1) * boards])
        for index, contract in enumerate(contracts)
    ]


def mean_edge(results: Sequence[Result]) -> Estimate:
    """The mean edge of results that are independent, since each was played with other cards."""
    errors = [result.edge.error for result in results if result.edge.error is not None]
    error = math.hypot(*errors) / len(results) if errors else None
    return Estimate(statistics.fmean(result.edge.mean for result in results), error)


def _play_board(match: Match, is_kept: bool, job: tuple[str | None, int]) -> _Played:
    (contract, number), setup = job, match.setup
    count, seed = setup.player_count, match.seed * 1_000_000 + number
    score = everyone = wins = 0.0
    records = {}
    end: Game | Deal
    for seat in range(count):
        names = [match.bot if other == seat else match.against for other in range(count)]
        entrants = seat_bots(names, seed)
        if contract is WHOLE_GAMES:
            end = play_out(Game.new(setup.rules, count, seed), entrants)
            scores = end.totals
            wins += (seat in end.winners) / len(end.winners)
        else:
            key = shuffle_key(match.seed) + f"/{setup.rules.id}/{contract}".encode()
            deal = Deal.new(setup.rules, deal_hands(setup, key, number), 0, contract)
            end = play_out(deal, entrants)
            scores = end.scores
        if is_kept:
            records[f"{contract or 'game'}-{number + 1:04}-seat-{seat}"] = record_of(end, entrants)
        score += scores[seat]
        everyone += sum(scores)
    return _Board(score / count, everyone / count**2, wins / count), records


def _result(match: Match, contract: str | None, boards: Sequence[_Board]) -> Result:
    setup = match.setup
    if contract is WHOLE_GAMES:
        rounds = setup.rules.deal_count(setup.player_count) // len(setup.rules.play)
        total = rounds * sum(map(setup.total, setup.rules.play))
    else:
        total = setup.total(contract)
    share = total / setup.player_count
    scale = setup.rules.sign * (100 / abs(share) if share else 1)
    return Result(
        contract=contract,
        boards=len(boards),
        share=share,
        score=_estimate([board.score for board in boards]),
        # The edge is taken against each board's own share, which a sweep can turn round.
        edge=_estimate([scale * (board.score - board.share) for board in boards]),
        win_rate=None if contract else _estimate([100 * board.wins for board in boards]),
    )


def _estimate(values: Sequence[float]) -> Estimate:
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None
    return Estimate(statistics.fmean(values), error)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_parallel(
    play: Callable[[tuple[str | None, int]], _Played],
    jobs: Sequence[tuple[str | None, int]],
    workers: int,
) -> Iterator[_Played]:
    if workers == 1 or len(jobs) == 1:
        yield from map(play, jobs)
        return
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(workers, len(jobs)), context, _start_worker)
    try:
        yield from pool.map(play, jobs, chunksize=min(len(jobs) // (50 * workers) + 1, 8))
    except BrokenProcessPool as error:
        raise BotError("bot.process_ended") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    faulthandler.enable(all_threads=False)  # a crash in a bot's native code shows where it was
