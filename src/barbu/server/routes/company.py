"""What people do at a table besides moving: chat, taking a move back, and the host's options."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field as Constraint

from barbu.rules.fields import Field
from barbu.server.errors import RequestError
from barbu.server.replies import Reply
from barbu.server.routes.common import Body, TheVisit, Visit
from barbu.server.tables import seating, take_backs
from barbu.server.tables.company import CHAT_LENGTH, Company
from barbu.server.tables.state import company_state

router = APIRouter(prefix="/api/tables/{table_id}", tags=["company"])

TurnSeconds = Annotated[int | None, Constraint(ge=1, le=3600, description="null for no timer.")]
MoveSeq = Annotated[int, Constraint(description="The `seq` of the move to be taken back.")]


class TableOptions(Body):
    """What is left out stays as it is."""

    turn_seconds: TurnSeconds = None
    allows_hints: bool = False


class Said(Body):
    text: str


class Request(Body):
    seq: MoveSeq


class Answer(Body):
    seq: MoveSeq
    agree: bool


@router.get("/company")
async def read_company(visit: TheVisit) -> Reply:
    chat = [line._asdict() for line in visit.table.company.chat]
    return Reply(company_state(visit.table, visit.seat) | {"chat": chat})


@router.patch("/company", status_code=204)
async def set_options(body: TableOptions, visit: TheVisit) -> None:
    person = _speaker(visit)

    def change(company: Company) -> Company:
        seating.require_host(company, person)
        changed = replace(company, **body.model_dump(exclude_unset=True))
        if changed.allows_hints == company.allows_hints:
            return changed
        return changed.with_line(
            "hints_on" if body.allows_hints else "hints_off", company.host or 0
        )

    await visit.table.amend(change)


@router.post("/chat", status_code=204)
async def say(body: Said, visit: TheVisit) -> None:
    text = Field(body.text, "", RequestError).words(CHAT_LENGTH)
    person = _speaker(visit)
    await visit.table.amend(lambda now: now.with_line("said", now.seat_of(person), text))


@router.post("/take-back", status_code=204)
async def ask_to_take_back(body: Request, visit: TheVisit) -> None:
    """With nobody else to ask, it is done at once."""
    table = visit.table
    person = _speaker(visit) if table.company.is_shared else visit.player
    await table.amend(
        lambda now: take_backs.propose(now, table.latest, now.seat_of(person), body.seq)
    )


@router.post("/take-back/answer", status_code=204)
async def answer_take_back(body: Answer, visit: TheVisit) -> None:
    """One refusal ends it. The player who asked withdraws by refusing."""
    table, person = visit.table, visit.player
    await table.amend(
        lambda now: take_backs.answer(now, table.latest, now.seat_of(person), body.seq, body.agree)
    )


def _speaker(visit: Visit) -> str:
    """For whatever shows on the others' screens."""
    person = visit.player
    visit.caller.context.meters.messages.spend((visit.table.id, visit.seat))
    return person
