"""A club's games outside its nights: a table that anybody may sit at, or a pad."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from barbu.features.clubs import protocol
from barbu.features.clubs.access import visit_club
from barbu.features.clubs.model.results import Seating
from barbu.features.clubs.sql import games
from barbu.features.clubs.sql import nights as nights_sql
from barbu.features.clubs.stored import Member, PadToCreate
from barbu.features.pads.live.pad import Pad, new_pad
from barbu.features.pads.model.sheet import Sheet
from barbu.features.pads.sizes import pad_bytes
from barbu.features.pads.store import Writer
from barbu.features.pads.use_cases.pads import give_pen
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.room import AtClub, Seat
from barbu.features.tables.model.seating import ME, OPEN, first_room
from barbu.features.tables.sizes import table_bytes
from barbu.refusals import ForbiddenError, NotFoundError, RequestError
from barbu.rules.length import short_game
from barbu.rules.model import Rules
from barbu.rules.setup import set_up
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.charges import storing
from barbu.service.protocol import CreatedWithToken, Token
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case


@use_case("POST /clubs/{club_id}/tables", 201)
async def open_club_table(
    caller: Caller, club_id: str, body: protocol.NewClubTable
) -> CreatedWithToken:
    """For a member. It waits on the club's page, and counts for the members who start at it."""
    found = await visit_club(caller, club_id)
    own, rules = found.require_member(), await found.rules_or_own(body.get("rules"))
    players = body.get("players", rules.default_players)
    setup = await caller.app.off_loop(set_up, rules, players)
    room = first_room(seat_of(own), [ME, *[OPEN] * (players - 1)])
    room = replace(room, waits_for_host=True, club=AtClub(club_id))
    rules = short_game(setup) if body.get("short") else rules
    size = await caller.app.off_loop(table_bytes, rules, players)
    async with storing(caller, size):
        live = await caller.app[OpenTables].open(rules, room.with_portrait(0, body.get("portrait")))
    return {"id": live.id, "token": found.token_of(own)}


@use_case("POST /clubs/{club_id}/pads", 201)
async def open_club_pad(
    caller: Caller, club_id: str, body: protocol.NewClubPad
) -> CreatedWithToken:
    """For a member. The token is the pad's own, since a pad's link gives it away."""
    found = await visit_club(caller, club_id)
    found.require_member()
    rules, seats = await found.rules_or_own(body.get("rules")), body["seats"]
    if any(len(seat) != 1 for seat in seats):
        raise RequestError("club.member_or_guest")
    names = [seat.get("guest") or found.member(seat.get("member", "")).name for seat in seats]
    members = [seat.get("member") for seat in seats]
    new, token = await caller.app.off_loop(club_pad, caller, rules, names, members)
    caller.app.require_space_in_store()
    size = await caller.app.off_loop(pad_bytes, rules, len(names))
    async with storing(caller, size):
        await caller.app[Database].write(nights_sql.create_pad, club_id, new)
    return {"id": new.pad.id, "token": token}


@use_case("POST /clubs/{club_id}/pads/{pad_id}/pens")
async def take_club_pen(caller: Caller, club_id: str, pad_id: str) -> Token:
    """For an organiser, or a member whom the pad names."""
    own = (await visit_club(caller, club_id)).require_member()
    game = await caller.app[Database].read(games.find, pad_id)
    if not game or (game.club_id, game.kind) != (club_id, "pad"):
        raise NotFoundError("club.unknown_game")

    def require_place(pad: Pad) -> None:
        if not own.is_organiser and own.id not in game.members:
            raise ForbiddenError("club.not_your_pad")

    return await give_pen(caller, pad_id, require_place)


def seat_of(member: Member) -> Seat:
    return Seat(member.name, None, member.token_hash, member.device_hash, member.ticket)


def club_pad(
    caller: Caller, rules: Rules, names: Sequence[str], members: Seating
) -> tuple[PadToCreate, str]:
    """With the caller's token for it. Work for `off_loop`."""
    app, (issued, token) = caller.app, tokens.issue(caller.player_key)
    stored = [name for name, member in zip(names, members, strict=True) if member]
    pad = new_pad(app.shuffler.new_id(), Sheet.new(rules, names, stored), app.clock.now())
    return PadToCreate(pad, Writer(*issued, is_keeper=True), members), token
