"""Lets other features follow the end of every game, at a table or on a pad."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple

from barbu.table.events import GameEnded

logger = logging.getLogger("barbu.app")


class FinishedGame(NamedTuple):
    kind: Literal["table", "pad"]
    id: str
    result: GameEnded


class GameEnds:
    """Followers hear once the end is stored, in the process that stored it.

    A finished pad that is corrected ends again, with its new result.
    """

    def __init__(self) -> None:
        self.followers: list[Callable[[FinishedGame], Awaitable[None]]] = []

    async def tell(self, game: FinishedGame) -> None:
        for follower in self.followers:
            try:
                await follower(game)
            except Exception:  # the move stands, whatever becomes of its followers
                logger.exception("after the end of %s %s", game.kind, game.id)
