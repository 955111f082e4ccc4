"""A player's list of games: reading it, putting a game back on it, and limiting its size."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated

from annotated_types import Interval

from barbu.features.pads.sql.pads import unlist_pad
from barbu.features.players import protocol
from barbu.features.players.sql import games
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.seating import come_back
from barbu.features.tables.sql.use_cases import rebuilt_summary
from barbu.refusals import DamagedError, NotFoundError, StorageError, TooOftenError
from barbu.service.app import Caller
from barbu.service.charges import STORING
from barbu.service.people import Grants
from barbu.service.protocol import Natural
from barbu.service.sql.database import Database
from barbu.service.sql.people import write_as
from barbu.service.use_case import use_case


@use_case("GET /player/games", is_private=True)
async def list_games(
    caller: Caller,
    finished: bool,
    skip: Annotated[int, Interval(ge=0, lt=2**31)] = 0,
    most: Annotated[int, Interval(ge=1, le=100)] = 10,
) -> protocol.GamesPage:
    """Lists the player's tables and pads. Those that wait for them come first, then the latest."""
    if not caller.device:
        return {"games": [], "has_more": False}
    app, actor = caller.app, caller.as_player()
    found = await app[Database].read(games.listed, actor, finished, skip, most + 1)
    with suppress(StorageError):  # a full disk must not hide the list
        await app[Grants].keep(actor)
    for place, game in enumerate(found[:most]):
        if "seat" in game and game["is_damaged"]:
            summary = await rebuilt_summary(app, game["id"])
            found[place] = {**game, **summary, "is_damaged": False} if summary else game
    return {"games": found[:most], "has_more": len(found) > most}


@use_case("PUT /player/tables/{table_id}", is_private=True)
async def restore_table(caller: Caller, table_id: str, seat: Natural = 0) -> None:
    """Puts a table back on the list, if a seat is still the player's, and ends a bot's standing in.

    A player who has several seats there is listed by `seat`.
    """
    app, actor = caller.app, caller.as_player()
    own = await write_as(app, actor, games.relist_table, table_id, actor.player, seat)
    if not own:
        raise NotFoundError("home.seat_gone")
    with suppress(DamagedError):
        live = await app[OpenTables].find_fresh(table_id)
        is_held = any(each.is_held and each.person == own.person for each in live.room.seats)
        if is_held and not live.table.is_over:
            await live.send(come_back(own.person), actor=actor)


@use_case("DELETE /device/pads/{pad_id}", is_private=True)
async def forget_pad(caller: Caller, pad_id: str) -> None:
    """Takes a pad off the player's list. The links that they have given out go on working."""
    if caller.player:
        await write_as(caller.app, caller.as_player(), unlist_pad, pad_id, caller.player)


@use_case("PUT /player/pads/{pad_id}", is_private=True)
async def restore_pad(caller: Caller, pad_id: str) -> None:
    """Puts a pad back on the list, unless the player's pen has been taken back."""
    if not await write_as(caller.app, caller.as_player(), games.relist_pad, pad_id, caller.player):
        raise NotFoundError("home.pen_gone")


@STORING.listen
async def _require_allowance(caller: Caller, size: int) -> None:
    if most := caller.most_megabytes:
        read = caller.app[Database].read
        stored = await read(games.bytes_of, caller.player) if caller.cookie else 0
        if stored + size > most * 10**6:
            raise TooOftenError("limit.player_bytes", most=most)
