"""Giving a code to type on a shared screen, and what that screen may then follow."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import Connection, select

from barbu.features.clubs.sql import nights
from barbu.features.clubs.sql.schema import nights as stored_nights
from barbu.features.clubs.use_cases.clubs import acting, load_club
from barbu.features.clubs.use_cases.night_pages import read_night
from barbu.features.pads.live.open_pads import find_pad, find_pen
from barbu.features.screens import protocol
from barbu.features.tables.feed import TableFeed
from barbu.features.tables.live.connections import Screen
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.sql import tables
from barbu.features.tables.visits import visit
from barbu.refusals import ConflictError, NotFoundError
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.sql import codes
from barbu.service.sql.codes import Coded
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

_EVENING_SECONDS = 12 * 3600


@use_case("GET /screens/{code}", cookie="ignored", is_private=True)
async def find_code(caller: Caller, code: str) -> protocol.ScreenSubject:
    """Finds the table, the pad or the night that has this code."""
    found = await codes.look_up(caller, code, ("table", "pad", "night"))
    return {"kind": found.kind, "id": found.id}


@use_case("PUT /tables/{table_id}/code", is_private=True)
async def give_table_code(caller: Caller, table_id: str) -> protocol.ScreenCode:
    """Gives a player the code of a shared table, or a new one if that has lapsed."""
    found = await visit(caller, table_id)
    found.live.room.seat_of(found.seated)
    if not found.live.room.is_shared:
        raise ConflictError("screen.not_shared")
    if code := found.live.room.code:
        return {"code": code}
    caller.spend("links")
    code = await caller.app[Database].write(tables.give_code, table_id, caller.app.clock.now())
    await found.live.refresh()
    return {"code": code}


@use_case("PUT /pads/{pad_id}/code", is_private=True)
async def give_pad_code(caller: Caller, pad_id: str) -> protocol.ScreenCode:
    """Gives whoever has a pen a code with which anybody can follow the pad."""
    await find_pen(caller, await find_pad(caller, pad_id))
    return await _give(caller, Coded("pad", pad_id))


@use_case("PUT /clubs/{club_id}/nights/{night_id}/code", is_private=True)
async def give_night_code(caller: Caller, club_id: str, night_id: str) -> protocol.ScreenCode:
    """Gives a member a code with which anybody can see the night's scores."""
    (await load_club(caller, club_id)).require_member(await acting(caller))
    await caller.app[Database].read(nights.load, club_id, night_id)
    return await _give(caller, Coded("night", night_id))


@use_case("SOCKET /tables/{table_id}/screen/live", is_private=True)
@asynccontextmanager
async def follow_on_screen(
    caller: Caller, table_id: str, seq: int | None = None, sound: bool = False
) -> AsyncIterator[TableFeed]:
    """Follows a table for a whole room to see, so it is shown only what a stranger would be."""
    app = caller.app
    found = await visit(Caller(app, spend=caller.spend), table_id)
    screen = Screen(not sound, app.clock.now(), tokens.new_id())
    feed = TableFeed(found, seq, room=True, screen=screen)
    caller.spend("requests", feed.opening_cost)
    with app[OpenTables].connected(found.live, screen):
        yield feed


@use_case("GET /screens/nights/{night_id}", cookie="ignored", is_private=True)
async def show_night(caller: Caller, night_id: str) -> protocol.ShownNight:
    """Gives a night's names and scores. In duplicate, those of the deals that all have played."""
    is_possible = tokens.could_be_id(night_id)
    found = await caller.app[Database].read(_club_and_next, night_id) if is_possible else None
    if found is None:
        raise NotFoundError("night.unknown")
    club_id, next_round = found
    night = await read_night(caller._replace(token=None), club_id, night_id)
    return {
        "club_name": night["club_name"],
        "is_duplicate": night["is_duplicate"],
        "is_over": night["is_over"],
        "winner": night["winner"],
        "rules_name": night["rules_name"],
        "tables": [
            {
                "number": table["number"],
                "names": [seat["name"] for seat in table["seats"]],
                "totals": table["totals"]
                if (night["open_deals"] if night["is_duplicate"] else table["deals_done"])
                else None,
                "deals_done": table["deals_done"],
                "deal_count": table["deal_count"],
                "is_over": table["is_over"],
            }
            for table in night["tables"]
        ],
        "sitting_out": [each["name"] for each in night["sitting_out"]],
        "ranked_deals": night["ranked_deals"],
        "is_ranking_whole": night["is_ranking_whole"],
        "ranking": [{"name": each["name"], "margin": each["margin"]} for each in night["ranking"]],
        "next": next_round,
    }


async def _give(caller: Caller, coded: Coded) -> protocol.ScreenCode:
    database = caller.app[Database]
    if not await database.read(codes.code_of, coded.id):
        caller.spend("links")
    return {"code": await database.write(codes.give, coded, caller.app.clock.now())}


def _club_and_next(db: Connection, night_id: str) -> tuple[str, str | None] | None:
    column = stored_nights.c
    night = db.execute(select(column.club_id, column.at).filter_by(id=night_id)).first()
    if night is None:
        return None
    is_later = (column.at > night.at) & (column.at < night.at + _EVENING_SECONDS)
    later = select(column.id).filter_by(club_id=night.club_id).where(is_later)
    return night.club_id, db.scalar(later.order_by(column.at).limit(1))
