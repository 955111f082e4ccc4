"""Score pads, for games played with real cards."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Response, WebSocket
from pydantic import ConfigDict
from pydantic import Field as Constraint

from barbu.pad.entries import read_entry
from barbu.pad.sheet import Sheet
from barbu.pad.spreadsheet import to_csv
from barbu.pad.statistics import careers
from barbu.rules.page import RulesPage, rules_page
from barbu.server import sockets, tokens
from barbu.server.errors import BusyError, NotFoundError
from barbu.server.pads.desk import Pad, sheet_of
from barbu.server.pads.state import pad_state
from barbu.server.replies import Reply
from barbu.server.routes.common import Body, Caller, Language, TheCaller, Token
from barbu.server.routes.tables import read_rules
from barbu.server.storage import pads as stored
from barbu.server.storage.pads import Pen

router = APIRouter(prefix="/api/pads", tags=["pads"])

Rev = Annotated[int | None, Constraint(description="The `rev` of the pad that was seen.")]

_MOST_PENS = 50


class NewPad(Body):
    rules: Any = Constraint(description="A preset's id, or a rule file's content.")
    players: list[str] = Constraint(description="Their names, in the order of play.")


class Written(Body):
    """`{contract, declarer, counts, order, doubles}`, or `{name, points}` for a free row."""

    model_config = ConfigDict(strict=True, extra="allow")
    rev: Rev = None


class Ending(Body):
    is_ended: bool
    rev: Rev = None


@router.post("", status_code=201)
async def open_pad(body: NewPad, caller: TheCaller) -> dict[str, str]:
    context, sheet = caller.context, Sheet.new(await read_rules(body.rules), body.players)
    if context.lobby.unfinished >= context.options.limits.unfinished_tables:
        raise BusyError("limit.server_full")
    context.meters.new_games.spend(caller.address)
    pen, token = _new_pen(caller.device)
    pad_id = await context.desk.open(sheet, pen)
    context.lobby.unfinished += 1
    return {"id": pad_id, "token": token}


@router.get("/{pad_id}")
async def read_pad(pad_id: str, caller: TheCaller) -> Reply:
    return await _reply(await caller.context.desk.find(pad_id))


@router.put("/{pad_id}/deals/{n}")
async def write_row(pad_id: str, n: int, body: Written, caller: TheCaller, token: Token) -> Reply:
    def write(sheet: Sheet) -> Sheet:
        return sheet.with_entry(n, read_entry(sheet.setup, body.model_extra))

    return await _reply(await caller.context.desk.change(pad_id, token, body.rev, write))


@router.delete("/{pad_id}/deals/{n}")
async def undo_row(
    pad_id: str, n: int, caller: TheCaller, token: Token, rev: int | None = None
) -> Reply:
    """A deal that others follow leaves a gap, to be filled in again."""
    pad = await caller.context.desk.change(pad_id, token, rev, lambda sheet: sheet.without(n))
    return await _reply(pad)


@router.patch("/{pad_id}")
async def end_early(pad_id: str, body: Ending, caller: TheCaller, token: Token) -> Reply:
    """Ends the game as it stands, or takes it up again."""

    def end(sheet: Sheet) -> Sheet:
        return replace(sheet, is_ended=body.is_ended)

    return await _reply(await caller.context.desk.change(pad_id, token, body.rev, end))


@router.post("/{pad_id}/pens", include_in_schema=False)
async def take_pen(pad_id: str, caller: TheCaller, token: Token) -> dict[str, str]:
    """Swaps the token that a link brought for this device's own, which also lists the pad."""
    device = caller.device
    pad = await caller.context.desk.find(pad_id)
    pad.require_pen(token)
    pen, fresh = _new_pen(device)
    for held in pad.pens:
        if device and held.device_hash == pen.device_hash:
            return {"token": tokens.token_for(device, held.ticket)}
    if len(pad.pens) >= _MOST_PENS:
        raise BusyError("limit.sockets", most=_MOST_PENS)
    await caller.context.database.write(stored.add_pen, pad_id, pen)
    return {"token": fresh}


@router.get("/{pad_id}/rules")
async def read_rules_page(pad_id: str, caller: TheCaller, lang: Language = "en") -> RulesPage:
    setup = (await caller.context.desk.find(pad_id)).sheet.setup
    return rules_page(setup.rules, lang, setup.player_count)


@router.get("/{pad_id}/csv")
async def export(pad_id: str, caller: TheCaller, lang: Language = "en") -> Response:
    pad = await caller.context.desk.find(pad_id)
    name = time.strftime("barbu-%Y-%m-%d.csv", time.localtime(pad.stored.created_at))
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(to_csv(pad.sheet, lang), media_type="text/csv", headers=headers)


@router.get("/{pad_id}/statistics", include_in_schema=False)
async def read_statistics(pad_id: str, caller: TheCaller) -> Reply:
    """Over this pad and the other finished ones of this device."""
    caller.spend_heavily()
    pad = await caller.context.desk.find(pad_id)
    own = await caller.context.database.read(
        stored.finished_on, tokens.fingerprint(caller.device or "")
    )

    def count() -> list[dict[str, Any]]:
        finished = [sheet_of(other) for other in own if other.id != pad_id]
        finished += [pad.sheet] if pad.sheet.is_over else []
        return [career._asdict() for career in careers(pad.sheet, finished)]

    return Reply(await asyncio.to_thread(count))


@router.websocket("/{pad_id}/live")
async def live(socket: WebSocket, pad_id: str) -> None:
    caller = Caller.of(socket)
    desk = caller.context.desk
    async with sockets.accepted(socket):
        caller.spend()
        with (
            desk.following(await desk.find(pad_id)) as followed,
            caller.context.meters.socket(caller.address, pad_id, None),
        ):
            await desk.refresh(pad_id)  # for what was written while it loaded
            sent: Pad | None = None

            async def news() -> AsyncIterator[dict[str, Any]]:
                nonlocal sent
                if followed.pad is None:
                    raise NotFoundError("pad.unknown")
                if followed.pad is not sent:
                    sent = followed.pad
                    yield {"type": "pad", "pad": await asyncio.to_thread(pad_state, sent)}

            await sockets.follow(socket, followed.changed, news, caller.spend)


async def _reply(pad: Pad) -> Reply:
    return Reply(await asyncio.to_thread(pad_state, pad))


def _new_pen(device: str | None) -> tuple[Pen, str]:
    ticket = tokens.new_id()
    token = tokens.token_for(device, ticket)
    return Pen(tokens.fingerprint(token), device and tokens.fingerprint(device), ticket), token
