"""The device's `Thinker`. The kernel runs in a second worker, so that no move waits for it."""

from __future__ import annotations

import asyncio
import pickle
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, ParamSpec, Protocol, TypeVar

from barbu.bots.levels import KERNEL_LEVELS, LEVELS_WITH_MEMORY, one_move
from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.principles import Principle
from barbu.coach.verdicts import AdviceData, Analysis, DealReview, DecisionData
from barbu.engine.deal import Deal
from barbu.engine.terms import Hands
from barbu.engine.view import View
from barbu.errors import BarbuError
from barbu.refusals import BusyError
from barbu.rules.model import Rules
from barbu.service.protocol import BotStatus
from barbu.service.review_queue import require_kernel

P = ParamSpec("P")
T = TypeVar("T")

_WITHOUT_KERNEL = "casual"
_RETRY_SECONDS = 3
KERNEL_WAIT_SECONDS = 8  # from the start of its loading, which is seldom that long


class KernelWorker(Protocol):
    """The second worker. Both calls raise `BusyError` if its files cannot be had just now."""

    async def load(self) -> bool:
        """Starts it, or gives False if there is no kernel or it has died too often."""

    async def think(self, question: bytes, /) -> bytes:
        """Gives what `thoughts.answer` says there."""


class WorkerThinker:
    def __init__(self, worker: KernelWorker) -> None:
        self._worker = worker
        self._loading: asyncio.Task[bool] | None = None
        self._waits_until = 0.0

    def status(self) -> BotStatus:
        """Calls the kernel ready for as long as bots and hints would wait for it."""
        if (loading := self._load()).done():
            return "ready" if loading.result() else "unavailable"
        return "ready" if time.monotonic() < self._waits_until else "warming"

    def require_capacity(self) -> None:
        pass

    async def off_loop(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """Does the work at once, since the page is on another thread and nobody else waits."""
        return work(*args, **named)

    async def choose(
        self, level: str, view: View, seed: int | None, *, can_wait: bool, is_exact: bool = True
    ) -> str:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if level not in KERNEL_LEVELS:
            return one_move(level, view, seed)
        loading = self._load()
        await asyncio.wait([loading], timeout=max(self._waits_until - time.monotonic(), 0))
        if (seed is None or not is_exact) and not (loading.done() and loading.result()):
            return one_move(_WITHOUT_KERNEL, view, seed)
        if level not in LEVELS_WITH_MEMORY:  # to pickle them takes longer than `strong` thinks
            view = replace(view, earlier_deals=())
        move: str = await self._ask("one_move", level, view, seed)
        return move

    async def hint(self, view: View, names: Sequence[str]) -> AdviceData:
        advice: AdviceData = await self._ask("hint", view, names)
        return advice

    async def analyse(
        self, view: View, names: Sequence[str], played: str | None, shown: Hands
    ) -> Analysis:
        analysis: Analysis = await self._ask("analyse", view, names, played, shown)
        return analysis

    async def find_puzzle(
        self, rules: Rules, players: int, principle: Principle, seed: int
    ) -> Puzzle | None:
        puzzle: Puzzle | None = await self._ask("puzzle", rules, players, principle, seed)
        return puzzle

    async def review(self, deals: Sequence[Deal], seat: int, names: Sequence[str]) -> DealReview:
        review: DealReview = await self._ask("review", deals, seat, names)
        return review

    async def review_unasked(
        self, deals: Sequence[Deal], seat: int, names: Sequence[str]
    ) -> DealReview:
        """Asks for one decision at a time, so that cancelling this soon frees the worker."""
        decisions: list[DecisionData] = []
        while decision := await self._ask("decision", deals, seat, names, len(decisions)):
            decisions.append(decision)
        return {"decisions": decisions, "par": await self._ask("par", deals[-1], seat)}

    def _load(self) -> asyncio.Task[bool]:
        async def load() -> bool:
            while True:
                with suppress(BusyError):
                    return await self._worker.load()
                await asyncio.sleep(_RETRY_SECONDS)

        if self._loading is None:
            self._loading = asyncio.create_task(load())
            self._waits_until = time.monotonic() + KERNEL_WAIT_SECONDS
        return self._loading

    async def _ask(self, *question: object) -> Any:
        await asyncio.wait([self._load()])
        require_kernel(self)
        try:
            answered = pickle.loads(await self._worker.think(pickle.dumps(question)))  # noqa: S301
        except BusyError:
            self._loading = None
            raise
        if isinstance(answered, BarbuError):
            raise answered
        return answered
