"""The server's `Thinker`: threads, at which addresses take turns. Bots come before reviews."""

from __future__ import annotations

import asyncio
import math
import os
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Sequence
from itertools import islice
from typing import Any, ParamSpec, TypeVar

from barbu.bots.levels import KERNEL_LEVELS, one_move
from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.principles import Principle
from barbu.coach.verdicts import AdviceData, Analysis, DealReview
from barbu.engine.deal import Deal
from barbu.engine.terms import Hands
from barbu.engine.view import View
from barbu.kernel.loading import BackgroundLoader, Status
from barbu.refusals import BusyError
from barbu.rules.model import Rules
from barbu.server.haste import Haste, share_at_head_of
from barbu.service.fairness import Quota, client
from barbu.service.review_queue import REVIEWS_AT_ONCE, require_kernel
from barbu.service.settings import Limits
from barbu.service.threads import FairThreads

P = ParamSpec("P")
T = TypeVar("T")

_WITHOUT_KERNEL = "casual"
_WORK_THREADS = 6
_KERNEL_POLL_SECONDS = 0.2
_BOTS_POLL_SECONDS = 0.02
_MOST_YIELDING_SECONDS = 1  # for one piece, so that a busy server still gets on with reviews
_REST = 3  # after a piece, times what the event loop had to do meanwhile
_QUIET_SECONDS = 1  # after a review's piece, since its reader asks for one deal after another
_UNASKED_REST = 2  # after a piece, times what it took


class ThreadThinker:
    def __init__(self, limits: Limits) -> None:
        self.bots_waiting = 0
        self._bots_by_client: Counter[Hashable] = Counter()
        self._most_waiting = limits.bot_queue
        self._kernel = BackgroundLoader()
        # One core is left to the people's moves.
        self._thread_count = limits.bot_threads or max((os.cpu_count() or 1) - 1, 1)
        self._bot_threads = FairThreads(self._thread_count, "bot", Quota(self._thread_count))
        self._haste = Haste()
        # Python runs one thread at a time, so an address gets one place in all of these.
        one_piece = Quota(1)
        self._work_threads = FairThreads(_WORK_THREADS, "work", one_piece)
        self._hint_threads = FairThreads(self._thread_count + 1, "hint", one_piece)
        self._review_threads = FairThreads(REVIEWS_AT_ONCE, "review", one_piece)
        self._unasked_thread = FairThreads(1, "unasked", one_piece)
        self._reviews_waiting = 0
        self._reviewed_at = -math.inf

    def status(self) -> Status:
        return self._kernel.status()

    def require_capacity(self) -> None:
        """Refuses a new game while bots queue. Games under way always get their bots' moves."""
        if max(self._bots_in_line(client.get())) >= self._most_waiting:
            raise BusyError("limit.bots_busy")

    async def off_loop(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        return await self._work_threads.run(lambda: work(*args, **named))

    async def choose(
        self, level: str, view: View, seed: int | None, *, can_wait: bool, is_exact: bool = True
    ) -> str:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if level in KERNEL_LEVELS and seed is not None and is_exact:
            await self._wait_for_kernel()
        elif level in KERNEL_LEVELS and self.status() != "ready":
            level = _WITHOUT_KERNEL
        run, own = self._in_spare_time if can_wait else self._as_bot, client.get()
        return await run(lambda: one_move(level, view, seed, 1 if is_exact else self._share(own)))

    async def hint(self, view: View, names: Sequence[str]) -> AdviceData:
        def think() -> AdviceData:
            from barbu.coach.analysis import hint

            return hint(view, names)

        return await self._hint_threads.run(think)

    async def analyse(
        self, view: View, names: Sequence[str], played: str | None, shown: Hands
    ) -> Analysis:
        def think() -> Analysis:
            from barbu.coach.what_if import analyse

            return analyse(view, names, played, shown)

        return await self._hint_threads.run(think)

    async def find_puzzle(
        self, rules: Rules, players: int, principle: Principle, seed: int
    ) -> Puzzle | None:
        """Searches a piece at a time, taking turns with hints."""
        from barbu.coach.drills.search import search

        pieces = search(rules, players, principle, seed)
        while (found := await self._hint_threads.run(lambda: list(islice(pieces, 1)))) == [None]:
            pass
        return next(iter(found), None)

    async def review(self, deals: Sequence[Deal], seat: int, names: Sequence[str]) -> DealReview:
        return await self._review(deals, seat, names, self._in_spare_time)

    async def review_unasked(
        self, deals: Sequence[Deal], seat: int, names: Sequence[str]
    ) -> DealReview:
        return await self._review(deals, seat, names, self._when_idle)

    def close(self) -> None:
        coaching = self._hint_threads, self._review_threads, self._unasked_thread
        for threads in (self._bot_threads, self._work_threads, *coaching):
            threads.close(wait=False)

    async def _review(
        self,
        deals: Sequence[Deal],
        seat: int,
        names: Sequence[str],
        run: Callable[[Callable[[], Any]], Awaitable[Any]],
    ) -> DealReview:
        await self._wait_for_kernel()
        from barbu.coach.review import judgements, par

        *earlier, deal = deals
        pieces = await self.off_loop(lambda: judgements(deal, seat, names, earlier=earlier))
        decisions = [await run(piece) for piece in pieces]
        return {"decisions": decisions, "par": await run(lambda: par(deal, seat))}

    def _share(self, own: Hashable) -> float:
        """How much of its usual effort that client's bot may take, if it begins to think now."""
        common, own_line = (count / self._thread_count for count in self._bots_in_line(own))
        return min(self._haste.share(common, time.monotonic()), share_at_head_of(own_line))

    def _bots_in_line(self, own: Hashable) -> tuple[int, int]:
        """The length of the line that everybody waits in, and of that client's own."""
        let_in = len(self._bots_by_client) * self._thread_count
        return min(self.bots_waiting, let_in), self._bots_by_client[own]

    async def _wait_for_kernel(self) -> None:
        while self.status() == "warming":
            await asyncio.sleep(_KERNEL_POLL_SECONDS)
        require_kernel(self)

    async def _as_bot(self, thought: Callable[[], T]) -> T:
        own = client.get()
        self.bots_waiting += 1
        self._bots_by_client[own] += 1
        try:
            return await self._bot_threads.run(thought)
        finally:
            self.bots_waiting -= 1
            self._bots_by_client[own] -= 1
            if not self._bots_by_client[own]:
                del self._bots_by_client[own]

    async def _in_spare_time(self, piece: Callable[[], T]) -> T:
        latest = time.monotonic() + _MOST_YIELDING_SECONDS
        while self.bots_waiting and time.monotonic() < latest:
            await asyncio.sleep(_BOTS_POLL_SECONDS)
        loop_time = time.thread_time()
        self._reviews_waiting += 1
        try:
            result = await self._review_threads.run(piece)
        finally:
            self._reviews_waiting -= 1
            self._reviewed_at = time.monotonic()
        await asyncio.sleep(_REST * (time.thread_time() - loop_time))
        return result

    async def _when_idle(self, piece: Callable[[], T]) -> T:
        """Runs a piece once nothing else is waiting, on a thread where nothing queues behind it."""
        while (
            self.bots_waiting
            or self._reviews_waiting
            or time.monotonic() < self._reviewed_at + _QUIET_SECONDS
        ):
            await asyncio.sleep(_KERNEL_POLL_SECONDS)
        began, loop_time = time.monotonic(), time.thread_time()
        result = await self._unasked_thread.run(piece)
        took, loop_took = time.monotonic() - began, time.thread_time() - loop_time
        await asyncio.sleep(_UNASKED_REST * took + _REST * loop_took)
        return result
