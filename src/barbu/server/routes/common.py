"""What routes take from a request."""

from __future__ import annotations

import time
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import Depends, Query, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, model_validator

from barbu.engine.deal import Deal
from barbu.server import tokens
from barbu.server.coaching.reviewer import Reviewer
from barbu.server.errors import ForbiddenError, NoTokenError
from barbu.server.limits import HEAVY, Address, Meters, address_of
from barbu.server.options import Options
from barbu.server.pads.desk import Desk
from barbu.server.storage import entries
from barbu.server.storage.database import Database
from barbu.server.storage.health import Health
from barbu.server.tables.attendance import Register
from barbu.server.tables.lobby import Lobby
from barbu.server.tables.table import Table

DEVICE_COOKIE = "barbu_device"
LONGEST_LIST = 100  # in a body; checking stops there, rather than find a fault in each of thousands


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _with_one_unknown_key_at_most(cls, data: Any) -> Any:
        """One is reported. An error for each of thousands would hold the event loop."""
        if not isinstance(data, dict) or cls.model_config["extra"] != "forbid":
            return data
        known = cls.model_fields
        first = next((key for key in data if key not in known), None)
        return {key: data[key] for key in (*known, first) if key in data}


class Context(NamedTuple):
    """The parts of one server."""

    options: Options
    database: Database
    meters: Meters
    lobby: Lobby
    register: Register
    desk: Desk
    reviewer: Reviewer
    health: Health


class Caller(NamedTuple):
    context: Context
    address: Address
    device: str | None  # the key in its cookie

    @classmethod
    def of(cls, connection: HTTPConnection) -> Caller:
        client = connection.client
        address = address_of(client.host if client else None)
        return cls(connection.app.state.context, address, connection.cookies.get(DEVICE_COOKIE))

    def spend(self, requests: int = 1) -> None:
        self.context.meters.requests.spend(self.address, requests)

    def spend_heavily(self) -> None:
        self.spend(HEAVY)

    async def require_unsealed(self, contest: str | None, until: float) -> None:
        """While its day lasts, a daily deal is shown only to those who have finished it."""
        if contest and time.time() < until:
            device_hash = tokens.fingerprint(self.device or "")
            own = await self.context.database.read(entries.of_device, contest, device_hash)
            if not own or not own.is_over:
                raise ForbiddenError("contest.sealed")


async def _caller(connection: HTTPConnection) -> Caller:
    return Caller.of(connection)


class _Bearer(HTTPBearer):
    def __init__(self) -> None:
        super().__init__(scheme_name="HTTPBearer", description="A seat's or a pad's token.")

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        return tokens.bearer(request.headers.get("authorization", ""))


TheCaller = Annotated[Caller, Depends(_caller)]
Token = Annotated[str | None, Depends(_Bearer())]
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
            caller.context.register.notice(table, person)
        visit = cls(caller, table, person)
        if not person:
            await visit._require_unsealed()
        return visit

    async def open_deals(self) -> tuple[Deal, ...]:
        """The finished ones, whose hands the visitor may see."""
        step = self.table.step
        if step and not step.game.is_over:
            await self._require_unsealed()
        return step.game.finished_deals if step else ()

    async def _require_unsealed(self) -> None:
        occasion, step = self.table.company.occasion, self.table.step
        if not occasion or not step:
            return
        # Its own player may have moved to a device that has no entry.
        devices = [seat.device_hash for seat in self.table.company.seats]
        if not (step.game.is_over and tokens.fingerprint(self.caller.device or "") in devices):
            await self.caller.require_unsealed(occasion.contest, occasion.sealed_until)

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
