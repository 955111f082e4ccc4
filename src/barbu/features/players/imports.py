"""Bringing back the games of a player's export, here or at another server or on a device.

A game that is still the player's is listed again. Of any other they get a copy of their own, so a
file gives nobody a seat or a pen. The ids of one game's copies begin alike, with its family.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, cast

from barbu.bots.levels import LEVELS
from barbu.engine.deal import Deal
from barbu.engine.record import parse_record, read_record
from barbu.engine.shuffle import deal_hands
from barbu.features.pads.live.open_pads import find_pad
from barbu.features.pads.live.pad import new_pad
from barbu.features.pads.model.sheet import Sheet
from barbu.features.pads.protocol import PadCopy
from barbu.features.pads.sizes import pad_bytes
from barbu.features.pads.store import DevicePad, PadStore, Writer
from barbu.features.pads.use_cases.copies import checked_copy
from barbu.features.players.protocol import ImportedGame
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.events import Logged, Moved
from barbu.features.tables.model.room import Room, Seat
from barbu.features.tables.model.seating import ME
from barbu.features.tables.model.state import Table
from barbu.features.tables.sizes import table_bytes
from barbu.features.tables.store import DeviceTable, TableStore, TableToCreate
from barbu.features.tables.visits import new_person
from barbu.refusals import DamagedError, NotFoundError, RequestError
from barbu.rules.fields import Field
from barbu.rules.setup import Setup
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller
from barbu.service.charges import storing

ON_DEVICE = "local"  # what the id of a device's game begins with
_FRIEND = "friend"
_FRIENDS_BOT = "strong"
_LAST_TIME = 10**11


class Exported(NamedTuple):
    """One of the `games` of an export, whose record or pad has yet to be checked."""

    id: str
    family: str
    copy_id: str  # the same for one player and one state of the game
    played_at: float
    data: Mapping[str, Any]

    def field(self, key: str, default: object = None) -> Field:
        return Field(self.data.get(key, default), key, RequestError)


class Copied(NamedTuple):
    reply: ImportedGame
    outdated: Sequence[str] = ()  # earlier copies that hold nothing more, for the caller to remove
    is_unlisted: bool = False  # this very copy was made before, and taken off the list


def table_to_export(table: Table, seat: int) -> Mapping[str, object]:
    """What an export says of a table besides its record, so that it can be copied."""
    room = table.room
    others = ME if room.is_passed_round else _FRIEND
    kinds = [ME if n == seat else each.bot or others for n, each in enumerate(room.seats)]
    stage = {"is_waiting": table.position is None, "is_over": table.is_over}
    return {"seat": seat, "seats": kinds, **stage, "has_hints": room.seats[seat].had_hint}


async def read_game(caller: Caller, content: bytes, id_prefix: str = "") -> Exported:
    key = caller.require_key()
    caller.spend("requests", HEAVY)

    def read() -> Exported:
        root = Field(parse_record(content)[0], "", RequestError)
        data = root.mapping()
        game_id = _id(root.child("id", data.get("id")))
        family = _family(_id(root.child("origin", data.get("origin") or game_id)))
        state = json.dumps([family, data.get("record"), data.get("pad")], sort_keys=True)
        copy_id = id_prefix + family + tokens.id_for(key, state)[:-1]
        played_at = _time(root.child("played_at", data.get("played_at")))
        return Exported(game_id, family, copy_id, min(played_at, caller.app.clock.now()), data)

    return await caller.app.off_loop(read)


async def add_copy(caller: Caller, game: Exported) -> Copied:
    if "pad" in game.data:
        return await _add_pad(caller, game)
    if "record" in game.data and not _is_waiting(game):
        return await _add_table(caller, game)
    return Copied({"outcome": "left_out"})


def _is_waiting(game: Exported) -> bool:
    """An export of version 0.1 does not say, but it calls each open seat "?"."""
    record = game.field("record").mapping()
    names = Field(record.get("players"), "players", RequestError).sequence()
    return game.field("is_waiting", not record.get("deals") and "?" in names).flag()


async def _add_pad(caller: Caller, game: Exported) -> Copied:
    app, copy = caller.app, _pad_copy(game.field("pad"))
    sheet, outdated = await checked_copy(caller, copy), []
    versions = _versions(game, await app[PadStore].pads_of(caller.player_hash))
    for kept_id in versions:
        with suppress(DamagedError, NotFoundError):
            kept = await find_pad(caller, kept_id)
            if kept_id == game.copy_id or _continues(kept.sheet, sheet):
                return Copied({"outcome": "known"})
            if _is_copy(kept_id) and len(kept.writers) == 1 and _continues(sheet, kept.sheet):
                outdated.append(kept_id)
    if await app[PadStore].load_pad(game.copy_id):
        return Copied({"outcome": "known"}, is_unlisted=True)
    app.require_space_in_store()
    size = await app.off_loop(pad_bytes, sheet.setup.rules, len(sheet.players))
    async with storing(caller, size, "history"):
        pad = await app.off_loop(new_pad, game.copy_id, sheet, game.played_at)
        pad = pad._replace(created_at=min(copy["created_at"], game.played_at))
        await app[PadStore].create_pad(
            pad, Writer(*tokens.issue(caller.player_key)[0], is_keeper=True)
        )
    app.unfinished_games += not pad.summary["winners"]
    return Copied(_reply(versions, outdated), outdated)


async def _add_table(caller: Caller, game: Exported) -> Copied:
    app, outdated = caller.app, []
    setup, names, deals = await app.off_loop(read_record, game.data["record"])
    if deals and not deals[-1].is_over:
        raise RequestError("record.deal_unfinished", count=len(deals[-1].history))
    versions = _versions(game, await app[TableStore].tables_of(caller.player_hash))
    for kept_id in versions:
        with suppress(DamagedError, NotFoundError):
            table = (await app[OpenTables].look_at(kept_id)).table
            played = table.position.game if table.position else None
            kept = played.finished_deals if played else ()
            if kept_id == game.copy_id or _begins_with(kept, deals):
                return Copied({"outcome": "known"})
            movers = [seat for seat, _ in played.deal.history] if played else []
            has_gone_on = any(not table.room.seats[seat].bot for seat in movers)
            if _is_copy(kept_id) and not has_gone_on and _begins_with(deals, kept):
                outdated.append(kept_id)
    app.require_space_in_store()
    size = await app.off_loop(table_bytes, setup.rules, len(names), deals)
    async with storing(caller, size, "history"):
        new = await app.off_loop(_new_table, caller, game, setup, names, deals)
        if not await app[TableStore].create_table(new, None):
            return Copied({"outcome": "known"}, is_unlisted=True)
    is_redealt = not new.summary["winners"]
    app.unfinished_games += is_redealt
    return Copied({**_reply(versions, outdated), "is_redealt": is_redealt}, outdated)


def _versions(game: Exported, listed: Sequence[DevicePad | DeviceTable]) -> list[str]:
    """The ids of the original and its copies, among the player's games."""
    return [row.id for row in listed if _family(row.id) == game.family]


def _reply(versions: Sequence[str], outdated: Sequence[str]) -> ImportedGame:
    return {"outcome": "updated" if outdated else "second_version" if versions else "added"}


def _new_table(
    caller: Caller, game: Exported, setup: Setup, names: Sequence[str], deals: Sequence[Deal]
) -> TableToCreate:
    """An export shows no hand of a deal in play, so that deal is dealt anew."""
    room, log = _room(caller, game, names), list[Logged]()
    if deals:
        people = [number for number, seat in enumerate(room.seats) if not seat.bot]
        log = log_of(deals, len(deals[-1].history), people)
    if deals and len(deals) < setup.rules.deal_count(len(names)):
        hands = deal_hands(setup, caller.app.shuffler.new_key(), len(deals))
        log[-1] = replace(cast(Moved, log[-1]), hands=hands)
    new, _ = caller.app[OpenTables].new(game.copy_id, setup.rules, room, log)
    version = new.table.version._replace(room_at=game.played_at, event_at=game.played_at)
    return new._replace(table=new.table._replace(version=version))


def _room(caller: Caller, game: Exported, names: Sequence[str]) -> Room:
    """Bots take the friends' seats, under their names."""
    own = game.field("seat").integer(0, len(names) - 1)
    listed = game.field("seats", [_FRIEND] * len(names))
    if len(listed.sequence()) != len(names):
        raise listed.fault("player.seats_differ", count=len(names))
    seats = []
    for number, (name, item) in enumerate(zip(names, listed.items(), strict=True)):
        kind = item.choice((ME, _FRIEND, *LEVELS))
        if number == own or kind == ME:
            person, _ = new_person(name, caller.player_key, is_stored=True)
            seats.append(person if number == own else person._replace(device_hash=None))
        else:
            seats.append(Seat(name, _FRIENDS_BOT if kind == _FRIEND else kind))
    had_hint = game.field("has_hints", False).flag()
    room = Room(tuple(seats), host=own).with_facts(own, had_hint=had_hint)
    return replace(room, is_passed_round=not room.is_solo)


def _pad_copy(field: Field) -> PadCopy:
    """Checks the shape that `checked_copy` takes for granted, which no route has done here."""
    data = field.mapping()

    def part(key: str) -> Field:
        return field.child(key, data.get(key))

    part("rules").mapping()
    part("players").sequence()
    part("is_ended").flag()
    _time(part("created_at"))
    for row in part("rows").items():
        if row.value is not None:
            row.mapping()
    for seating in field.child("seatings", data.get("seatings", [])).items():
        if missing := {"order", "until"} - seating.mapping().keys():
            raise seating.fault("field.missing", key=min(missing))
    return cast(PadCopy, data)


def _continues(later: Sheet, earlier: Sheet) -> bool:
    """Whether `later` holds all that was entered on `earlier`."""
    return (
        (later.setup.rules, later.players) == (earlier.setup.rules, earlier.players)
        and later.seatings == earlier.seatings
        and later.rows[: len(earlier.rows)] == earlier.rows
        and (later.is_ended or not earlier.is_ended or later.rows != earlier.rows)
    )


def _begins_with(deals: Sequence[Deal], first: Sequence[Deal]) -> bool:
    return len(deals) >= len(first) and all(
        (one.dealt, one.history) == (other.dealt, other.history)
        for one, other in zip(deals, first, strict=False)
    )


def _is_copy(game_id: str) -> bool:
    return len(game_id.removeprefix(ON_DEVICE)) == 2 * tokens.ID_LENGTH - 1


def _family(game_id: str) -> str:
    """It does not lead back to the original, which anybody who knows its id may read."""
    if _is_copy(game_id):
        return game_id.removeprefix(ON_DEVICE)[: tokens.ID_LENGTH]
    return tokens.id_for("family", game_id)


def _id(field: Field) -> str:
    if not tokens.could_be_id(field.string()):
        raise field.fault("device.cut_file")
    return field.string()


def _time(field: Field) -> float:
    if type(field.value) not in (int, float) or not 0 <= field.value < _LAST_TIME:
        raise field.fault("device.cut_file")
    return float(field.value)
