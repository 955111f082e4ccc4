"""Taking in games that were played elsewhere: finished on a device, or listed in an export."""

from __future__ import annotations

from dataclasses import replace

from barbu.bots.levels import LEVELS
from barbu.engine.record import parse_record, read_record
from barbu.features.pads.live.pad import new_pad
from barbu.features.pads.store import Writer
from barbu.features.pads.use_cases.copies import checked_copy
from barbu.features.players import protocol
from barbu.features.players.imports import Exported, add_copy, read_game
from barbu.features.players.protocol import ImportedGame
from barbu.features.players.sql import games as games_sql
from barbu.features.players.use_cases.games import forget_pad
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import GUIDED, Room, Seat
from barbu.features.tables.model.seating import ME
from barbu.features.tables.sql.use_cases import forget_table
from barbu.features.tables.store import TableToCreate
from barbu.features.tables.visits import new_person
from barbu.refusals import RequestError
from barbu.rules.fields import Field
from barbu.rules.limits import PLAYER_COUNTS
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller
from barbu.service.charges import storing
from barbu.service.protocol import Created
from barbu.service.sizes import json_bytes, record_bytes
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case


@use_case("PUT /player/finished-tables/{origin}", is_private=True)
async def add_finished_table(
    caller: Caller,
    origin: protocol.Origin,
    content: bytes,
    seats: str,
    played_at: protocol.Time,
    portrait: Portrait | None = None,
    guided: bool = False,
    hints: bool = False,
    take_backs: bool = False,
) -> Created:
    """The record of a game that was finished on a device. `seats` are "me" and bot levels, with
    commas between. It is kept once, however often it is sent."""
    app, key = caller.app, caller.require_key()
    if known := await app[Database].read(games_sql.copied_table, caller.player_hash, origin):
        return {"id": known}
    caller.spend("requests", HEAVY)
    listed = Field(seats.split(","), "seats", RequestError)
    kinds = [item.choice((ME, *LEVELS)) for item in listed.items()]

    def replay() -> TableToCreate:
        setup, names, deals = read_record(parse_record(content)[0])
        if len(deals) < setup.rules.deal_count(len(names)) or not deals[-1].is_over:
            raise RequestError("player.not_finished")
        people = [number for number, kind in enumerate(kinds) if kind == ME]
        if len(kinds) != len(names) or not people:
            raise listed.fault("player.seats_differ", count=len(names))
        room = Room(tuple(map(Seat, names, kinds)), host=people[0], is_passed_round=len(people) > 1)
        for seat in people:
            person, _ = new_person(names[seat], key, is_stored=True)
            room = room.with_seat(
                seat, person._replace(device_hash=None) if seat > people[0] else person
            )
        room = replace(room, mode=GUIDED if guided else None)
        room = room.with_facts(people[0], portrait=portrait, had_hint=hints, took_back=take_backs)
        log = log_of(deals, len(deals[-1].history), people)
        table_id = tokens.id_for(key, f"table {origin}")
        new, _ = app[OpenTables].new(table_id, setup.rules, room, log)
        at = min(played_at, app.clock.now())
        version = new.table.version._replace(room_at=at, event_at=at)
        return new._replace(table=new.table._replace(version=version))

    async with storing(caller, record_bytes(content), "history"):
        new = await app.off_loop(replay)
        await app[Database].write(games_sql.keep_table_copy, new, origin)
    return {"id": new.id}


@use_case("PUT /player/finished-pads/{origin}", is_private=True)
async def add_finished_pad(
    caller: Caller, origin: protocol.Origin, body: protocol.FinishedPad
) -> Created:
    """A pad that was finished on a device. Only that device corrects it, by sending it again."""
    app, key = caller.app, caller.require_key()
    pad_id, at = tokens.id_for(key, f"pad {origin}"), min(body["played_at"], app.clock.now())
    # It lists the pad, but nobody has its token.
    holder = Writer(*tokens.issue(None)[0], is_keeper=False)._replace(
        device_hash=caller.player_hash
    )
    async with storing(caller, json_bytes(body), "history"):
        sheet = await checked_copy(caller, body)
        pad = await app.off_loop(new_pad, pad_id, sheet, at)
        if not pad.summary["winners"]:
            raise RequestError("player.not_finished")
        pad = pad._replace(created_at=min(body["created_at"], at))
        return {"id": await app[Database].write(games_sql.keep_pad_copy, pad, holder, origin)}


@use_case("POST /player/imports", is_private=True)
async def import_game(caller: Caller, content: bytes) -> ImportedGame:
    """Takes one of the `games` of an export. It is kept once, however often it is sent."""
    game = await read_game(caller, content)
    if reply := await _relist(caller, game, game.id):
        return reply
    reply, outdated, is_unlisted = await add_copy(caller, game)
    if is_unlisted:
        return await _relist(caller, game, game.copy_id) or reply
    for each in outdated:
        await (forget_pad if "pad" in game.data else forget_table)(caller, each)
    return reply


async def _relist(caller: Caller, game: Exported, game_id: str) -> ImportedGame | None:
    key = caller.require_key()
    seat = game.field("seat", 0).integer(0, PLAYER_COUNTS[-1])
    held = await caller.app[Database].write(games_sql.relist_table, game_id, key, seat)
    pen = None if held else await caller.app[Database].write(games_sql.relist_pad, game_id, key)
    if own := held or pen:
        return {"outcome": "known" if own.device_hash == caller.player_hash else "relisted"}
    return None
