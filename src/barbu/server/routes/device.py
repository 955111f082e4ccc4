"""The games of one browser.

They hang on a cookie rather than on local storage, which belongs to one port: a server that finds
its usual port busy would otherwise come up with nobody's games. The cookie only lists games and
gives their tokens back; the table routes never take it in place of a token.
"""

from __future__ import annotations

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response

from barbu.server import tokens
from barbu.server.routes.common import DEVICE_COOKIE, DeviceKey, TheLobby

router = APIRouter(prefix="/api/device", include_in_schema=False)

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every visit renews it


@router.get("/tables")
async def list_tables(
    request: Request, response: Response, lobby: TheLobby, device: DeviceKey = None
) -> list[dict[str, Any]]:
    key = device or tokens.new_secret()
    response.set_cookie(
        DEVICE_COOKIE,
        key,
        max_age=_COOKIE_SECONDS,
        path="/api",
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )
    listed = await asyncio.to_thread(lobby.store.tables_of, tokens.fingerprint(key))
    return [
        summary
        | {"id": id_, "seat": seat, "played_at": at, "token": tokens.seat_token(key, id_, seat)}
        for id_, seat, summary, at in listed
    ]


@router.delete("/tables/{table_id}", status_code=204)
async def forget_table(table_id: str, lobby: TheLobby, device: DeviceKey = None) -> None:
    if device:
        await asyncio.to_thread(lobby.store.forget, tokens.fingerprint(device), table_id)
