"""The use cases that only a device has, since it keeps a player's games as rows of its own."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from barbu.device.imports import Imported, read_backup
from barbu.device.rows import Rows, under
from barbu.errors import BarbuError
from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.players import imports
from barbu.features.players.protocol import ImportedGame
from barbu.features.progress.use_cases import rate_next_game
from barbu.features.tables.live.open_tables import OpenTables
from barbu.locales import Language
from barbu.rules.text_files import CodePage
from barbu.service.app import App, Caller
from barbu.service.use_case import use_case

_MOST_SPARE_REVIEWS = 20  # games at a stretch, for the battery's sake


@use_case(runs="device")
async def erase_game(caller: Caller, game_id: str) -> Mapping[str, str]:
    """Erases a table or a pad, and gives its rows to the page, which may offer to undo this.

    Its reviews stay, since they are keyed by their deals.
    """
    rows, log = caller.app[Rows], f"log/{game_id}/"
    while True:
        game = {key: await rows.get(key) for key in (f"table/{game_id}", f"pad/{game_id}")}
        others = f"rules/{game_id}", f"quality/{caller.player_hash}/{game_id}"
        found = game | {key: await rows.get(key) for key in others}
        found |= {log + seq: event for seq, event in (await under(rows, log)).items()}
        if await rows.write(dict.fromkeys(found), game):
            await catch_up(caller.app)
            return {key: text for key, text in found.items() if text is not None}


@use_case(runs="device")
async def restore_game(caller: Caller, body: Mapping[str, str]) -> None:
    """Writes back what `erase_game` gave, unless an import has brought that game back."""
    game = dict.fromkeys(key for key in body if key.startswith(("table/", "pad/")))
    await caller.app[Rows].write(dict(body), game)


@use_case(runs="device")
async def import_file(
    caller: Caller, content: bytes, lang: Language = "en", code_page: int | None = None
) -> Imported:
    """Takes in the device's part of an exported file, and gives the rest back to the page."""
    imported = await read_backup(caller.app[Rows], content, CodePage(lang, code_page))
    await catch_up(caller.app)
    return imported


@use_case(runs="device")
async def import_game_here(caller: Caller, content: bytes) -> ImportedGame:
    """Keeps a copy of a server's exported game, where there is no server to take it."""
    game = await imports.read_game(caller, content, imports.ON_DEVICE)
    reply, outdated, _ = await imports.add_copy(caller, game)
    for each in outdated:
        await erase_game(caller, each)
    return reply


class _SpareReviews:
    def __init__(self, app: App) -> None:
        self.task: asyncio.Task[None] | None = None


@use_case(runs="device")
async def switch_spare_reviews(caller: Caller, is_on: bool) -> None:
    """Reviews finished games for as long as the page says that it has time to spare."""

    async def review() -> None:
        with suppress(BarbuError):  # the next stretch tries again
            for _ in range(_MOST_SPARE_REVIEWS):
                if not await rate_next_game(caller.app, caller.player_hash):
                    return

    reviews = caller.app[_SpareReviews]
    if reviews.task and not is_on:
        reviews.task.cancel()
        reviews.task = None
    elif is_on and (reviews.task is None or reviews.task.done()):
        reviews.task = asyncio.create_task(review())


async def catch_up(app: App) -> None:
    """Reloads the games in memory after their rows were changed, as by another tab."""
    for live in list(app[OpenTables].in_memory.values()):
        with suppress(BarbuError):  # its followers hear of it
            await live.refresh()
    with suppress(BarbuError):
        await app[OpenPads].refresh()
