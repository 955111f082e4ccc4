"""Reviews a server's finished games unasked. Players take turns, a game each, in all processes."""

from __future__ import annotations

import time

from barbu.features.progress import sql
from barbu.features.progress.use_cases import rate_next_game
from barbu.service.app import App
from barbu.service.bus import FinishedGame
from barbu.service.people import PlayerId
from barbu.service.sql.database import Database

_CLAIM_SECONDS = 90  # renewed at each deal; a dead process's turn comes up again after it
_SECONDS_BETWEEN_GAMES = 10  # of one player


async def queue_players(database: Database, game: FinishedGame) -> None:
    if game.kind == "table":
        await database.write(sql.queue_table, game.id)


async def review_due(app: App, database: Database) -> None:
    while turn := await database.read(sql.next_turn, time.time()):
        if app.thinker.status() != "ready":
            return
        await _take_turn(app, database, *turn)


async def _take_turn(app: App, database: Database, player: PlayerId, due_at: float) -> None:
    async def claim(seconds: float = _CLAIM_SECONDS) -> bool:
        nonlocal due_at
        known, due_at = due_at, time.time() + seconds
        return await database.write(sql.put_off, player, known, due_at)

    if await claim():
        is_rated = await rate_next_game(app, player, claim)
        if await claim(_SECONDS_BETWEEN_GAMES) and not is_rated:
            await database.write(sql.leave_queue, player)
