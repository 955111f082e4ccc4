"""Opening a table, reading it and moving at it."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse
from pydantic import Field as Constraint

from barbu.engine.players import read_name
from barbu.engine.record import record_to_text, write_record
from barbu.errors import BarbuError
from barbu.rules.fields import Field
from barbu.rules.loading import read_untrusted
from barbu.rules.page import RulesPage, rules_page
from barbu.server.errors import ConflictError, NoTokenError, RequestError
from barbu.server.routes.common import Body, DeviceKey, Language, ReadersSeat, TheLobby, TheTable
from barbu.server.state import table_state

router = APIRouter(prefix="/api/tables", tags=["tables"])


class NewTable(Body):
    rules: Any = Constraint(description="A preset's id, or a rule file's content.")
    name: str = "Player"
    seats: list[str] = Constraint(description='"me" once, and a bot level for each other seat.')


class NewPlayer(Body):
    name: str


class NewMove(Body):
    seq: int = Constraint(ge=0, lt=2**31, description="The `seq` of the state that was seen.")
    move: str


@router.post("", status_code=201)
async def open_table(body: NewTable, lobby: TheLobby, device: DeviceKey = None) -> dict[str, Any]:
    name = read_name(Field(body.name, "name", RequestError))
    try:
        reading = await asyncio.to_thread(read_untrusted, body.rules)
    except BarbuError as error:
        raise error.at("where.key", key="rules") from None
    table, seat, token = await lobby.open(reading.rules, name, body.seats, device or None)
    return {"id": table.id, "seat": seat, "token": token}


@router.post("/{table_id}/seats", status_code=201)
async def take_seat(body: NewPlayer, table: TheTable) -> dict[str, Any]:
    """Every seat is filled when a table opens, so this answers 409."""
    raise ConflictError("table.full")


@router.get("/{table_id}")
async def read_table(
    table: TheTable, seat: ReadersSeat, at: Annotated[int | None, Query(ge=0)] = None
) -> JSONResponse:
    """As it stands, or as it stood `at` an earlier `seq`."""
    step = table.latest
    if at is not None and at > step.seq:
        raise ConflictError("table.stale", given=at, seq=step.seq)
    if at is not None:
        step = (await table.steps_after(at - 1))[0]
    return JSONResponse(table_state(table, step, seat))


@router.post("/{table_id}/moves")
async def make_move(body: NewMove, table: TheTable, seat: ReadersSeat) -> JSONResponse:
    if seat is None:
        raise NoTokenError("table.no_token")
    return JSONResponse(table_state(table, await table.play(seat, body.seq, body.move), seat))


@router.get("/{table_id}/record")
async def read_record(table: TheTable) -> Response:
    """The finished deals only."""
    game = table.game
    record = write_record(game.rules, game.players, game.finished_deals)
    return Response(record_to_text(record), media_type="application/json")


@router.get("/{table_id}/rules")
async def read_rules_page(table: TheTable, lang: Language = "en") -> RulesPage:
    return rules_page(table.game.rules, lang, len(table.seats))
