"""The coach's long work: one piece at a time, which goes on when its reader stops waiting."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from barbu.app.ports import Thinker
from barbu.refusals import BusyError

T = TypeVar("T")

_ANSWER_SECONDS = 8  # after which the reader is told to ask again


def require_kernel(thinker: Thinker) -> None:
    if thinker.status() == "unavailable":
        raise BusyError("bots.needed")


class ReviewQueue:
    def __init__(self, thinker: Thinker, most: int) -> None:
        self._thinker = thinker
        self._most = most
        self._queued: dict[str, asyncio.Task[Any]] = {}
        self._turn = asyncio.Lock()

    async def result(self, key: str, work: Callable[[], Awaitable[T]]) -> T | None:
        """None if it is not done yet. Those who ask for one key share one piece of work."""

        async def in_turn() -> T:
            async with self._turn:
                return await work()

        if key not in self._queued:
            require_kernel(self._thinker)
            if len(self._queued) >= self._most:
                raise BusyError("limit.bots_busy")
            self._queued[key] = asyncio.create_task(in_turn())
            self._queued[key].add_done_callback(lambda _: self._queued.pop(key))
        task: asyncio.Task[T] = self._queued[key]
        with suppress(TimeoutError):
            return await asyncio.wait_for(asyncio.shield(task), _ANSWER_SECONDS)
        return None

    def close(self) -> None:
        for task in self._queued.values():
            task.cancel()
