"""Score pads, for games played with real cards."""

from __future__ import annotations

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from barbu.features.pads.live.open_pads import OpenPads, PadFeed
from barbu.features.pads.live.pad import Pad, finished_sheets, new_pad
from barbu.features.pads.live.views import pad_state
from barbu.features.pads.model.entries import FreeRow, read_entry
from barbu.features.pads.model.sheet import Sheet
from barbu.features.pads.model.spreadsheet import to_csv
from barbu.features.pads.model.statistics import Career, careers
from barbu.features.pads.protocol import NewPad, OwnPen, PadChanges, PadState, Pens, RowWrite
from barbu.features.pads.sizes import pad_bytes
from barbu.features.pads.store import PadStore, Writer
from barbu.features.rules.given import read_given_rules
from barbu.refusals import (
    BusyError,
    ConflictError,
    ForbiddenError,
)
from barbu.rules.page import RulesPage, rules_page
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller
from barbu.service.charges import storing
from barbu.service.protocol import CreatedWithToken, File, Id, Language, Token
from barbu.service.use_case import use_case

_MOST_WRITERS = 50
_MOST_COMPARED = 200
_ATTEMPTS = 20


@use_case("POST /pads", 201, cookie="needed", runs="device first")
async def open_pad(caller: Caller, body: NewPad) -> CreatedWithToken:
    app, rules = caller.app, await read_given_rules(caller, body["rules"])
    pad = await app.off_loop(
        lambda: new_pad(app.shuffler.new_id(), Sheet.new(rules, body["players"]), app.clock.now())
    )
    app.require_space_in_store()
    issued, token = tokens.issue(caller.player_key)
    size = await app.off_loop(pad_bytes, rules, len(pad.players))
    async with storing(caller, size):
        await app[PadStore].create_pad(pad, Writer(*issued, is_keeper=True))
    app.unfinished_games += 1
    return {"id": pad.id, "token": token}


@use_case("GET /pads/{pad_id}", runs="anywhere")
async def read_pad(caller: Caller, pad_id: str) -> PadState:
    """It needs no token."""
    return await _state(caller, await caller.app[OpenPads].find(pad_id, caller.spend))


@use_case("SOCKET /pads/{pad_id}/live", runs="anywhere")
@asynccontextmanager
async def follow_pad(caller: Caller, pad_id: str) -> AsyncIterator[PadFeed]:
    with caller.app[OpenPads].following(
        await caller.app[OpenPads].find(pad_id, caller.spend)
    ) as feed:
        await caller.app[OpenPads].refresh(pad_id)  # for what was written while it loaded
        yield feed


@use_case("PUT /pads/{pad_id}/deals/{n}", runs="anywhere")
async def write_row(caller: Caller, pad_id: str, n: int, body: RowWrite) -> PadState:
    """`n` is the row's place from 0, free rows included. Replacing a row needs `rev`."""
    written = {key: value for key, value in body.items() if key not in ("rev", "edit")}

    def write(pad: Pad) -> Pad:
        entry = read_entry(pad.sheet.setup, written)
        if isinstance(entry, FreeRow) and not entry.id:
            entry = entry._replace(id=tokens.new_id())
        if body.get("rev") is None and pad.sheet.is_taken(n):
            if pad.sheet.holds(n, entry):
                return pad
            raise ConflictError("pad.row_needs_rev", row=n, rev=pad.stored.rev)
        return pad.with_sheet(pad.sheet.with_entry(n, entry))

    pad = await caller.app[OpenPads].change(
        pad_id, caller.token, caller.spend, write, body.get("rev"), body.get("edit")
    )
    return await _state(caller, pad)


@use_case("DELETE /pads/{pad_id}/deals/{n}", runs="anywhere")
async def undo_row(
    caller: Caller, pad_id: str, n: int, rev: int | None = None, edit: Id | None = None
) -> PadState:
    """It needs `rev`. A deal that others follow leaves a gap, to be filled in again."""

    def undo(pad: Pad) -> Pad:
        if rev is None and pad.sheet.is_taken(n):
            raise ConflictError("pad.row_needs_rev", row=n, rev=pad.stored.rev)
        return pad.with_sheet(pad.sheet.without(n))

    return await _state(
        caller,
        await caller.app[OpenPads].change(pad_id, caller.token, caller.spend, undo, rev, edit),
    )


@use_case("PATCH /pads/{pad_id}", runs="anywhere")
async def change_pad(caller: Caller, pad_id: str, body: PadChanges) -> PadState:
    """Ends the game as it stands or takes it up again, or puts right how the pad was set up."""

    def change(before: Pad) -> Pad:
        pad = before
        if body.keys() & {"players", "moved_at", "first_declarer"}:
            pad = pad.with_players(
                body.get("players"), body.get("moved_at"), body.get("first_declarer")
            )
        if "points" in body:
            pad = pad.with_points(body["points"])
        if body.get("rev") is None and pad is not before:
            raise ConflictError("pad.fix_needs_rev", rev=before.stored.rev)
        if "is_ended" in body:
            pad = pad.with_sheet(replace(pad.sheet, is_ended=body["is_ended"]))
        return pad

    return await _state(
        caller,
        await caller.app[OpenPads].change(
            pad_id, caller.token, caller.spend, change, body.get("rev")
        ),
    )


@use_case("GET /pads/{pad_id}/pens", runs="anywhere", is_private=True)
async def count_pens(caller: Caller, pad_id: str) -> Pens:
    pad = await caller.app[OpenPads].find(pad_id, caller.spend)
    pad.require_writer(caller.token)
    return {"others": len(pad.writers) - 1, "is_keeper": pad.is_kept_on(caller.player_key)}


@use_case("POST /pads/{pad_id}/pens", cookie="needed", runs="anywhere", is_private=True)
async def take_pen(caller: Caller, pad_id: str) -> Token:
    """Swaps the token that a link brought for this device's own, which also lists the pad."""
    return await give_pen(caller, pad_id, lambda pad: pad.require_writer(caller.token))


async def give_pen(caller: Caller, pad_id: str, require_right: Callable[[Pad], None]) -> Token:
    for _ in range(_ATTEMPTS):
        pad = await caller.app[OpenPads].find(pad_id, caller.spend)
        require_right(pad)
        if own := pad.writer_on(caller.player_hash):
            return {"token": tokens.token_for(caller.player_key, own.ticket)}
        if len(pad.writers) >= _MOST_WRITERS:
            raise ConflictError("pad.too_many_pens", most=_MOST_WRITERS)
        issued, token = tokens.issue(caller.player_key)
        if await caller.app[PadStore].add_writer(pad.stored, Writer(*issued, is_keeper=False)):
            return {"token": token}
    raise BusyError("pad.busy")


@use_case("DELETE /pads/{pad_id}/pens", runs="anywhere", is_private=True)
async def take_pens_back(caller: Caller, pad_id: str) -> Token:
    """The keeper gets a new token too, since the links that were given out hold the old one."""
    issued, token = tokens.issue(caller.player_key)

    def take_back(pad: Pad) -> Pad:
        if not pad.is_kept_on(caller.player_key):
            raise ForbiddenError("pad.keeper_only")
        return pad.with_only_writer(Writer(*issued, is_keeper=True))

    await caller.app[OpenPads].change(pad_id, caller.token, caller.spend, take_back)
    return {"token": token}


@use_case("GET /pads/{pad_id}/rules", runs="anywhere")
async def read_pad_rules(caller: Caller, pad_id: str, lang: Language = "en") -> RulesPage:
    setup = (await caller.app[OpenPads].find(pad_id, caller.spend)).sheet.setup
    return await caller.app.off_loop(rules_page, setup.rules, lang, setup.player_count)


@use_case("GET /pads/{pad_id}/csv", file="text/csv", runs="anywhere")
async def export_pad(caller: Caller, pad_id: str, lang: Language = "en") -> File:
    """As a spreadsheet."""
    pad = await caller.app[OpenPads].find(pad_id, caller.spend)
    name = time.strftime("barbu-%Y-%m-%d.csv", time.localtime(pad.stored.created_at))
    return File(await caller.app.off_loop(to_csv, pad.sheet, lang), "text/csv", name)


@use_case("GET /pads/{pad_id}/statistics", runs="anywhere", is_private=True)
async def read_statistics(caller: Caller, pad_id: str) -> list[Career]:
    """Over this pad and the other finished ones of this device."""
    caller.spend("requests", HEAVY)
    sheet = (await caller.app[OpenPads].find(pad_id, caller.spend)).sheet
    own = await caller.app[PadStore].finished_pads(caller.player_hash, _MOST_COMPARED)

    def count() -> list[Career]:
        others = finished_sheets([other for other in own if other.id != pad_id])
        return careers(sheet, [*others, sheet] if sheet.is_over else others)

    return await caller.app.off_loop(count)


async def _state(caller: Caller, pad: Pad) -> PadState:
    return await caller.app.off_loop(pad_state, pad)


@use_case("GET /player/pads/{pad_id}", runs="anywhere", is_private=True)
async def find_own_pen(caller: Caller, pad_id: str) -> OwnPen:
    """Null for somebody who only follows the pad."""
    own = (await caller.app[OpenPads].find(pad_id, caller.spend)).writer_on(caller.player_hash)
    if own and tokens.gives(caller.player_key, own.ticket, own.token_hash):
        return {"token": tokens.token_for(caller.player_key, own.ticket)}
    return {"token": None}


@use_case("DELETE /device/pads/{pad_id}", is_private=True)
async def forget_pad(caller: Caller, pad_id: str) -> None:
    """Links that this device has given out go on working."""
    if caller.player_key and tokens.could_be_id(pad_id):
        await caller.app[PadStore].unlist_pad(pad_id, caller.player_hash)
