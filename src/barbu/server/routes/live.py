"""Pushes a table's moves over a WebSocket."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from barbu.errors import BarbuError
from barbu.server.errors import error_data, status_of
from barbu.server.routes.common import TheLobby
from barbu.server.state import move_message, table_state
from barbu.server.table import Table

router = APIRouter()

# Browsers cannot set a header here, and a token in the address would end up in logs.
_PROTOCOL = "barbu"
_TOKEN_PROTOCOL = "bearer."  # noqa: S105
_REFUSAL_CLOSE_CODE = 4000  # plus the HTTP status


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str, lobby: TheLobby, seq: int | None = None) -> None:
    offered = socket.scope.get("subprotocols", [])
    await socket.accept(_PROTOCOL if _PROTOCOL in offered else None)
    with suppress(WebSocketDisconnect):
        try:
            table = await lobby.find(table_id)
            token = _token(socket)
            await _serve(socket, table, table.seat_of(token) if token else None, seq)
        except BarbuError as error:
            await socket.send_json({"type": "error"} | error_data(error))
            await socket.close(_REFUSAL_CLOSE_CODE + status_of(error))


def _token(socket: WebSocket) -> str | None:
    scheme, _, token = socket.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    offered: list[str] = socket.scope.get("subprotocols", [])
    tokens = (name.removeprefix(_TOKEN_PROTOCOL) for name in offered if name != _PROTOCOL)
    return next(tokens, None)


async def _serve(socket: WebSocket, table: Table, seat: int | None, seq: int | None) -> None:
    pushing = asyncio.create_task(_push(socket, table, seat, seq))
    listening = asyncio.create_task(_until_closed(socket))
    try:
        done, _ = await asyncio.wait((pushing, listening), return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        pushing.cancel()
        listening.cancel()


async def _push(socket: WebSocket, table: Table, seat: int | None, seq: int | None) -> None:
    """Each reader has its own place in the log, so a slow one holds nobody up."""
    if seq is None or not 0 <= seq <= table.latest.seq:
        step = table.latest
        seq = step.seq
        await socket.send_json(
            {"type": "state", "seq": seq, "state": table_state(table, step, seat)}
        )
    while True:
        for step in await table.steps_after(seq):
            await socket.send_json(move_message(table, step, seat))
            seq = step.seq


async def _until_closed(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
