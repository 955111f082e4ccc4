"""How a feature hears of what happens in one that knows nothing about it."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple, TypeVar

from barbu.service.fairness import client
from barbu.service.tokens import mark

F = TypeVar("F")

logger = logging.getLogger("barbu.app")


class Hook(list[F]):
    """The functions that other features want called at one place, in the caller's transaction
    if it has one. A listener that raises refuses what was being done."""

    def listen(self, listener: F) -> F:
        self.append(listener)
        return listener


class FinishedGame(NamedTuple):
    """A table or a pad that has ended. A pad is told of again whenever its result changes."""

    kind: Literal["table", "pad"]
    id: str


class GameEnds:
    """Tells its followers of each game's end, in order, in the process that has stored it.

    No player waits for them, and they may use the table themselves.
    """

    def __init__(self) -> None:
        self.followers: list[Callable[[FinishedGame], Awaitable[None]]] = []
        self._telling: asyncio.Task[None] | None = None

    def tell(self, game: FinishedGame) -> None:
        self._telling = asyncio.create_task(self._tell(game, self._telling))

    async def all_told(self) -> None:
        if self._telling:
            await self._telling

    async def _tell(self, game: FinishedGame, earlier: asyncio.Task[None] | None) -> None:
        client.set(None)  # later games wait for this one, so it waits for no client's turn
        if earlier:
            await earlier
        for follower in self.followers:
            try:
                await follower(game)
            except Exception:  # the other followers still hear
                logger.exception("Fault after the end of %s %s", game.kind, mark(game.id))
