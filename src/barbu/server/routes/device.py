"""The games of one browser.

They hang on a cookie rather than on local storage, which belongs to one port: a server that finds
its usual port busy would otherwise come up with nobody's games. The cookie only lists games and
gives their tokens back; the table routes never take it in place of a token.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request, Response

from barbu.server import tokens
from barbu.server.errors import NotFoundError
from barbu.server.routes.common import DEVICE_COOKIE, TheCaller
from barbu.server.routes.seats import left, seat_of_device
from barbu.server.storage import pads
from barbu.server.storage import tables as stored
from barbu.server.tables.company import Company

router = APIRouter(prefix="/api/device", include_in_schema=False)

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every visit renews it


@router.get("/tables")
async def list_tables(
    request: Request, response: Response, caller: TheCaller
) -> list[dict[str, Any]]:
    key = caller.device or tokens.new_secret()
    response.set_cookie(
        DEVICE_COOKIE,
        key,
        max_age=_COOKIE_SECONDS,
        path="/api",
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )
    listed = await caller.context.database.read(stored.of_device, tokens.fingerprint(key))
    return [
        {"people": [seat], "is_waiting": False}
        | summary
        | {"id": id_, "seat": seat, "played_at": at, "token": tokens.token_for(key, ticket)}
        for id_, seat, ticket, summary, at in listed
    ]


@router.delete("/tables/{table_id}", status_code=204)
async def forget_table(table_id: str, caller: TheCaller) -> None:
    """Takes a table off the list. The game stays, and any others at it play on with a bot."""

    def forget(company: Company) -> Company:
        seat = seat_of_device(company, caller.device)
        if seat is None:
            return company
        company = company.with_seat(seat, company.seats[seat]._replace(device_hash=None))
        return left(table, company, seat) if company.is_shared else company

    with suppress(NotFoundError):
        table = await caller.context.lobby.find(table_id)
        await table.refresh()
        await table.amend(forget)


@router.get("/pads")
async def list_pads(caller: TheCaller) -> list[dict[str, Any]]:
    device = caller.device
    listed = await caller.context.database.read(pads.of_device, tokens.fingerprint(device or ""))
    return [
        summary | {"id": pad_id, "played_at": at, "token": tokens.token_for(device, ticket)}
        for pad_id, ticket, summary, at in listed
    ]


@router.delete("/pads/{pad_id}", status_code=204)
async def forget_pad(pad_id: str, caller: TheCaller) -> None:
    device = caller.device
    if device and tokens.could_be_id(pad_id):
        await caller.context.database.write(pads.forget, pad_id, tokens.fingerprint(device))
