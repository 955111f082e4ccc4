"""What every feature needs of the world around it: time, randomness and somewhere to think."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import ParamSpec, Protocol, TypeVar

from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.principles import Principle
from barbu.coach.verdicts import AdviceData, Analysis, DealReview
from barbu.engine.deal import Deal
from barbu.engine.shuffle import shuffle_key
from barbu.engine.terms import Hands
from barbu.engine.view import View
from barbu.rules.model import Rules
from barbu.service import tokens
from barbu.service.protocol import BotStatus

P = ParamSpec("P")
T = TypeVar("T")


class Clock:
    """The system's clock, which tests replace."""

    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Shuffler:
    """The operating system's randomness, which tests replace."""

    def new_key(self) -> bytes:
        """Makes the key from which a game's cuts, hands and salts follow."""
        return shuffle_key(None)

    def new_id(self) -> str:
        return tokens.new_id()


class Thinker(Protocol):
    """Does whatever would keep the event loop waiting."""

    def status(self) -> BotStatus:
        """Says whether the kernel, which strong bots and the coach need, is ready; and loads it."""

    def require_capacity(self) -> None:
        """Raises `BusyError` while too many bots are waiting to think."""

    async def off_loop(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """Calls the function away from the event loop, when it is this client's turn."""

    async def choose(
        self, level: str, view: View, seed: int | None, *, can_wait: bool, is_exact: bool = True
    ) -> str:
        """Gives a bot's move. With a seed that `is_exact` it is always the same one. Otherwise
        `casual` may stand in for the kernel, and a bot may think less while others wait."""

    async def find_puzzle(
        self, rules: Rules, players: int, principle: Principle, seed: int
    ) -> Puzzle | None: ...
    async def hint(self, view: View, names: Sequence[str]) -> AdviceData: ...
    async def analyse(
        self, view: View, names: Sequence[str], played: str | None, shown: Hands
    ) -> Analysis: ...
    async def review(self, deals: Sequence[Deal], seat: int, names: Sequence[str]) -> DealReview:
        """Reviews that seat's decisions in the last of `deals`, which are the game so far."""

    async def review_unasked(
        self, deals: Sequence[Deal], seat: int, names: Sequence[str]
    ) -> DealReview:
        """Reviews as `review` does, but gives way to all other thought, and may be cancelled."""


class Preencode(Protocol):
    """Encodes, once, a part that many replies share. On a device it changes nothing."""

    def __call__(self, part: T, /) -> T: ...
