"""The bots at this server's tables. Until the kernel is ready, `casual` stands in."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from barbu import bots
from barbu.bots.levels import KERNEL_LEVELS
from barbu.engine.view import View
from barbu.kernel.loading import BackgroundLoader, Status
from barbu.server.errors import BusyError
from barbu.server.limits import Limits

T = TypeVar("T")

_STAND_IN = "casual"
_LOOK_SECONDS = 0.2


class SeatedBots:
    def __init__(self, limits: Limits) -> None:
        self.waiting = 0
        self._most_waiting = limits.bot_queue
        self._kernel = BackgroundLoader()
        # One core is left to the people's moves.
        threads = limits.bot_threads or max((os.cpu_count() or 1) - 1, 1)
        self._threads = ThreadPoolExecutor(threads, "bot")

    @property
    def kernel_status(self) -> Status:
        """Asking starts the kernel loading."""
        return self._kernel.status()

    def status(self, levels: Iterable[str | None]) -> Status:
        """Whether these levels play as themselves."""
        return self.kernel_status if any(level in KERNEL_LEVELS for level in levels) else "ready"

    def require_kernel(self) -> None:
        if self.kernel_status == "unavailable":
            raise BusyError("bots.needed")

    async def wait_for_kernel(self) -> None:
        while self.kernel_status == "warming":
            await asyncio.sleep(_LOOK_SECONDS)
        self.require_kernel()

    def require_room(self) -> None:
        """Games under way always get their bots' moves; new ones are refused while those queue."""
        if self.waiting >= self._most_waiting:
            raise BusyError("limit.bots_busy")

    async def choose(self, level: str, view: View, seed: int | None = None) -> str:
        """With a seed the move must be the same for everybody, so nobody stands in."""
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if seed is not None and level in KERNEL_LEVELS:
            await self.wait_for_kernel()
        level = level if self.status([level]) == "ready" else _STAND_IN
        return await self.think(lambda: move_of(level, view, seed))

    async def think(self, thought: Callable[[], T]) -> T:
        self.waiting += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(thought))
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def move_of(level: str, view: View, seed: int | None) -> str:
    if seed is not None:  # a bot is made for each move, and must not draw the same lot each time
        seed += 1000 * view.terms.standing.deal_index + len(view.history)
    return bots.make(level, seed).choose(view)
