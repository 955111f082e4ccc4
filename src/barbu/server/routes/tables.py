"""Opening a table, reading it and moving at it."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field as Constraint

from barbu.engine.record import record_to_text, write_record
from barbu.errors import BarbuError
from barbu.rules.loading import read_untrusted
from barbu.rules.model import Rules
from barbu.rules.page import RulesPage, rules_page
from barbu.rules.setup import set_up
from barbu.server.coaching.contests import once_each
from barbu.server.errors import ConflictError, RequestError
from barbu.server.replies import Reply, worked_out
from barbu.server.routes.common import (
    LONGEST_LIST,
    Body,
    Caller,
    Language,
    TheCaller,
    TheVisit,
    Token,
    Visit,
)
from barbu.server.routes.company import TurnSeconds
from barbu.server.routes.seats import new_person
from barbu.server.tables import seating
from barbu.server.tables.company import Occasion
from barbu.server.tables.log import Step
from barbu.server.tables.shuffles import commitment
from barbu.server.tables.state import table_state
from barbu.server.tables.table import Table

router = APIRouter(prefix="/api/tables", tags=["tables"])


class NewTable(Body):
    rules: Any = Constraint(description="A preset's id, or a rule file's content.")
    name: str = "Player"
    seats: list[str] = Constraint(
        max_length=LONGEST_LIST, description='"me" once; each other is "open" or a bot level.'
    )
    wait_for_host: bool = Constraint(False, description="Even once no seat is open.")
    turn_seconds: TurnSeconds = None
    guided: bool = Constraint(False, description="Against bots: each contract once, with hints.")


class NewMove(Body):
    seq: int = Constraint(ge=0, lt=2**31, description="The `seq` of the state that was seen.")
    move: str


@router.post("/{table_id}/moves")
async def make_move(table_id: str, body: NewMove, request: Request, token: Token) -> Reply:
    # A move needs no fresh copy: its `seq` shows when this one is behind.
    visit = await Visit.to(table_id, Caller.of(request), token, fresh=False)
    step = await visit.table.play(visit.player, body.seq, body.move)
    return await _state(visit.table, step, step.event.data["seat"])


async def _state(table: Table, step: Step | None, seat: int | None) -> Reply:
    return await table.work_out(lambda: Reply(table_state(table, step, seat)))


@router.post("", status_code=201)
async def open_table(body: NewTable, caller: TheCaller) -> dict[str, Any]:
    opener, token = new_person(body.name, caller.device)
    rules = await read_rules(body.rules)
    await asyncio.to_thread(set_up, rules, len(body.seats))
    company = seating.first_company(opener, body.seats)
    company = replace(
        company,
        is_shared=company.is_shared or body.wait_for_host,
        waits_for_host=body.wait_for_host,
        turn_seconds=body.turn_seconds,
    )
    if body.guided:
        if company.is_shared:
            raise RequestError("contest.bots_only")
        rules = await asyncio.to_thread(once_each, rules, list(dict.fromkeys(rules.play)))
        company = company.on(Occasion("lesson"))
    caller.context.meters.new_games.spend(caller.address)
    table = await caller.context.lobby.open(rules, company)
    return {"id": table.id, "seat": company.host, "token": token, "code": table.company.code}


async def read_rules(given: Any) -> Rules:
    try:
        return (await asyncio.to_thread(read_untrusted, given)).rules
    except BarbuError as error:
        raise error.at("where.key", key="rules") from None


@router.get("/{table_id}")
async def read_table(visit: TheVisit, at: Annotated[int | None, Query(ge=0)] = None) -> Reply:
    """As it stands, or as it stood `at` an earlier `seq`."""
    table = visit.table
    step = table.step
    if at is not None and at > table.seq:
        raise ConflictError("table.stale", given=at, seq=table.seq)
    if at is not None and step:
        steps = table.recent_steps_after(at - 1)
        if steps is None:
            visit.caller.spend_heavily()
            steps = await anext(table.replay_after(at - 1, at), None)
        if not steps:  # the database has just gone back to a backup
            raise ConflictError("table.stale", given=at, seq=table.seq)
        step = steps[0] if steps[0].seq == at else None
    return await _state(table, step, visit.seat)


@router.get("/{table_id}/record")
async def read_record(visit: TheVisit) -> Response:
    """The finished deals only."""
    table, deals = visit.table, await visit.open_deals()
    names = tuple(seat.name or "?" for seat in table.company.seats)
    text = await asyncio.to_thread(lambda: record_to_text(write_record(table.rules, names, deals)))
    return Response(text, media_type="application/json")


@router.get("/{table_id}/shuffles")
async def read_shuffles(visit: TheVisit) -> Reply:
    """For each finished deal, what its `commitment` was the hash of."""
    step = visit.table.step
    deals = zip(await visit.open_deals(), step.dealt.salts, strict=False) if step else ()
    return await worked_out(
        lambda: [
            {"commitment": commitment(salt, deal.dealt), "salt": salt, "hands": deal.dealt}
            for deal, salt in deals
        ]
    )


@router.get("/{table_id}/rules", response_model=RulesPage)
async def read_rules_page(visit: TheVisit, lang: Language = "en") -> Reply:
    table = visit.table
    return await worked_out(lambda: rules_page(table.rules, lang, len(table.company.seats)))


@router.post("/{table_id}/rematch")
async def ask_for_rematch(visit: TheVisit) -> dict[str, str]:
    """The id of the next table. Every seat's token holds there too."""
    context, person = visit.caller.context, visit.player
    if not visit.table.company.rematch:
        context.meters.new_games.spend(visit.caller.address)
    return {"id": await context.lobby.rematch(visit.table, person)}
