"""What one browser has: its tables, its pads, and copies of its house rules.

A device's key only lists its games and gives their tokens back. It never stands in for a token.
"""

from __future__ import annotations

from contextlib import suppress

from barbu.app import tokens
from barbu.app.core import Caller
from barbu.app.stored import DevicePad, DeviceTable
from barbu.protocol.common import Id
from barbu.protocol.home import (
    DraftChange,
    DraftCopy,
    Listed,
    ListedPad,
    ListedTable,
    PadSummary,
    TableSummary,
)
from barbu.refusals import DamagedError, NotFoundError, NoTokenError, RequestError
from barbu.table import commands

MOST_DRAFTS = 100

_NO_PAD = PadSummary(rules_name={}, players=[], deals_done=0, deal_count=0, winners=[])
_NO_TABLE: TableSummary = {
    **_NO_PAD,
    "rules": "",
    "people": [],
    "occasion": None,
    "is_waiting": False,
    "is_passed_round": False,
    "totals": [],
}


async def list_tables(caller: Caller) -> list[ListedTable]:
    """The latest first."""
    rows = [
        row
        if row.summary
        else row._replace(summary=await caller.app.tables.rebuilt_summary(row.id))
        for row in await caller.app.store.tables_of(caller.device_hash)
    ]

    def listed(row: DeviceTable) -> ListedTable:
        return {**(row.summary or _NO_TABLE), **_listed(caller, row), "seat": row.seat}

    return await caller.app.thinker.compute(lambda: list(map(listed, rows)))


async def forget_table(caller: Caller, table_id: str) -> None:
    """Takes a table off the list. The game stays, and any others at it play on with a bot."""
    try:
        with suppress(NotFoundError):
            live = await caller.app.tables.find(table_id)
            await live.refresh()
            await live.send(commands.Unlist(caller.device_hash))
    except DamagedError:
        await caller.app.store.unlist_table(table_id, caller.device_hash)


async def list_pads(caller: Caller) -> list[ListedPad]:
    """The latest first."""
    rows = await caller.app.store.pads_of(caller.device_hash)

    def listed(row: DevicePad) -> ListedPad:
        return {**(row.summary or _NO_PAD), **_listed(caller, row)}

    return await caller.app.thinker.compute(lambda: list(map(listed, rows)))


async def forget_pad(caller: Caller, pad_id: str) -> None:
    """Links that this device has given out go on working."""
    if caller.device and tokens.could_be_id(pad_id):
        await caller.app.store.unlist_pad(pad_id, caller.device_hash)


async def list_drafts(caller: Caller) -> list[DraftCopy]:
    """For when a browser has erased its own house rules, or the port has changed."""
    return list(await caller.app.store.drafts_of(caller.device_hash))


async def keep_draft(caller: Caller, key: Id, body: DraftChange) -> None:
    """Of two versions, the later one stays."""
    if not caller.device:
        raise NoTokenError("contest.needs_cookie")
    copies = await caller.app.store.drafts_of(caller.device_hash)
    others = [copy for copy in copies if copy["key"] != key]
    if body["draft"] and sum(bool(copy["draft"]) for copy in others) >= MOST_DRAFTS:
        raise RequestError("house.too_many", most=MOST_DRAFTS)
    if len(others) == len(copies):
        caller.spend("new_games")
    await caller.app.store.keep_draft(caller.device_hash, {**body, "key": key}, MOST_DRAFTS)


def _listed(caller: Caller, row: DeviceTable | DevicePad) -> Listed:
    token = tokens.token_for(caller.device, row.ticket)
    listed = Listed(id=row.id, token=token, played_at=row.played_at)
    return listed if row.summary else {**listed, "is_damaged": True}
