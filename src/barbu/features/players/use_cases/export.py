"""Giving a player all that a server keeps of them, as one file."""

from __future__ import annotations

import json
import time
from collections.abc import AsyncIterator, Mapping

from barbu.engine.record import write_record
from barbu.features.clubs.sql import memberships
from barbu.features.pads.use_cases.copies import copy_pad
from barbu.features.players.imports import table_to_export
from barbu.features.players.protocol import ListedPad, ListedTable
from barbu.features.players.sql import games, players
from barbu.features.players.use_cases.drafts import list_drafts
from barbu.features.players.use_cases.players import list_devices, read_player
from barbu.features.progress.store import ProgressStore
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.visits import Visit
from barbu.refusals import DamagedError, ForbiddenError, NotFoundError
from barbu.service.app import HEAVY, Caller
from barbu.service.fairness import free
from barbu.service.protocol import File, refusal_of
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

_FORMAT = {"format": "barbu-player", "version": 1}
_BYTES_PER_REQUEST = 10_000


@use_case("GET /player/export", file=dict, cookie="needed", is_private=True)
async def export_player(caller: Caller) -> File:
    """Gives all that is the player's as one JSON object.

    It comes in pieces, since thousands of games take a while to replay.
    """
    app, actor, player = caller.app, caller.as_player(), caller.player
    read = app[Database].read
    caller.spend("links")
    caller.spend("requests", HEAVY + await read(games.bytes_of, player) // _BYTES_PER_REQUEST)
    caller = caller._replace(spend=free)  # it is paid for, and must not be refused half way
    head = {
        **_FORMAT,
        "settings": (await read_player(caller))["settings"],
        **await list_devices(caller),
        "house_rules": [copy for copy in await list_drafts(caller) if copy["draft"]],
        "mistakes": await read(players.mistakes_of, player),
        "clubs": await read(memberships.of_player, player),
        "quality": (await app[ProgressStore].qualities_of(player, None)).latest,
    }
    listed = await read(games.listed, actor, False) + await read(games.listed, actor, True)

    async def pieces() -> AsyncIterator[bytes]:
        yield _json(head)[:-1] + b', "games": ['
        for number, game in enumerate(listed):
            data = await _exported(caller, game)
            yield (b",\n" if number else b"\n") + await app.off_loop(_json, data)
        yield b"\n]}\n"

    return File(pieces(), "application/json", time.strftime("barbu-player-%Y-%m-%d.json"))


async def _exported(caller: Caller, game: ListedTable | ListedPad) -> Mapping[str, object]:
    """A game that cannot be given, such as a daily deal that is still sealed, says why."""
    about = {"id": game["id"], "played_at": game["played_at"]}
    about |= {"is_from_device": bool(game["origin"]), "origin": game["origin"]}
    try:
        if "seat" not in game:
            return about | {"pad": await copy_pad(caller, game["id"])}
        live, seat = await caller.app[OpenTables].look_at(game["id"]), game["seat"]
        deals = await Visit(caller, live, live.room.seats[seat].person).open_deals()
    except (DamagedError, ForbiddenError, NotFoundError) as error:
        return about | {"refusal": refusal_of(error)}
    names = [each.recorded_name for each in live.room.seats]
    record = await caller.app.off_loop(write_record, live.table.rules, names, deals)
    said = [line.text for line in live.room.chat if line.seat == seat and line.kind == "said"]
    return about | {**table_to_export(live.table, seat), "record": record, "chat": said}


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace")
