"""Lending a pad's pen and taking in a pad from a link, which only a server does."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable

from barbu.features.pads.live.open_pads import find_pad, find_pen, write_on_pad
from barbu.features.pads.live.pad import Pad
from barbu.features.pads.protocol import PadCopy, Pens
from barbu.features.pads.sql import pads
from barbu.features.pads.store import PadStore
from barbu.features.pads.use_cases.copies import checked_copy
from barbu.features.pads.use_cases.pads import add_pad
from barbu.refusals import BusyError, ConflictError, ForbiddenError, NoTokenError, StorageError
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.people import Actor, Pen, PlayerId, new_person
from barbu.service.protocol import CreatedWithToken, Token
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

_MOST_WRITERS = 50
_ATTEMPTS = 20


@use_case("GET /pads/{pad_id}/pens", is_private=True)
async def count_pens(caller: Caller, pad_id: str) -> Pens:
    pad = await find_pad(caller, pad_id)
    await find_pen(caller, pad)
    return {"others": len(pad.place.pens) - 1, "is_keeper": pad.is_kept_by(caller.player)}


@use_case("POST /pads/{pad_id}/pens", cookie="needed", is_private=True)
async def take_pen(caller: Caller, pad_id: str) -> Token:
    """Swaps the token that a link brought for this device's own, which also lists the pad."""

    async def lender(pad: Pad) -> PlayerId | None:
        return (await find_pen(caller, pad))[1].sponsor

    return await give_pen(caller, caller.as_anybody(), pad_id, lender)


async def give_pen(
    caller: Caller, actor: Actor, pad_id: str, sponsor: Callable[[Pad], Awaitable[PlayerId | None]]
) -> Token:
    """Lists the pad for the actor, and gives a token for their pen. `sponsor` may refuse it."""
    for _ in range(_ATTEMPTS):
        pad = await find_pad(caller, pad_id)
        new = Pen(new_person(), actor.player, sponsor=await sponsor(pad))
        with_new = pad._replace(place=pad.place._replace(pens=[new]))
        if not (pen := pad.pen_of(actor.player) or with_new.pen_of(actor.player)):
            raise ForbiddenError("pad.not_its_pen")
        if pen is new and len(pad.place.pens) >= _MOST_WRITERS:
            raise ConflictError("pad.too_many_pens", most=_MOST_WRITERS)
        token = actor.token_for(pen.person)
        if await caller.app[Database].write(pads.keep_pen, pad.stored, pen, actor):
            return {"token": token}
    raise BusyError("pad.busy")


@use_case("DELETE /pads/{pad_id}/pens", is_private=True)
async def take_pens_back(caller: Caller, pad_id: str) -> Token:
    """Shuts out the other writers. The keeper gets a new token, since links have the old one."""
    actor, person = caller.as_anybody(), new_person()
    token = actor.token_for(person)

    def take_back(pad: Pad) -> Pad:
        sponsor = actor.player if pad.place.club else None
        alone = pad.with_only_pen(Pen(person, actor.player, is_keeper=True, sponsor=sponsor))
        if not pad.is_kept_by(actor.player) or not alone.pen_of(actor.player):
            raise ForbiddenError("pad.keeper_only")
        return alone

    await write_on_pad(caller, pad_id, take_back, given=actor.given)
    return {"token": token}


@use_case("POST /pad-copies", 201, cookie="needed")
async def receive_pad(caller: Caller, body: PadCopy) -> CreatedWithToken:
    """Makes a pad of a copy. The same copy from the same player gives the same pad again."""
    app, player = caller.app, caller.player
    if not player:
        raise NoTokenError("pad.needs_cookie")
    sheet = await checked_copy(caller, body)
    pad_id = await app.off_loop(lambda: tokens.id_for(player, json.dumps(body, sort_keys=True)))
    if not await app[PadStore].load_pad(pad_id):
        try:
            await add_pad(caller, pad_id, sheet, app.clock.now(), body["created_at"])
        except StorageError:
            if not await app[PadStore].load_pad(pad_id):  # or else its repeat has overtaken it
                raise

    async def no_sponsor(pad: Pad) -> None:
        pass

    # This lists it again, if it has been taken off the player's list.
    own = await give_pen(caller, caller.as_player(), pad_id, no_sponsor)
    return {"id": pad_id, **own}
