"""What routes take from a request."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import Cookie, Depends, Query
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict

from barbu.server.lobby import Lobby
from barbu.server.table import Table

DEVICE_COOKIE = "barbu_device"

_bearer = HTTPBearer(auto_error=False, description="A seat's token.")


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


async def _lobby(connection: HTTPConnection) -> Lobby:
    lobby: Lobby = connection.app.state.lobby
    return lobby


TheLobby = Annotated[Lobby, Depends(_lobby)]


async def _table(table_id: str, lobby: TheLobby) -> Table:
    return await lobby.find(table_id)


TheTable = Annotated[Table, Depends(_table)]


async def _seat(
    table: TheTable, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> int | None:
    return table.seat_of(given.credentials) if given else None


ReadersSeat = Annotated[int | None, Depends(_seat)]
DeviceKey = Annotated[str | None, Cookie(alias=DEVICE_COOKIE, include_in_schema=False)]
Language = Annotated[Literal["en", "fr", "hu"], Query()]
