"""The coach's long work. Clients take turns at it, and it goes on if its reader stops waiting."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from barbu.refusals import BusyError
from barbu.service.app import App
from barbu.service.fairness import Quota, client
from barbu.service.ports import Thinker

T = TypeVar("T")

REVIEWS_AT_ONCE = 2  # for different clients, so that one never holds up all the others
_ANSWER_SECONDS = 8  # after which the reader is told to ask again


def require_kernel(thinker: Thinker) -> None:
    if thinker.status() == "unavailable":
        raise BusyError("bots.needed")


class ReviewQueue:
    def __init__(self, app: App) -> None:
        self._thinker = app.thinker
        self._most = app.settings.limits.review_queue
        self._queued: dict[str, tuple[Hashable, asyncio.Task[Any]]] = {}
        self._one_each = Quota(1)
        self._running = asyncio.Semaphore(REVIEWS_AT_ONCE)
        app.closers.append(self._close)

    @property
    def length(self) -> int:
        return len(self._queued)

    async def result(self, key: str, work: Callable[[], Awaitable[T]]) -> T | None:
        """Gives the work's result, or None if it takes long. Calls with one key share the work."""

        async def in_turn() -> T:
            async with self._one_each.own(), self._running:
                return await work()

        if key not in self._queued:
            require_kernel(self._thinker)
            own, waiting = client.get(), [who for who, _ in self._queued.values()]
            if max(len(set(waiting)), waiting.count(own)) >= self._most:
                raise BusyError("limit.bots_busy")
            self._queued[key] = own, asyncio.create_task(in_turn())
            self._queued[key][1].add_done_callback(lambda _: self._queued.pop(key))
        task: asyncio.Task[T] = self._queued[key][1]
        with suppress(TimeoutError):
            return await asyncio.wait_for(asyncio.shield(task), _ANSWER_SECONDS)
        return None

    def _close(self) -> None:
        for _, task in self._queued.values():
            task.cancel()
