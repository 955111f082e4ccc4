"""What routes take from a request."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple

from fastapi import Cookie, Depends, Query, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict

from barbu.server import tokens
from barbu.server.errors import NoTokenError
from barbu.server.limits import HEAVY, Address, Meters, address_of
from barbu.server.options import Options
from barbu.server.pads.desk import Desk
from barbu.server.storage.database import Database
from barbu.server.tables.attendance import Register
from barbu.server.tables.lobby import Lobby
from barbu.server.tables.table import Table

DEVICE_COOKIE = "barbu_device"


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Context(NamedTuple):
    """The parts of one server."""

    options: Options
    database: Database
    meters: Meters
    lobby: Lobby
    register: Register
    desk: Desk


class Caller(NamedTuple):
    context: Context
    address: Address

    @classmethod
    def of(cls, connection: HTTPConnection) -> Caller:
        client = connection.client
        return cls(connection.app.state.context, address_of(client.host if client else None))

    def spend(self, requests: int = 1) -> None:
        self.context.meters.requests.spend(self.address, requests)

    def spend_heavily(self) -> None:
        self.spend(HEAVY)


async def _caller(connection: HTTPConnection) -> Caller:
    return Caller.of(connection)


class _Bearer(HTTPBearer):
    def __init__(self) -> None:
        super().__init__(scheme_name="HTTPBearer", description="A seat's or a pad's token.")

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        return tokens.bearer(request.headers.get("authorization", ""))


TheCaller = Annotated[Caller, Depends(_caller)]
Token = Annotated[str | None, Depends(_Bearer())]
DeviceKey = Annotated[str | None, Cookie(alias=DEVICE_COOKIE, include_in_schema=False)]
Language = Annotated[Literal["en", "fr", "hu"], Query()]


class Visit(NamedTuple):
    """Somebody at a table: a player, by the hash of their token, or else a watcher."""

    caller: Caller
    table: Table
    person: str | None

    @classmethod
    async def to(cls, table_id: str, caller: Caller, token: str | None, *, fresh: bool) -> Visit:
        """With `fresh`, the table shows all that any process has acknowledged."""
        table = await caller.context.lobby.find(table_id)
        person = tokens.fingerprint(token) if token else None
        if fresh or (person and table.company.find(person) is None):
            await table.refresh()
        if person:
            table.company.seat_of(person)
            table.presence.notice(person)
        return cls(caller, table, person)

    @property
    def seat(self) -> int | None:
        return self.table.company.seat_of(self.person) if self.person else None

    @property
    def player(self) -> str:
        if self.person is None:
            raise NoTokenError("table.no_token")
        return self.person


async def _visit(table_id: str, connection: HTTPConnection, token: Token) -> Visit:
    return await Visit.to(table_id, Caller.of(connection), token, fresh=True)


TheVisit = Annotated[Visit, Depends(_visit)]
