"""A pool of threads at which clients take turns."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from barbu.service.fairness import Quota

T = TypeVar("T")

_LONG_SECONDS = 0.005  # of CPU


class FairThreads:
    """Only as much of a client's work is in the pool as its quota has places.

    With a `rest`, a long piece of work keeps its place for that many times as long again. It is for
    work that Python cannot interrupt, such as reading a large JSON value.
    """

    def __init__(self, count: int, name: str, quota: Quota, rest: float = 0) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._quota = quota
        self._rest = rest

    async def run(self, work: Callable[[], T]) -> T:
        places, loop = self._quota.own(), asyncio.get_running_loop()
        took = 0.0

        def timed() -> T:
            nonlocal took
            began = time.thread_time()
            try:
                return work()
            finally:
                took = time.thread_time() - began

        def release() -> None:
            if self._rest and took > _LONG_SECONDS:
                loop.call_later(self._rest * took, places.release)
            else:
                places.release()

        def release_from_thread(_: object) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(release)

        await places.acquire()
        running = self._pool.submit(timed)
        try:
            return await asyncio.wrap_future(running)
        finally:
            if running.done():
                release()
            else:  # The client has hung up, but its work keeps the place until the thread is free.
                running.add_done_callback(release_from_thread)
            del running  # or its error would be in a cycle with this frame

    def close(self, *, wait: bool) -> None:
        self._pool.shutdown(wait=wait, cancel_futures=True)
