"""The use cases that only a device has, since it keeps a player's games as rows of its own."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from barbu.device.codec import converter
from barbu.device.rows import Rows, under
from barbu.device.stores.progress import RESULTS
from barbu.engine.record import write_record
from barbu.errors import BarbuError
from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.players import imports
from barbu.features.players.protocol import ImportedGame
from barbu.features.progress.use_cases import rate_next_game
from barbu.features.tables.live.open_tables import OpenTables
from barbu.service.app import App, Caller
from barbu.service.use_case import use_case

_MOST_SPARE_REVIEWS = 20  # games at a stretch, for the battery's sake


@use_case(runs="device")
async def erase_game(caller: Caller, game_id: str) -> Mapping[str, str]:
    """Erases a table or a pad, and gives its rows to the page, which may offer to undo this.

    Its reviews stay, since they are keyed by their deals.
    """
    rows, prefixes = caller.app[Rows], (f"log/{game_id}/", f"{RESULTS}{game_id}/")
    while True:
        game = {key: await rows.get(key) for key in (f"table/{game_id}", f"pad/{game_id}")}
        others = f"rules/{game_id}", f"quality/{caller.player}/{game_id}"
        found = game | {key: await rows.get(key) for key in others}
        for prefix in prefixes:
            found |= {prefix + key: text for key, text in (await under(rows, prefix)).items()}
        if await rows.write(dict.fromkeys(found), game):
            await catch_up(caller.app)
            return {key: text for key, text in found.items() if text is not None}


@use_case(runs="device")
async def restore_game(caller: Caller, body: Mapping[str, str]) -> None:
    """Writes back what `erase_game` gave, unless an import has brought that game back."""
    game = dict.fromkeys(key for key in body if key.startswith(("table/", "pad/")))
    await caller.app[Rows].write(dict(body), game)


@use_case(runs="device")
async def import_game_here(caller: Caller, content: bytes) -> ImportedGame:
    """Keeps a copy of a server's exported game, where there is no server to take it."""
    game = await imports.read_game(caller, content, imports.ON_DEVICE)
    return await imports.add_copy(caller, game, erase_game) or {"outcome": "known"}


@use_case(runs="device")
async def copy_table(caller: Caller, table_id: str) -> Mapping[str, object]:
    """Gives a finished table as a server takes it in: its rules, its room and its log.

    The log goes a deal at a time, as in a record. Event by event, a long one is over the limits.
    """
    table = (await caller.app[OpenTables].look_at(table_id)).table
    record = write_record(table.rules, (), table.finished_deals())
    room = converter.unstructure(table.room)
    return {"rules": record["rules"], "room": room, "log": record["deals"]}


class _SpareReviews:
    def __init__(self, app: App) -> None:
        self.task: asyncio.Task[None] | None = None


@use_case(runs="device")
async def switch_spare_reviews(caller: Caller, is_on: bool) -> None:
    """Reviews finished games for as long as the page says that it has time to spare."""

    async def review() -> None:
        with suppress(BarbuError):  # the next stretch tries again
            for _ in range(_MOST_SPARE_REVIEWS):
                if not await rate_next_game(caller.app, caller.player):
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
