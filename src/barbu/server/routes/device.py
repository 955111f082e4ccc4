"""The games of one browser.

They hang on a cookie rather than on local storage, which belongs to one port: a server that finds
its usual port busy would otherwise come up with nobody's games. The cookie only lists games and
gives their tokens back; the table routes never take it in place of a token.
"""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request

from barbu.server import tokens
from barbu.server.errors import DamagedError, NotFoundError
from barbu.server.replies import Reply, worked_out
from barbu.server.routes.common import DEVICE_COOKIE, TheCaller
from barbu.server.routes.seats import left, seat_of_device
from barbu.server.storage import pads
from barbu.server.storage import tables as stored
from barbu.server.tables import summaries
from barbu.server.tables.company import Company

router = APIRouter(prefix="/api/device", include_in_schema=False)

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every visit renews it
_DAMAGED: dict[str, Any] = {
    "is_damaged": True,
    "rules_name": {},
    **{name: [] for name in ("players", "people", "totals", "winners")},
    "deals_done": 0,
    "deal_count": 0,
}


@router.get("/tables")
async def list_tables(request: Request, caller: TheCaller) -> Reply:
    key, database = caller.device or tokens.new_secret(), caller.context.database
    listed = await database.read(stored.of_device, tokens.fingerprint(key))
    unsound = await asyncio.to_thread(
        lambda: [row.id for row in listed if not summaries.is_sound(row.id, row.summary, row.seat)]
    )
    mended = {id_: await summaries.rebuilt(database, id_) or _DAMAGED for id_ in unsound}
    reply = await worked_out(
        lambda: [
            {"people": [seat], "is_waiting": False}
            | mended.get(id_, summary)
            | {"id": id_, "seat": seat, "played_at": at, "token": tokens.token_for(key, ticket)}
            for id_, seat, ticket, summary, at in listed
        ]
    )
    if caller.device or not _may_hold_a_cookie_back(request):
        reply.set_cookie(
            DEVICE_COOKIE,
            key,
            max_age=_COOKIE_SECONDS,
            path="/api",
            secure=request.url.scheme == "https",
            httponly=True,
            samesite="strict",
        )
    return reply


def _may_hold_a_cookie_back(request: Request) -> bool:
    """A browser that comes from another site sends no cookie, yet takes a new one in its place."""
    headers = request.headers
    return (
        headers.get("sec-fetch-site", "same-origin") != "same-origin"
        # Plain HTTP gets no Sec-Fetch headers. These mark a navigation, and the app sends neither.
        or "text/html" in headers.get("accept", "")
        or "upgrade-insecure-requests" in headers
    )


@router.delete("/tables/{table_id}", status_code=204)
async def forget_table(table_id: str, caller: TheCaller) -> None:
    """Takes a table off the list. The game stays, and any others at it play on with a bot."""

    def forget(company: Company) -> Company:
        seat = seat_of_device(company, caller.device)
        if seat is None:
            return company
        company = company.with_seat(seat, company.seats[seat]._replace(device_hash=None))
        return left(table, company, seat) if company.is_shared else company

    try:
        with suppress(NotFoundError):
            table = await caller.context.lobby.find(table_id)
            await table.refresh()
            await table.amend(forget)
    except DamagedError:
        device_hash = tokens.fingerprint(caller.device or "")
        await caller.context.database.write(stored.unlist, table_id, device_hash)


@router.get("/pads")
async def list_pads(caller: TheCaller) -> Reply:
    device = caller.device
    listed = await caller.context.database.read(pads.of_device, tokens.fingerprint(device or ""))
    return await worked_out(
        lambda: [
            summary | {"id": pad_id, "played_at": at, "token": tokens.token_for(device, ticket)}
            for pad_id, ticket, summary, at in listed
        ]
    )


@router.delete("/pads/{pad_id}", status_code=204)
async def forget_pad(pad_id: str, caller: TheCaller) -> None:
    device = caller.device
    if device and tokens.could_be_id(pad_id):
        await caller.context.database.write(pads.forget, pad_id, tokens.fingerprint(device))
