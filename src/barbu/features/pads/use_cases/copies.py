"""A pad away from where it is kept: sent from a device to a server, or worked out on a device."""

from __future__ import annotations

from dataclasses import replace

from barbu.features.pads.live.open_pads import find_pad
from barbu.features.pads.live.pad import Pad, new_pad, summary_of
from barbu.features.pads.live.views import pad_state
from barbu.features.pads.model.copies import with_copied_rows, with_edits
from barbu.features.pads.model.seatings import read_seatings, seatings_to_data
from barbu.features.pads.model.sheet import Sheet
from barbu.features.pads.protocol import CheckedCopy, PadCopy, PadPreview, WaitingEdits
from barbu.features.rules.given import read_given_rules
from barbu.rules.setup import set_up
from barbu.service.app import HEAVY, Caller
from barbu.service.protocol import refusal_of
from barbu.service.rights import Place
from barbu.service.use_case import use_case


@use_case("GET /pads/{pad_id}/copy", runs="anywhere")
async def copy_pad(caller: Caller, pad_id: str) -> PadCopy:
    """Gives all that was entered, with the rules as data. It needs no token."""
    pad = await find_pad(caller, pad_id)
    copy: PadCopy = {
        "rules": pad.stored.rules,
        "players": list(pad.sheet.players),
        "rows": await caller.app.off_loop(pad.sheet.rows_to_data),
        "is_ended": pad.sheet.is_ended,
        "created_at": pad.stored.created_at,
    }
    if pad.sheet.seatings:
        copy["seatings"] = seatings_to_data(pad.sheet.seatings)
    return copy


@use_case("POST /pad-copies/check")
async def check_pad_copy(caller: Caller, body: PadCopy) -> CheckedCopy:
    """Checks a copy and adds it up, without storing it."""
    sheet = await checked_copy(caller, body)
    return await caller.app.off_loop(lambda: {**summary_of(sheet), "totals": sheet.totals})


@use_case(runs="device")
async def preview_pad(caller: Caller, body: WaitingEdits) -> PadPreview:
    """Says what a server's pad will be once the edits that wait for a network have reached it."""
    rules, state = await read_given_rules(caller, body["rules"], is_stored=True), body["pad"]
    rows = [None if row["kind"] == "gap" else row for row in state["deals"]]
    setup, players = set_up(rules, len(state["players"])), tuple(state["players"])
    blank = Sheet(setup, players, seatings=read_seatings(setup, state["seatings"]))
    edits = {edit["row"]: edit["entry"] for edit in body["edits"]}
    sheet, refusals = with_edits(blank.with_stored_rows(rows, state["is_ended"]), edits)
    stored = new_pad(state["id"], sheet, state["created_at"])._replace(
        rev=state["rev"], fixes=state["fixes"], player_ids=state["player_ids"]
    )
    return {
        "pad": pad_state(Pad(stored, sheet, Place())),
        "refusals": [(row, refusal_of(error)) for row, error in refusals.items()],
    }


async def checked_copy(caller: Caller, copy: PadCopy) -> Sheet:
    """Charges for a copy, and then checks each of its rows as when it was written."""
    caller.spend("requests", HEAVY + len(copy["rows"]) / 10)
    rules = await read_given_rules(caller, copy["rules"], is_stored=True)

    def check() -> Sheet:
        blank = Sheet.new(rules, copy["players"], copy["players"])
        blank = replace(blank, seatings=read_seatings(blank.setup, copy.get("seatings", [])))
        return replace(with_copied_rows(blank, copy["rows"]), is_ended=copy["is_ended"])

    return await caller.app.off_loop(check)
