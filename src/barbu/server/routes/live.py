"""Pushes what happens at a table over a WebSocket."""

from __future__ import annotations

from contextlib import suppress

from fastapi import APIRouter, WebSocket

from barbu.server import sockets
from barbu.server.errors import StorageError
from barbu.server.routes.common import Caller, Visit
from barbu.server.tables import seating
from barbu.server.tables.feed import Feed

router = APIRouter()


@router.websocket("/api/tables/{table_id}/live")
async def live(
    socket: WebSocket, table_id: str, seq: int | None = None, company: bool = False
) -> None:
    caller = Caller.of(socket)
    async with sockets.accepted(socket) as token:
        caller.spend()
        _, table, person = await Visit.to(table_id, caller, token, fresh=True)
        if seq is not None and table.recent_steps_after(seq) is None:
            caller.spend_heavily()
        with (
            caller.context.meters.socket(caller.address, table_id, person),
            caller.context.register.attending(table, person),
        ):
            if person and table.company.seats[table.company.seat_of(person)].is_held:
                with suppress(StorageError):  # their first move tries again
                    await table.amend(lambda now: seating.come_back(now, now.seat_of(person)))
            feed = Feed(table, person, seq, company)
            await sockets.follow(socket, table.changed, feed.news, caller.spend)
