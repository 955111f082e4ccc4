"""A player's games: a page of them, copies of those finished on a device, and the export."""

from __future__ import annotations

import json
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from annotated_types import Interval

from barbu.bots.levels import LEVELS
from barbu.engine.record import parse_record, read_record, write_record
from barbu.features.clubs.sql import memberships
from barbu.features.drills.store import MistakeStore
from barbu.features.pads.live.pad import new_pad
from barbu.features.pads.store import Writer
from barbu.features.pads.use_cases.copies import checked_copy, copy_pad
from barbu.features.pads.use_cases.pads import forget_pad
from barbu.features.players import protocol
from barbu.features.players.imports import Exported, add_copy, read_game, table_to_export
from barbu.features.players.protocol import ImportedGame, Listed, ListedPad, ListedTable
from barbu.features.players.sql import games as games_sql
from barbu.features.players.stored import OwnGame
from barbu.features.players.use_cases import drafts as devices
from barbu.features.players.use_cases.players import list_devices, read_player
from barbu.features.progress.store import ProgressStore
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model import commands
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import Mode, Room, Seat
from barbu.features.tables.model.seating import ME
from barbu.features.tables.protocol import TableSummary
from barbu.features.tables.store import DeviceTable, TableToCreate
from barbu.features.tables.use_cases.seats import forget_table
from barbu.features.tables.visits import Visit, new_person
from barbu.refusals import DamagedError, ForbiddenError, NotFoundError, RequestError, TooOftenError
from barbu.rules.fields import Field
from barbu.rules.limits import PLAYER_COUNTS
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller
from barbu.service.charges import STORING, storing
from barbu.service.fairness import free
from barbu.service.protocol import Created, File, Natural, PadSummary, refusal_of
from barbu.service.sizes import json_bytes, record_bytes
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

EXPORT_FORMAT = {"format": "barbu-player", "version": 1}
_EXPORTED_BYTES_PER_REQUEST = 10_000

# What is listed for a game that cannot be read.
_NO_PAD = PadSummary(rules_name={}, players=[], deals_done=0, deal_count=0, winners=[])
_NO_TABLE: TableSummary = {
    **_NO_PAD,
    "rules": "",
    "people": [],
    "occasion": None,
    "is_waiting": False,
    "is_passed_round": False,
    "totals": [],
}


@use_case("GET /player/games", is_private=True)
async def list_games(
    caller: Caller,
    finished: bool,
    skip: Annotated[int, Interval(ge=0, lt=2**31)] = 0,
    most: Annotated[int, Interval(ge=1, le=100)] = 10,
) -> protocol.GamesPage:
    """Tables and pads together. Those where it is the player's turn come first, then the latest."""
    found = await caller.app[Database].read(
        games_sql.games_of, caller.player_hash, finished, skip, most + 1
    )
    games = [await _listed(caller, game) for game in found[:most]]
    return {"games": games, "has_more": len(found) > most}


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
        room = replace(room, mode=Mode("lesson", None, 0, None) if guided else None)
        own = (people[0],)
        room = replace(room, hinted=own if hints else (), took_back=own if take_backs else ())
        log = log_of(deals, len(deals[-1].history), people)
        table_id = tokens.id_for(key, f"table {origin}")
        new, _ = app[OpenTables].new(
            table_id, setup.rules, room.with_portrait(people[0], portrait), log
        )
        at = min(played_at, app.clock.now())
        version = new.table.version._replace(room_at=at, event_at=at)
        return new._replace(table=new.table._replace(version=version))

    async with storing(caller, record_bytes(content), "history"):
        new = await app.thinker.compute(replay)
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
        pad = await app.thinker.compute(partial(new_pad, pad_id, sheet, at))
        if not pad.summary["winners"]:
            raise RequestError("player.not_finished")
        pad = pad._replace(created_at=min(body["created_at"], at))
        return {"id": await app[Database].write(games_sql.keep_pad_copy, pad, holder, origin)}


@use_case("GET /player/export", file=dict, cookie="needed", is_private=True)
async def export_player(caller: Caller) -> File:
    """One JSON object, in pieces, since thousands of games take a while to replay."""
    caller.require_key()
    caller.spend("links")
    stored = await caller.app[Database].read(games_sql.bytes_of, caller.player_hash)
    caller.spend("requests", HEAVY + stored // _EXPORTED_BYTES_PER_REQUEST)
    caller = caller._replace(spend=free)  # it is paid for, and must not be refused half way
    drafts = await devices.list_drafts(caller)
    head = EXPORT_FORMAT | {"settings": (await read_player(caller))["settings"]}
    head |= await list_devices(caller)
    head |= {"house_rules": [copy for copy in drafts if copy["draft"]]}
    head |= {"mistakes": await _mistakes(caller)}
    head |= {"clubs": await caller.app[Database].read(memberships.of_player, caller.player_hash)}
    head |= {
        "quality": (await caller.app[ProgressStore].qualities_of(caller.player_hash, None)).latest
    }
    games = [
        *await caller.app[Database].read(games_sql.games_of, caller.player_hash, False, 0, None),
        *await caller.app[Database].read(games_sql.games_of, caller.player_hash, True, 0, None),
    ]

    async def pieces() -> AsyncIterator[bytes]:
        yield _json(head)[:-1] + b', "games": ['
        for number, game in enumerate(games):
            data = await _exported(caller, game)
            yield (b",\n" if number else b"\n") + await caller.app.thinker.compute(
                partial(_json, data)
            )
        yield b"\n]}\n"

    return File(pieces(), "application/json", time.strftime("barbu-player-%Y-%m-%d.json"))


async def _mistakes(caller: Caller) -> list[Mapping[str, object]]:
    store, player = caller.app[MistakeStore], caller.player_hash
    return [
        schedule._asdict() | {"puzzle": await store.find_mistake(player, key)}
        for key, schedule in (await store.mistakes_of(player)).items()
    ]


async def _listed(caller: Caller, game: OwnGame) -> ListedTable | ListedPad:
    row, origin, is_own_turn, due_at = game
    token = tokens.token_for(caller.player_key, row.ticket)
    listed = Listed(
        id=row.id, token=token, played_at=row.played_at, origin=origin, is_damaged=not row.summary
    )
    if not isinstance(row, DeviceTable):
        return {**(row.summary or _NO_PAD), **listed}
    summary = row.summary or await caller.app[OpenTables].rebuilt_summary(row.id)
    listed["is_damaged"] = not summary
    return {
        **(summary or _NO_TABLE),
        **listed,
        "seat": row.seat,
        "is_own_turn": is_own_turn,
        "due_at": due_at,
    }


async def _exported(caller: Caller, game: OwnGame) -> Mapping[str, object]:
    """What cannot be given, such as a daily deal that is still sealed, says why."""
    row = game.row
    about = {"id": row.id, "played_at": row.played_at, "is_from_device": bool(game.origin)}
    about |= {"origin": game.origin}
    try:
        if not isinstance(row, DeviceTable):
            return about | {"pad": await copy_pad(caller, row.id)}
        live = await caller.app[OpenTables].look_at(row.id)
        deals = await Visit(caller, live, live.room.seats[row.seat].token_hash).open_deals()
    except (DamagedError, ForbiddenError, NotFoundError) as error:
        return about | {"refusal": refusal_of(error)}
    names = [seat.name or "?" for seat in live.room.seats]
    record = await caller.app.thinker.compute(partial(write_record, live.table.rules, names, deals))
    said = [line.text for line in live.room.chat if line.seat == row.seat and line.kind == "said"]
    return about | {**table_to_export(live.table, row.seat), "record": record, "chat": said}


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode(errors="replace")


@use_case("PUT /player/tables/{table_id}", is_private=True)
async def restore_table(caller: Caller, table_id: str, seat: Natural = 0) -> None:
    """Puts a table back on the list, if a seat is still the player's, and ends a bot's standing in.

    A player who has several seats there is listed by `seat`.
    """
    app, key = caller.app, caller.require_key()
    if not tokens.could_be_id(table_id):
        raise NotFoundError("home.seat_gone")
    own = await app[Database].write(games_sql.relist_table, table_id, key, seat)
    if not own:
        raise NotFoundError("home.seat_gone")
    if own.is_held and own.token_hash:
        with suppress(DamagedError):
            live = await app[OpenTables].find(table_id)
            await live.refresh()
            if not live.table.is_over:
                await live.send(commands.ComeBack(own.token_hash))


@use_case("PUT /player/pads/{pad_id}", is_private=True)
async def restore_pad(caller: Caller, pad_id: str) -> None:
    """Puts a pad back on the list, unless the player's pen has been taken back."""
    key = caller.require_key()
    if not tokens.could_be_id(pad_id) or not await caller.app[Database].write(
        games_sql.relist_pad, pad_id, key
    ):
        raise NotFoundError("home.pen_gone")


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


@STORING.listen
async def _require_allowance(caller: Caller, size: int) -> None:
    most = caller.most_megabytes
    stored = (
        await caller.app[Database].read(games_sql.bytes_of, caller.player_hash)
        if most and caller.cookie
        else 0
    )
    if most and stored + size > most * 10**6:
        raise TooOftenError("limit.player_bytes", most=most)
