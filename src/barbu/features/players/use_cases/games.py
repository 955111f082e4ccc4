"""A player's games: a page of them, putting one back on the list, and the export."""

from __future__ import annotations

import json
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Annotated

from annotated_types import Interval

from barbu.engine.record import write_record
from barbu.features.clubs.sql import memberships
from barbu.features.drills.store import MistakeStore
from barbu.features.pads.use_cases.copies import copy_pad
from barbu.features.players import protocol
from barbu.features.players.imports import table_to_export
from barbu.features.players.protocol import Listed, ListedPad, ListedTable
from barbu.features.players.sql import games as games_sql
from barbu.features.players.stored import OwnGame
from barbu.features.players.use_cases import drafts as devices
from barbu.features.players.use_cases.players import list_devices, read_player
from barbu.features.progress.store import ProgressStore
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model import commands
from barbu.features.tables.protocol import TableSummary
from barbu.features.tables.store import DeviceTable
from barbu.features.tables.visits import Visit
from barbu.refusals import DamagedError, ForbiddenError, NotFoundError, TooOftenError
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller
from barbu.service.charges import STORING
from barbu.service.fairness import free
from barbu.service.protocol import File, Natural, PadSummary, refusal_of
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
            yield (b",\n" if number else b"\n") + await caller.app.off_loop(_json, data)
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
    record = await caller.app.off_loop(write_record, live.table.rules, names, deals)
    said = [line.text for line in live.room.chat if line.seat == row.seat and line.kind == "said"]
    return about | {**table_to_export(live.table, row.seat), "record": record, "chat": said}


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace")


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
