"""The use cases that are about the server itself: its health, its address, and QR codes."""

from __future__ import annotations

from typing import Annotated, Literal

from annotated_types import Len
from typing_extensions import TypedDict

from barbu.features.notices.sender import Sender
from barbu.features.tables.live.open_tables import OpenTables
from barbu.refusals import ForbiddenError, StorageError
from barbu.server.home_network import HomeNetwork
from barbu.server.services import Services
from barbu.service.app import HEAVY, Caller
from barbu.service.fairness import client
from barbu.service.protocol import Matching, request
from barbu.service.use_case import use_case


class Health(TypedDict):
    status: Literal["ok"]


class ServerFacts(TypedDict):
    """How other devices reach it, how long it keeps a game, and what this process holds."""

    address: str | None
    entry: str | None  # on a closed server, the key that an invitation carries
    may_open_wifi: bool
    keep_days: float
    tables: int
    sockets: int
    bots_waiting: int
    sends_notices: bool


@request
class Link(TypedDict):
    link: Annotated[str, Len(1, 300), Matching(r"https?://[!-~]+")]


@use_case("GET /health", cookie="ignored", is_open=True)
async def health(caller: Caller) -> Health:
    """Answers 503 while the database does not answer."""
    if fault := await caller.app[Services].health.fault():
        raise StorageError.caused_by(fault)
    return {"status": "ok"}


@use_case("GET /server", cookie="ignored")
async def describe_server(caller: Caller) -> ServerFacts:
    services = caller.app[Services]
    home = services.options.home_network if _is_own_computer() else HomeNetwork()
    return {
        "entry": services.door.key,
        "address": services.options.address or home.address(),
        "may_open_wifi": home.may_open,
        "keep_days": services.options.keep_days,
        "tables": len(caller.app[OpenTables].in_memory),
        "sockets": services.meters.socket_count,
        "bots_waiting": services.thinker.bots_waiting,
        "sends_notices": bool(caller.app[Sender].services),
    }


@use_case("POST /wifi", cookie="ignored", is_private=True)
async def open_wifi(caller: Caller) -> None:
    """Lets in the devices on the network of the server's computer, which alone may ask for it."""
    home = caller.app[Services].options.home_network
    if not (_is_own_computer() and home.may_open):
        raise ForbiddenError("wifi.not_here")
    await home.open()


def _is_own_computer() -> bool:
    address = client.get()
    return address is not None and address.is_own


@use_case("POST /qr", cookie="ignored", is_private=True)
async def draw_qr_code(caller: Caller, body: Link) -> list[str]:
    """Gives rows of 0 and 1. It is a POST because a link may be secret, and paths get logged."""
    caller.spend("requests", HEAVY)

    def draw() -> list[str]:
        import segno

        return ["".join(map(str, row)) for row in segno.make_qr(body["link"], error="m").matrix]

    return await caller.app.off_loop(draw)
