"""Taking, arranging, moving and leaving seats."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import Field as Constraint

from barbu.engine.players import read_name
from barbu.rules.fields import Field
from barbu.rules.setup import set_up
from barbu.server import tokens
from barbu.server.errors import ConflictError, RequestError
from barbu.server.routes.common import LONGEST_LIST, Body, TheVisit
from barbu.server.storage import tables as stored
from barbu.server.tables import seating
from barbu.server.tables.company import Company, Seat
from barbu.server.tables.table import Table

router = APIRouter(prefix="/api/tables/{table_id}", tags=["seats"])


class NewPlayer(Body):
    name: str


class Arrangement(Body):
    seating: int = Constraint(description="The company's `seating`, as it was seen.")
    seats: list[int | str] = Constraint(
        max_length=LONGEST_LIST,
        description='For each seat: where its person sits now, "open", or a bot level.',
    )


class Start(Body):
    bots: str = Constraint("strong", description="The level that fills the open seats.")


def new_person(name: str, device: str | None) -> tuple[Seat, str]:
    """With their token."""
    ticket = tokens.new_id()
    token = tokens.token_for(device, ticket)
    device_hash = tokens.fingerprint(device) if device else None
    name = read_name(Field(name, "name", RequestError))
    return Seat(name, None, tokens.fingerprint(token), device_hash, ticket), token


def seat_of_device(company: Company, device: str | None) -> int | None:
    hashes = [seat.device_hash for seat in company.seats]
    own = tokens.fingerprint(device) if device else ""
    return hashes.index(own) if own in hashes else None


@router.post("/seats", status_code=201)
async def take_seat(body: NewPlayer, visit: TheVisit) -> dict[str, Any]:
    """The first open seat. A browser that asks twice gets the same one."""
    device = visit.caller.device
    table = visit.table
    newcomer, token = new_person(body.name, device)

    def sit(company: Company) -> Company:
        is_seated = company.is_shared and seat_of_device(company, device) is not None
        return company if is_seated else seating.sit(company, newcomer)

    await table.amend(sit)
    if (seat := seat_of_device(table.company, device)) is not None:
        token = tokens.token_for(device, table.company.seats[seat].ticket or "")
    return {"seat": table.company.seat_of(tokens.fingerprint(token)), "token": token}


@router.put("/seats", status_code=204)
async def arrange_seats(body: Arrangement, visit: TheVisit) -> None:
    """For the host, before the start. A person who is left out loses their seat."""
    await asyncio.to_thread(set_up, visit.table.rules, len(body.seats))

    def arrange(company: Company) -> Company:
        _require_waiting_host(visit.table, visit.player)
        return seating.arrange(company, body.seating, body.seats)

    await visit.table.amend(arrange)


@router.post("/start", status_code=204)
async def start(body: Start, visit: TheVisit) -> None:
    def fill(company: Company) -> Company:
        _require_waiting_host(visit.table, visit.player)
        filled = seating.fill_with_bots(company, body.bots)
        if any(seat.bot for seat in filled.seats):
            visit.caller.context.lobby.bots.require_room()
        return filled

    await visit.table.amend(fill)


@router.post("/seats/mine/move")
async def move_seat(visit: TheVisit) -> dict[str, Any]:
    """Gives the seat a new token, at its rematches too. The old one's sockets are closed."""
    device = visit.caller.device
    table, person = visit.table, visit.player
    fresh, token = new_person(table.company.seats[table.company.seat_of(person)].name, device)

    def move(company: Company) -> Company:
        seat = company.seat_of(person)
        if seat_of_device(company, device) not in (None, seat):
            raise ConflictError("table.device_seated")
        return company.with_seat(seat, fresh._replace(is_held=company.seats[seat].is_held))

    elsewhere = partial(stored.move_other_seats, table_id=table.id, person=person, fresh=fresh)
    await table.amend(move, lambda company: elsewhere)
    await visit.caller.context.lobby.refresh_tables_of(person)
    return {"seat": table.company.seat_of(tokens.fingerprint(token)), "token": token}


@router.delete("/seats/mine", status_code=204)
async def leave(visit: TheVisit) -> None:
    """Before the start the seat opens again. After it, a bot holds it until its player is back."""
    table, person = visit.table, visit.player
    await table.amend(lambda company: left(table, company, company.seat_of(person)))


def left(table: Table, company: Company, seat: int) -> Company:
    if table.step and table.step.game.is_over:
        return company
    return seating.leave(company, seat, table.step is not None, table.is_connected)


@router.put("/seats/{seat}/stand-in", status_code=204)
async def let_a_bot_hold(seat: Annotated[int, Path(ge=0)], visit: TheVisit) -> None:
    """For a person who is gone. They have their seat back as soon as they connect or move."""
    table, person, patience = visit.table, visit.player, visit.caller.context.options.patience

    def hold(company: Company) -> Company:
        company.seat_of(person)
        Field(seat, "seat", RequestError).integer(0, len(table.latest.game.players) - 1)
        absent = company.seats[seat]
        if absent.is_playing and table.presence.seconds_gone(absent.token_hash) < patience.gone:
            raise ConflictError("table.still_here", name=absent.name)
        return seating.hold(company, seat, table.is_connected)

    await visit.caller.context.lobby.hear_presence([table])
    await table.amend(hold)


@router.post("/seats/mine/return", status_code=204)
async def come_back(visit: TheVisit) -> None:
    person = visit.player
    await visit.table.amend(lambda company: seating.come_back(company, company.seat_of(person)))


def _require_waiting_host(table: Table, person: str) -> None:
    seating.require_host(table.company, person)
    if table.step:
        raise ConflictError("table.started")
