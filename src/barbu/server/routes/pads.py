"""Score pads, for games played with real cards."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response, WebSocket
from pydantic import ConfigDict
from pydantic import Field as Constraint

from barbu.pad.entries import ID_PATTERN, FreeRow, read_entry
from barbu.pad.sheet import Sheet
from barbu.pad.spreadsheet import to_csv
from barbu.pad.statistics import careers
from barbu.rules.page import RulesPage, rules_page
from barbu.server import sockets, tokens
from barbu.server.errors import BusyError, ForbiddenError, NotFoundError, RequestError
from barbu.server.pads.pad import Pad, finished_sheets, new_pen
from barbu.server.pads.state import pad_state
from barbu.server.replies import Reply, worked_out
from barbu.server.routes.common import Body, Caller, Language, TheCaller, Token
from barbu.server.routes.tables import read_rules
from barbu.server.storage import pads as stored

router = APIRouter(prefix="/api/pads", tags=["pads"])

Rev = Annotated[int | None, Constraint(description="The `rev` of the pad that was seen.")]
_EDIT: dict[str, Any] = {
    "pattern": f"^{ID_PATTERN}$",
    "description": "An id of your choice. A write that is repeated with it counts once.",
}


class NewPad(Body):
    rules: Any = Constraint(description="A preset's id, or a rule file's content.")
    players: list[str] = Constraint(description="Their names, in the order of play.")


class Written(Body):
    """`{contract, declarer, counts, order, doubles}`, or `{name, points}` for a free row."""

    model_config = ConfigDict(strict=True, extra="allow")
    rev: Rev = None
    edit: Annotated[str | None, Constraint(**_EDIT)] = None
    leaves_gaps: bool = Constraint(False, description="Lets `n` skip deals, to be entered later.")


class Player(Body):
    id: int = Constraint(description="One of the pad's `player_ids`.")
    name: str


class Changes(Body):
    """What is left out stays as it is."""

    is_ended: bool | None = None
    players: list[Player] | None = Constraint(None, description="All, in the order of play.")
    first_declarer: int | None = Constraint(None, description="A seat, in the new order.")
    points: dict[str, int] | None = Constraint(None, description="By `item` of the pad's `points`.")
    rev: Rev = None


@router.post("", status_code=201)
async def open_pad(body: NewPad, caller: TheCaller) -> dict[str, str]:
    context = caller.context
    sheet = await asyncio.to_thread(Sheet.new, await read_rules(body.rules), body.players)
    if context.lobby.unfinished >= context.options.limits.unfinished_tables:
        raise BusyError("limit.server_full")
    context.meters.new_games.spend(caller.address)
    pad_id, token = await context.desk.open(sheet, caller.device)
    context.lobby.unfinished += 1
    return {"id": pad_id, "token": token}


@router.get("/{pad_id}")
async def read_pad(pad_id: str, caller: TheCaller) -> Reply:
    return await _reply(await caller.context.desk.find(pad_id))


@router.put("/{pad_id}/deals/{n}")
async def write_row(pad_id: str, n: int, body: Written, caller: TheCaller, token: Token) -> Reply:
    def write(pad: Pad) -> Pad:
        entry = read_entry(pad.sheet.setup, body.model_extra)
        if isinstance(entry, FreeRow) and not entry.id:
            entry = entry._replace(id=tokens.new_id())
        return pad.with_sheet(pad.sheet.with_entry(n, entry, body.leaves_gaps))

    return await _reply(await caller.context.desk.change(pad_id, token, write, body.rev, body.edit))


@router.delete("/{pad_id}/deals/{n}")
async def undo_row(
    pad_id: str,
    n: int,
    caller: TheCaller,
    token: Token,
    rev: int | None = None,
    edit: Annotated[str | None, Query(**_EDIT)] = None,
) -> Reply:
    """A deal that others follow leaves a gap, to be filled in again."""

    def undo(pad: Pad) -> Pad:
        return pad.with_sheet(pad.sheet.without(n))

    return await _reply(await caller.context.desk.change(pad_id, token, undo, rev, edit))


@router.patch("/{pad_id}")
async def change_pad(pad_id: str, body: Changes, caller: TheCaller, token: Token) -> Reply:
    """Ends the game as it stands or takes it up again, or puts right how the pad was set up."""
    if not body.model_dump(exclude={"rev"}, exclude_none=True):
        raise RequestError("field.missing", key="is_ended")

    def change(pad: Pad) -> Pad:
        if body.players is not None:
            ids, names = [each.id for each in body.players], [each.name for each in body.players]
            pad = pad.with_players(ids, names)
        if body.first_declarer is not None:
            pad = pad.with_first_declarer(body.first_declarer)
        if body.points is not None:
            pad = pad.with_points(body.points)
        if body.is_ended is not None:
            pad = pad.with_sheet(replace(pad.sheet, is_ended=body.is_ended))
        return pad

    return await _reply(await caller.context.desk.change(pad_id, token, change, body.rev))


@router.get("/{pad_id}/pens", include_in_schema=False)
async def count_pens(pad_id: str, caller: TheCaller, token: Token) -> dict[str, Any]:
    pad = await caller.context.desk.find(pad_id)
    pad.require_pen(token)
    return {"others": len(pad.pens) - 1, "is_keeper": pad.is_kept_on(caller.device)}


@router.post("/{pad_id}/pens", include_in_schema=False)
async def take_pen(pad_id: str, caller: TheCaller, token: Token) -> dict[str, str]:
    """Swaps the token that a link brought for this device's own, which also lists the pad."""
    return {"token": await caller.context.desk.give_pen(pad_id, token, caller.device)}


@router.delete("/{pad_id}/pens", include_in_schema=False)
async def take_pens_back(pad_id: str, caller: TheCaller, token: Token) -> dict[str, str]:
    """The keeper gets a new token too, since the links that were given out hold the old one."""
    pen, fresh = new_pen(caller.device, is_keeper=True)

    def take_back(pad: Pad) -> Pad:
        if not pad.is_kept_on(caller.device):
            raise ForbiddenError("pad.keeper_only")
        return pad.with_only_pen(pen)

    await caller.context.desk.change(pad_id, token, take_back)
    return {"token": fresh}


@router.get("/{pad_id}/rules")
async def read_rules_page(pad_id: str, caller: TheCaller, lang: Language = "en") -> RulesPage:
    setup = (await caller.context.desk.find(pad_id)).sheet.setup
    return await asyncio.to_thread(rules_page, setup.rules, lang, setup.player_count)


@router.get("/{pad_id}/csv")
async def export(pad_id: str, caller: TheCaller, lang: Language = "en") -> Response:
    pad = await caller.context.desk.find(pad_id)
    name = time.strftime("barbu-%Y-%m-%d.csv", time.localtime(pad.stored.created_at))
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    content = await asyncio.to_thread(to_csv, pad.sheet, lang)
    return Response(content, media_type="text/csv", headers=headers)


@router.get("/{pad_id}/statistics", include_in_schema=False)
async def read_statistics(pad_id: str, caller: TheCaller) -> Reply:
    """Over this pad and the other finished ones of this device."""
    caller.spend_heavily()
    pad = await caller.context.desk.find(pad_id)
    own = await caller.context.database.read(
        stored.finished_on, tokens.fingerprint(caller.device or "")
    )

    def count() -> list[dict[str, Any]]:
        finished = finished_sheets([other for other in own if other.id != pad_id])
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
                    yield {"type": "pad", "pad": await followed.state()}

            await sockets.follow(socket, followed.changed, news, caller.spend)


async def _reply(pad: Pad) -> Reply:
    return await worked_out(lambda: pad_state(pad))
