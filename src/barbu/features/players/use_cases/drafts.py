"""The server's copies of a player's house rules, which some browsers erase after a week."""

from __future__ import annotations

from contextlib import suppress

from barbu.features.players.protocol import DraftChange, DraftCopy
from barbu.features.players.sql import drafts
from barbu.refusals import RequestError, StorageError
from barbu.service.app import Caller
from barbu.service.protocol import Id
from barbu.service.sizes import json_bytes
from barbu.service.sql.database import Database
from barbu.service.sql.people import write_as
from barbu.service.use_case import use_case


@use_case("GET /device/house-rules", cookie="needed", is_private=True)
async def list_drafts(caller: Caller) -> list[DraftCopy]:
    """Gives the player's house rules to a browser that has erased them, or uses another port."""
    copies = await caller.app[Database].read(drafts.of_player, caller.player)
    if copies:
        with suppress(StorageError):  # a full disk must not hide them
            await caller.app[Database].write(drafts.mark_seen, caller.player)
    return copies


@use_case("PUT /device/house-rules/{key}", cookie="needed", is_private=True)
async def keep_draft(caller: Caller, key: Id, body: DraftChange) -> None:
    """Stores a copy of some house rules, or their deletion, unless a later version is there."""
    actor = caller.as_player()
    copies = await caller.app[Database].read(drafts.of_player, caller.player)
    stored, new = {copy["key"]: copy["draft"] for copy in copies}, body["draft"]
    if new and not stored.get(key) and sum(map(bool, stored.values())) >= drafts.MOST_DRAFTS:
        raise RequestError("house.too_many", most=drafts.MOST_DRAFTS)
    if key not in stored:
        caller.spend("new_games")
    before = json_bytes(stored[key]) if key in stored else 0
    caller.spend("bytes", max(json_bytes(new) - before, 0) if new else 0)
    await write_as(caller.app, actor, drafts.keep, caller.player, {**body, "key": key})
