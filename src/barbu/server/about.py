"""What only a server has: its health, its address, QR codes, and the cookie."""

from __future__ import annotations

import time

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from barbu.features.players.protocol import PlayerState
from barbu.features.players.use_cases import games as history
from barbu.features.players.use_cases import players
from barbu.features.rules.protocol import Health, Link, ServerFacts
from barbu.refusals import StorageError
from barbu.server.http.endpoints import add_route, reply
from barbu.server.http.refusals import DOCUMENTED
from barbu.server.services import COOKIE_SECONDS, DEVICE_COOKIE, caller_of, services_of
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller

router = APIRouter(prefix="/api", responses=DOCUMENTED)


@router.get("/health", tags=["server"])
async def health(request: Request) -> Health:
    """503 while the database does not answer."""
    if fault := await services_of(request).health.fault():
        raise StorageError.caused_by(fault)
    return {"status": "ok"}


@router.get("/server", tags=["server"])
async def describe_server(request: Request) -> ServerFacts:
    services = services_of(request)
    return {
        "address": services.options.address,
        "keep_days": services.options.keep_days,
        "tables": len(services.app.tables.in_memory),
        "sockets": services.meters.socket_count,
        "bots_waiting": services.thinker.bots_waiting,
        "sends_notices": bool(services.subscriptions.services),
    }


async def draw_qr_code(caller: Caller, body: Link) -> list[str]:
    """Rows of 0 and 1. It is a POST because a link may hold a secret, which logs must not."""
    caller.spend("requests", HEAVY)

    def draw() -> list[str]:
        import segno

        return ["".join(map(str, row)) for row in segno.make_qr(body["link"], error="m").matrix]

    return await caller.app.thinker.compute(draw)


add_route(router, "app", "POST /qr", draw_qr_code, reads_cookie=False)


@router.get("/player", tags=["app"], response_model=PlayerState)
async def read_player(request: Request) -> Response:
    """It also sets or renews the device's cookie. A device that has been cut off gets a new one."""
    caller = await caller_of(request)
    player = await players.read_player(caller)
    await players.confirm(caller)
    response = reply(player)
    if caller.cookie or not _may_hold_a_cookie_back(request):
        response.set_cookie(
            DEVICE_COOKIE,
            (caller.player_key and caller.cookie) or tokens.new_secret(),
            max_age=COOKIE_SECONDS,
            path="/api",
            secure=request.url.scheme == "https",
            httponly=True,
            samesite="strict",
        )
    return response


@router.get("/player/export", tags=["app"], response_model=dict[str, object])
async def export_player(request: Request) -> Response:
    """Everything, as one file. docs/develop/formats.md gives its format."""
    pieces = await history.export_player(await caller_of(request))
    disposition = time.strftime('attachment; filename="barbu-player-%Y-%m-%d.json"')
    return StreamingResponse(pieces, 200, {"Content-Disposition": disposition}, "application/json")


def _may_hold_a_cookie_back(request: Request) -> bool:
    """A browser that comes from another site sends no cookie, yet takes a new one in its place."""
    headers = request.headers
    return (
        headers.get("sec-fetch-site", "same-origin") != "same-origin"
        # Plain HTTP gets no Sec-Fetch headers. These mark a navigation, and the app sends neither.
        or "text/html" in headers.get("accept", "")
        or "upgrade-insecure-requests" in headers
    )
