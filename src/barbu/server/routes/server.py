"""The server itself, and the ways in: its address, tables' codes and QR codes."""

from __future__ import annotations

import asyncio
import re
from typing import Any

from fastapi import APIRouter
from pydantic import Field as Constraint

from barbu.server import tokens
from barbu.server.errors import NotFoundError, StorageError
from barbu.server.routes.common import Body, TheCaller
from barbu.server.storage import tables as stored

router = APIRouter(prefix="/api", tags=["server"])


class Link(Body):
    link: str = Constraint(max_length=300, pattern=r"^https?://[!-~]+$")


@router.get("/health")
async def health(caller: TheCaller) -> dict[str, str]:
    """503 while the database does not answer."""
    if fault := await caller.context.health.fault():
        raise StorageError.caused_by(fault)
    return {"status": "ok"}


@router.get("/server")
async def describe_server(caller: TheCaller) -> dict[str, Any]:
    """How other devices reach it, how long it keeps a game, and what this process holds."""
    context = caller.context
    return {
        "address": context.options.address,
        "keep_days": context.options.keep_days,
        "tables": len(context.lobby.tables),
        "sockets": context.meters.socket_count,
        "bots_waiting": context.lobby.bots.waiting,
    }


@router.get("/codes/{code}")
async def find_table(code: str, caller: TheCaller) -> dict[str, str]:
    """Spaces and dashes do not count."""
    digits, guesses = re.sub(r"[\s.\-–]", "", code), caller.context.meters.wrong_codes
    guesses.spend(caller.address)  # first, so that guesses made all at once count too
    is_possible = tokens.could_be_code(digits)
    found = await caller.context.database.read(stored.with_code, digits) if is_possible else None
    if found is None:
        raise NotFoundError("table.unknown_code")
    guesses.refund(caller.address)
    return {"id": found}


@router.post("/qr", include_in_schema=False)
async def draw_qr_code(body: Link, caller: TheCaller) -> list[str]:
    """Rows of 0 and 1. It is a POST because a link may hold a secret, which logs must not."""
    caller.spend_heavily()

    def draw() -> list[str]:
        import segno

        return ["".join(map(str, row)) for row in segno.make_qr(body.link, error="m").matrix]

    return await asyncio.to_thread(draw)
