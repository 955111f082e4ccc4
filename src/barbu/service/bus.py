"""Lets other features follow the end of every game, at a table or on a pad."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple

from barbu.features.tables.model.events import GameEnded
from barbu.service.fairness import client

logger = logging.getLogger("barbu.app")


class FinishedGame(NamedTuple):
    """A finished pad that is corrected ends again; one that is taken up again has no `result`."""

    kind: Literal["table", "pad"]
    id: str
    result: GameEnded | None


class GameEnds:
    """Followers hear in order, once the end is stored, in the process that stored it.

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
                logger.exception("after the end of %s %s", game.kind, game.id)
