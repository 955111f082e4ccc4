"""Shares jobs out among processes."""

from __future__ import annotations

import faulthandler
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from barbu.errors import BotError

Job = TypeVar("Job")
Done = TypeVar("Done")

_BATCHES_AHEAD = 4  # for each worker, so that results never pile up in memory


def in_parallel(
    work: Callable[[Job], Done], jobs: Sequence[Job], workers: int | None
) -> Generator[Done, None, None]:
    """Yields the results in the order of the jobs. By default there is a worker for each core."""
    workers = min(workers or _cores(), len(jobs))
    if workers <= 1:
        yield from map(work, jobs)
        return
    size = min(len(jobs) // (50 * workers) + 1, 8)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    begun: deque[Future[list[Done]]] = deque()
    try:
        for first in range(0, len(jobs), size):
            begun.append(pool.submit(_do_batch, work, jobs[first : first + size]))
            if len(begun) > _BATCHES_AHEAD * workers:
                yield from begun.popleft().result()
        while begun:
            yield from begun.popleft().result()
    except BrokenProcessPool as error:
        raise BotError("bot.process_ended") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _do_batch(work: Callable[[Job], Done], jobs: Sequence[Job]) -> list[Done]:
    return list(map(work, jobs))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    faulthandler.enable(all_threads=False)  # a crash in a bot's native code shows where it was
