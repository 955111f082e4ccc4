"""Opening a pad, writing on it, and reading it."""

from __future__ import annotations

import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from barbu.features.pads.live.open_pads import OpenPads, PadFeed, find_pad, write_on_pad
from barbu.features.pads.live.pad import Pad, finished_sheets, new_pad
from barbu.features.pads.live.views import pad_state
from barbu.features.pads.model.entries import FreeRow, read_entry
from barbu.features.pads.model.sheet import Sheet
from barbu.features.pads.model.spreadsheet import to_csv
from barbu.features.pads.model.statistics import Career, careers
from barbu.features.pads.protocol import NewPad, OwnPen, PadChanges, PadState, RowWrite
from barbu.features.pads.sizes import pad_bytes
from barbu.features.pads.store import PadStore
from barbu.features.rules.given import read_given_rules
from barbu.refusals import ConflictError
from barbu.rules.page import RulesPage, rules_page
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller
from barbu.service.charges import storing
from barbu.service.fairness import Budget
from barbu.service.people import Pen, new_person
from barbu.service.protocol import CreatedWithToken, File, Id, Language
from barbu.service.use_case import use_case

_MOST_COMPARED = 200


@use_case("POST /pads", 201, cookie="needed", runs="device first")
async def open_pad(caller: Caller, body: NewPad) -> CreatedWithToken:
    rules, pad_id = await read_given_rules(caller, body["rules"]), caller.app.shuffler.new_id()
    sheet = await caller.app.off_loop(Sheet.new, rules, body["players"])
    return {"id": pad_id, "token": await add_pad(caller, pad_id, sheet, caller.app.clock.now())}


async def add_pad(
    caller: Caller,
    pad_id: str,
    sheet: Sheet,
    changed_at: float,
    created_at: float = math.inf,
    budget: Budget = "new_games",
) -> str:
    """Charges for a new pad and stores it. Gives the token of its keeper, who is the caller."""
    app, actor = caller.app, caller.as_anybody()
    pen = Pen(new_person(), actor.player, is_keeper=True)
    token = actor.token_for(pen.person)
    app.require_space_in_store()
    size = await app.off_loop(pad_bytes, sheet.setup.rules, len(sheet.players))
    async with storing(caller, size, budget):
        pad = await app.off_loop(new_pad, pad_id, sheet, changed_at, created_at)
        await app[PadStore].create_pad(pad, pen, actor)
    app.unfinished_games += not pad.summary["winners"]
    return token


@use_case("GET /pads/{pad_id}", runs="anywhere")
async def read_pad(caller: Caller, pad_id: str) -> PadState:
    """Gives the pad's state. It needs no token."""
    return await caller.app.off_loop(pad_state, await find_pad(caller, pad_id))


@use_case("SOCKET /pads/{pad_id}/live", runs="anywhere")
@asynccontextmanager
async def follow_pad(caller: Caller, pad_id: str) -> AsyncIterator[PadFeed]:
    with caller.app[OpenPads].following(await find_pad(caller, pad_id)) as feed:
        await caller.app[OpenPads].refresh(pad_id)  # for what was written while it loaded
        yield feed


@use_case("PUT /pads/{pad_id}/deals/{n}", runs="anywhere")
async def write_row(caller: Caller, pad_id: str, n: int, body: RowWrite) -> PadState:
    """Writes the row at place `n`, from 0 and with free rows counted. Replacing needs `rev`."""
    written = {key: value for key, value in body.items() if key not in ("rev", "edit")}

    def write(pad: Pad) -> Pad:
        entry = read_entry(pad.sheet.setup, written)
        if isinstance(entry, FreeRow) and not entry.id:
            entry = entry._replace(id=tokens.new_id())
        if body.get("rev") is None and pad.sheet.is_taken(n):
            if pad.sheet.already_says(n, entry):
                return pad
            raise ConflictError("pad.row_needs_rev", row=n, rev=pad.stored.rev)
        return pad._replace(sheet=pad.sheet.with_entry(n, entry))

    return await write_on_pad(caller, pad_id, write, body.get("rev"), body.get("edit"))


@use_case("DELETE /pads/{pad_id}/deals/{n}", runs="anywhere")
async def undo_row(
    caller: Caller, pad_id: str, n: int, rev: int | None = None, edit: Id | None = None
) -> PadState:
    """Removes a row, which needs `rev`. A deal that others follow leaves a gap to fill in."""

    def undo(pad: Pad) -> Pad:
        if rev is None and pad.sheet.is_taken(n):
            raise ConflictError("pad.row_needs_rev", row=n, rev=pad.stored.rev)
        return pad._replace(sheet=pad.sheet.without(n))

    return await write_on_pad(caller, pad_id, undo, rev, edit)


@use_case("PATCH /pads/{pad_id}", runs="anywhere")
async def change_pad(caller: Caller, pad_id: str, body: PadChanges) -> PadState:
    """Ends the game as it stands or takes it up again, or puts right how the pad was set up."""

    def has_been_written_on(pad: Pad) -> bool:
        return bool(pad.stored.rev or pad.sheet.rows)

    def change(before: Pad) -> Pad:
        pad = before
        if body.keys() & {"players", "moved_at", "first_declarer"}:
            pad = pad.with_players(
                body.get("players"), body.get("moved_at"), body.get("first_declarer")
            )
        if "points" in body:
            pad = pad.with_points(body["points"])
        if body.get("rev") is None and pad is not before and has_been_written_on(before):
            raise ConflictError("pad.fix_needs_rev", rev=before.stored.rev)
        if "is_ended" in body:
            pad = pad._replace(sheet=replace(pad.sheet, is_ended=body["is_ended"]))
        return pad

    return await write_on_pad(caller, pad_id, change, body.get("rev"))


@use_case("GET /pads/{pad_id}/rules", runs="anywhere")
async def read_pad_rules(caller: Caller, pad_id: str, lang: Language = "en") -> RulesPage:
    setup = (await find_pad(caller, pad_id)).sheet.setup
    return await caller.app.off_loop(rules_page, setup.rules, lang, setup.player_count)


@use_case("GET /pads/{pad_id}/csv", file="text/csv", runs="anywhere")
async def export_pad(caller: Caller, pad_id: str, lang: Language = "en") -> File:
    """Gives the pad as a spreadsheet."""
    pad = await find_pad(caller, pad_id)
    name = time.strftime("barbu-%Y-%m-%d.csv", time.localtime(pad.stored.created_at))
    return File(await caller.app.off_loop(to_csv, pad.sheet, lang), "text/csv", name)


@use_case("GET /pads/{pad_id}/statistics", runs="anywhere", is_private=True)
async def read_statistics(caller: Caller, pad_id: str) -> list[Career]:
    """Says how this pad's players have done, here and on the caller's other finished pads."""
    caller.spend("requests", HEAVY)
    sheet = (await find_pad(caller, pad_id)).sheet
    own = await caller.app[PadStore].finished_pads(caller.player, _MOST_COMPARED)

    def count() -> list[Career]:
        others = finished_sheets([other for other in own if other.id != pad_id])
        return careers(sheet, [*others, sheet] if sheet.is_over else others)

    return await caller.app.off_loop(count)


@use_case("GET /player/pads/{pad_id}", runs="anywhere", is_private=True)
async def find_own_pen(caller: Caller, pad_id: str) -> OwnPen:
    """Gives the caller's token for the pad, or null if they only follow it."""
    pen = (await find_pad(caller, pad_id)).pen_of(caller.player)
    return {"token": await caller.own_token(pen.person) if pen and pen.is_listed else None}
