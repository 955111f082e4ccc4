"""The bots at this server's tables. Nobody waits for the kernel: `casual` stands in meanwhile."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from barbu import bots
from barbu.bots.levels import KERNEL_LEVELS
from barbu.engine.view import View
from barbu.kernel.loading import BackgroundLoader, Status
from barbu.server.errors import BusyError
from barbu.server.limits import Limits

_STAND_IN = "casual"


class SeatedBots:
    def __init__(self, limits: Limits) -> None:
        self.waiting = 0
        self._most_waiting = limits.bot_queue
        self._kernel = BackgroundLoader()
        # One core is left to the people's moves.
        threads = limits.bot_threads or max((os.cpu_count() or 1) - 1, 1)
        self._threads = ThreadPoolExecutor(threads, "bot")

    def status(self, levels: Iterable[str | None]) -> Status:
        """Whether these levels play as themselves. Asking starts the kernel loading."""
        return self._kernel.status() if any(level in KERNEL_LEVELS for level in levels) else "ready"

    def require_room(self) -> None:
        """Games under way always get their bots' moves; new ones are refused while those queue."""
        if self.waiting >= self._most_waiting:
            raise BusyError("limit.bots_busy")

    async def choose(self, level: str, view: View) -> str:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        level = level if self.status([level]) == "ready" else _STAND_IN
        self.waiting += 1
        try:
            thought = self._threads.submit(lambda: bots.make(level).choose(view))
            return await asyncio.wrap_future(thought)
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
