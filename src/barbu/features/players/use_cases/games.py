"""A player's games: a page of them, copies of those finished on a device, and the export."""

from __future__ import annotations

import json
from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated

from annotated_types import Interval

from barbu.bots.levels import LEVELS
from barbu.engine.record import parse_record, read_record, write_record
from barbu.features.pads.live.pad import new_pad
from barbu.features.pads.use_cases.copies import checked_copy, copy_pad
from barbu.features.players import protocol
from barbu.features.players.imports import table_to_export
from barbu.features.players.stored import OwnGame
from barbu.features.players.use_cases import drafts as devices
from barbu.features.players.use_cases.players import list_devices, read_player, require_key
from barbu.features.rules.protocol import Listed, ListedPad, ListedTable, PadSummary, TableSummary
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import Mode, Room, Seat
from barbu.features.tables.model.seating import ME
from barbu.features.tables.store import DeviceTable, TableToCreate, Writer
from barbu.features.tables.visits import Visit, new_person
from barbu.refusals import DamagedError, ForbiddenError, NotFoundError, RequestError
from barbu.rules.fields import Field
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller
from barbu.service.charges import storing
from barbu.service.fairness import free
from barbu.service.protocol import Created, refusal_of
from barbu.service.sizes import json_bytes, record_bytes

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


async def list_games(
    caller: Caller,
    finished: bool,
    skip: Annotated[int, Interval(ge=0, lt=2**31)] = 0,
    most: Annotated[int, Interval(ge=1, le=100)] = 10,
) -> protocol.GamesPage:
    """Tables and pads together. Those where it is the player's turn come first, then the latest."""
    found = await caller.app.players.games_of(caller.player_hash, finished, skip, most + 1)
    games = [await _listed(caller, game) for game in found[:most]]
    return {"games": games, "has_more": len(found) > most}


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
    app, key = caller.app, require_key(caller)
    if known := await app.players.copied_table(caller.player_hash, origin):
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
        new, _ = app.tables.new(table_id, setup.rules, room.with_portrait(people[0], portrait), log)
        at = min(played_at, app.clock.now())
        version = new.table.version._replace(room_at=at, event_at=at)
        return new._replace(table=new.table._replace(version=version))

    async with storing(caller, record_bytes(content), "history"):
        new = await app.thinker.compute(replay)
        await app.players.keep_table_copy(new, origin)
    return {"id": new.id}


async def add_finished_pad(
    caller: Caller, origin: protocol.Origin, body: protocol.FinishedPad
) -> Created:
    """A pad that was finished on a device. Only that device corrects it, by sending it again."""
    app, key = caller.app, require_key(caller)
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
        return {"id": await app.players.keep_pad_copy(pad, holder, origin)}


async def export_player(caller: Caller) -> AsyncIterator[bytes]:
    """One JSON object, in pieces, since thousands of games take a while to replay."""
    require_key(caller)
    caller.spend("links")
    stored = await caller.app.players.bytes_of(caller.player_hash)
    caller.spend("requests", HEAVY + stored // _EXPORTED_BYTES_PER_REQUEST)
    caller = caller._replace(spend=free)  # it is paid for, and must not be refused half way
    store, drafts = caller.app.players, await devices.list_drafts(caller)
    head = EXPORT_FORMAT | {"settings": (await read_player(caller))["settings"]}
    head |= await list_devices(caller)
    head |= {"house_rules": [copy for copy in drafts if copy["draft"]]}
    head |= {"mistakes": await _mistakes(caller)}
    head |= {"clubs": await caller.app.clubs.memberships_of(caller.player_hash)}
    head |= {"quality": (await caller.app.store.qualities_of(caller.player_hash, None)).latest}
    games = [
        *await store.games_of(caller.player_hash, False, 0, None),
        *await store.games_of(caller.player_hash, True, 0, None),
    ]

    async def pieces() -> AsyncIterator[bytes]:
        yield _json(head)[:-1] + b', "games": ['
        for number, game in enumerate(games):
            data = await _exported(caller, game)
            yield (b",\n" if number else b"\n") + await caller.app.thinker.compute(
                partial(_json, data)
            )
        yield b"\n]}\n"

    return pieces()


async def _mistakes(caller: Caller) -> list[Mapping[str, object]]:
    store, player = caller.app.store, caller.player_hash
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
    summary = row.summary or await caller.app.tables.rebuilt_summary(row.id)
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
        live = await caller.app.tables.look_at(row.id)
        deals = await Visit(caller, live, live.room.seats[row.seat].token_hash).open_deals()
    except (DamagedError, ForbiddenError, NotFoundError) as error:
        return about | {"refusal": refusal_of(error)}
    names = [seat.name or "?" for seat in live.room.seats]
    record = await caller.app.thinker.compute(partial(write_record, live.table.rules, names, deals))
    said = [line.text for line in live.room.chat if line.seat == row.seat and line.kind == "said"]
    return about | {**table_to_export(live.table, row.seat), "record": record, "chat": said}


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode(errors="replace")
