"""Taking in games that were played elsewhere: finished on a device, or listed in an export."""

from __future__ import annotations

from barbu.features.pads.live.pad import new_pad
from barbu.features.pads.use_cases.copies import checked_copy
from barbu.features.players import protocol
from barbu.features.players.imports import Exported, add_copy, finished_table, read_game
from barbu.features.players.sql import games
from barbu.features.players.use_cases.games import forget_pad
from barbu.features.tables.sql.use_cases import forget_table
from barbu.refusals import RequestError
from barbu.rules.limits import PLAYER_COUNTS
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller
from barbu.service.charges import storing
from barbu.service.people import Pen, new_person
from barbu.service.protocol import Created
from barbu.service.sizes import json_bytes, record_bytes
from barbu.service.sql.database import Database
from barbu.service.sql.people import write_as
from barbu.service.use_case import use_case


@use_case("PUT /player/finished-tables/{origin}", is_private=True, takes_record=True)
async def add_finished_table(caller: Caller, origin: protocol.Origin, content: bytes) -> Created:
    """Keeps a game that was finished on a device, and only once, however often it is sent.

    The content is its `rules`, `room`, `log` and `played_at`, as JSON.
    """
    app, table_id = caller.app, tokens.id_for(caller.as_player().player, f"table {origin}")
    if known := await app[Database].read(games.copied_table, caller.player, origin):
        return {"id": known}
    caller.spend("requests", HEAVY)
    async with storing(caller, record_bytes(content), "history"):
        new = await app.off_loop(finished_table, caller, table_id, content)
        await app[Database].write(games.keep_table_copy, new, origin)
    return {"id": table_id}


@use_case("PUT /player/finished-pads/{origin}", is_private=True)
async def add_finished_pad(
    caller: Caller, origin: protocol.Origin, body: protocol.FinishedPad
) -> Created:
    """Keeps a pad that was finished on a device, which alone corrects it, by sending it again."""
    app, pad_id = caller.app, tokens.id_for(caller.as_player().player, f"pad {origin}")
    pen = Pen(new_person(), caller.player, can_write=False)
    async with storing(caller, json_bytes(body), "history"):
        sheet, at = await checked_copy(caller, body), min(body["played_at"], app.clock.now())
        pad = await app.off_loop(new_pad, pad_id, sheet, at, body["created_at"])
        if not pad.summary["winners"]:
            raise RequestError("player.not_finished")
        return {
            "id": await write_as(app, caller.as_player(), games.keep_pad_copy, pad, pen, origin)
        }


@use_case("POST /player/imports", is_private=True, takes_record=True)
async def import_game(caller: Caller, content: bytes) -> protocol.ImportedGame:
    """Takes one of the `games` of an export: it lists the player's own again, and copies others."""
    game = await read_game(caller, content)
    forget = forget_pad if "pad" in game.data.value else forget_table
    return (
        await _relist(caller, game, game.id)
        or await add_copy(caller, game, forget)
        or await _relist(caller, game, game.copy_id)
        or {"outcome": "known"}
    )


async def _relist(caller: Caller, game: Exported, game_id: str) -> protocol.ImportedGame | None:
    app, actor = caller.app, caller.as_player()
    seat = game.data.get("seat", 0).integer(0, PLAYER_COUNTS[-1])
    at_table = await write_as(app, actor, games.relist_table, game_id, actor.player, seat)
    pen = None if at_table else await write_as(app, actor, games.relist_pad, game_id, actor.player)
    if own := at_table or pen:
        return {"outcome": "known" if own.is_listed else "relisted"}
    return None
