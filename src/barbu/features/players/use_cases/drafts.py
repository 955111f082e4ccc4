"""The server's copies of a player's house rules, which some browsers erase after a week."""

from __future__ import annotations

from contextlib import suppress

from barbu.features.players.protocol import DraftChange, DraftCopy
from barbu.features.players.sql import drafts as drafts
from barbu.refusals import NoTokenError, RequestError, StorageError
from barbu.service.app import Caller
from barbu.service.protocol import Id
from barbu.service.sizes import json_bytes
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

MOST_DRAFTS = 100


@use_case("GET /device/house-rules", cookie="needed", is_private=True)
async def list_drafts(caller: Caller) -> list[DraftCopy]:
    """For when a browser has erased its own house rules, or the port has changed."""
    copies = await caller.app[Database].read(drafts.of_device, caller.player_hash)
    if copies:
        with suppress(StorageError):  # a full disk must not hide them
            await caller.app[Database].write(drafts.mark_seen, caller.player_hash)
    return copies


@use_case("PUT /device/house-rules/{key}", cookie="needed", is_private=True)
async def keep_draft(caller: Caller, key: Id, body: DraftChange) -> None:
    """Of two versions, the later one stays."""
    if not caller.player_key:
        raise NoTokenError("contest.needs_cookie")
    copies = await list_drafts(caller)
    others = [copy for copy in copies if copy["key"] != key]
    is_new = body["draft"] and not any(copy["draft"] for copy in copies if copy["key"] == key)
    if is_new and sum(bool(copy["draft"]) for copy in others) >= MOST_DRAFTS:
        raise RequestError("house.too_many", most=MOST_DRAFTS)
    if len(others) == len(copies):
        caller.spend("new_games")
    before = sum(json_bytes(copy["draft"]) for copy in copies if copy["key"] == key)
    caller.spend("bytes", max(json_bytes(body["draft"]) - before, 0) if body["draft"] else 0)
    await caller.app[Database].write(
        drafts.keep, caller.player_hash, {**body, "key": key}, MOST_DRAFTS
    )
