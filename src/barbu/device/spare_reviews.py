"""Reviews the device's finished games, for as long as the page says that it has time to spare."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from barbu.errors import BarbuError
from barbu.features.progress.use_cases import rate_next_game
from barbu.service.app import Caller

_MOST_GAMES = 20  # at a stretch, for the battery's sake


class SpareReviews:
    def __init__(self) -> None:
        self._work: asyncio.Task[None] | None = None

    async def switch(self, caller: Caller, is_on: bool) -> None:
        """Switching off ends it with the decision in hand."""
        if self._work and not is_on:
            self._work.cancel()
            self._work = None
        elif is_on and (self._work is None or self._work.done()):
            self._work = asyncio.create_task(_review(caller))


async def _review(caller: Caller) -> None:
    with suppress(BarbuError):  # the next stretch tries again
        for _ in range(_MOST_GAMES):
            if not await rate_next_game(caller.app, caller.player_hash):
                return
