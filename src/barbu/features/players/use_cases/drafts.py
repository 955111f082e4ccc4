"""What one player has: their tables, their pads, and copies of their house rules.

A player's key only lists their games and gives their tokens back. It never stands in for a token.
"""

from __future__ import annotations

from contextlib import suppress

from barbu.features.players.protocol import OwnPen, OwnSeats
from barbu.features.players.use_cases.players import require_key
from barbu.features.rules.protocol import DraftChange, DraftCopy
from barbu.features.tables.model import commands
from barbu.features.tables.use_cases.seats import own_seats
from barbu.refusals import DamagedError, NotFoundError, NoTokenError, RequestError
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.protocol import Id, Natural
from barbu.service.sizes import json_bytes

MOST_DRAFTS = 100


async def find_own_seats(caller: Caller, table_id: str) -> OwnSeats:
    """With their tokens: none for a watcher, and several where the device is passed round."""
    live = await caller.app.tables.find(table_id)
    await live.refresh()
    return {"seats": own_seats(caller, live.room), "is_passed_round": live.room.is_passed_round}


async def forget_table(caller: Caller, table_id: str) -> None:
    """Takes a table off the list. The game stays, and any others at it play on with a bot."""
    try:
        with suppress(NotFoundError):
            live = await caller.app.tables.find(table_id)
            await live.refresh()
            await live.send(commands.Unlist(caller.player_hash))
    except DamagedError:
        await caller.app.store.unlist_table(table_id, caller.player_hash)


async def restore_table(caller: Caller, table_id: str, seat: Natural = 0) -> None:
    """Puts a table back on the list, if a seat is still the player's, and ends a bot's standing in.

    A player who has several seats there is listed by `seat`.
    """
    app, key = caller.app, require_key(caller)
    own = tokens.could_be_id(table_id) and await app.players.relist_table(table_id, key, seat)
    if not own:
        raise NotFoundError("home.seat_gone")
    if own.is_held and own.token_hash:
        with suppress(DamagedError):
            live = await app.tables.find(table_id)
            await live.refresh()
            if not live.table.is_over:
                await live.send(commands.ComeBack(own.token_hash))


async def find_own_pen(caller: Caller, pad_id: str) -> OwnPen:
    """Null for somebody who only follows the pad."""
    own = (await caller.app.pads.find(pad_id, caller.spend)).writer_on(caller.player_hash)
    if own and tokens.gives(caller.player_key, own.ticket, own.token_hash):
        return {"token": tokens.token_for(caller.player_key, own.ticket)}
    return {"token": None}


async def forget_pad(caller: Caller, pad_id: str) -> None:
    """Links that this device has given out go on working."""
    if caller.player_key and tokens.could_be_id(pad_id):
        await caller.app.store.unlist_pad(pad_id, caller.player_hash)


async def restore_pad(caller: Caller, pad_id: str) -> None:
    """Puts a pad back on the list, unless the player's pen has been taken back."""
    key = require_key(caller)
    if not tokens.could_be_id(pad_id) or not await caller.app.players.relist_pad(pad_id, key):
        raise NotFoundError("home.pen_gone")


async def list_drafts(caller: Caller) -> list[DraftCopy]:
    """For when a browser has erased its own house rules, or the port has changed."""
    return list(await caller.app.store.drafts_of(caller.player_hash))


async def keep_draft(caller: Caller, key: Id, body: DraftChange) -> None:
    """Of two versions, the later one stays."""
    if not caller.player_key:
        raise NoTokenError("contest.needs_cookie")
    copies = await caller.app.store.drafts_of(caller.player_hash)
    others = [copy for copy in copies if copy["key"] != key]
    is_new = body["draft"] and not any(copy["draft"] for copy in copies if copy["key"] == key)
    if is_new and sum(bool(copy["draft"]) for copy in others) >= MOST_DRAFTS:
        raise RequestError("house.too_many", most=MOST_DRAFTS)
    if len(others) == len(copies):
        caller.spend("new_games")
    before = sum(json_bytes(copy["draft"]) for copy in copies if copy["key"] == key)
    caller.spend("bytes", max(json_bytes(body["draft"]) - before, 0) if body["draft"] else 0)
    await caller.app.store.keep_draft(caller.player_hash, {**body, "key": key}, MOST_DRAFTS)
