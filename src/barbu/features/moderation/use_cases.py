"""Reporting a name or a line to the server's owner."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping

from barbu.features.clubs.use_cases.clubs import load_club
from barbu.features.contests import sql as contests
from barbu.features.moderation import sql
from barbu.features.moderation.protocol import NewReport
from barbu.features.pads.live.open_pads import find_pad
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.room import ChatLine, Guest, Seat
from barbu.refusals import NotFoundError
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.people import PlayerId
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

# By name and line, the player who wrote them, where that is known. A name alone has no line.
Words = Mapping[tuple[str, str], PlayerId | None]

logger = logging.getLogger("barbu.admin")


@use_case("POST /reports", cookie="ignored", is_private=True)
async def report(caller: Caller, body: NewReport) -> None:
    """Tells the owner of words that are shown somewhere. It takes no others, so none are forged."""
    caller.spend("reports")
    kind, place, name = body["kind"], body["id"], body["name"]
    found = {
        line: by for (each, line), by in (await _words(caller, body)).items() if each == name != ""
    }
    if not found:
        raise NotFoundError("report.gone")
    line, player = found.popitem()
    report_id = tokens.id_for(place, f"{name}\n{line}")[:8]
    new = sql.Report(report_id, kind, place, name, line, player, 1, caller.app.clock.now())
    if await caller.app[Database].write(sql.keep_report, new):
        logger.info(
            "Somebody has reported a %s; see `barbu admin reports`", "line" if line else "name"
        )


async def _words(caller: Caller, body: NewReport) -> Words:
    if body["kind"] == "pad":
        return {(name, ""): None for name in (await find_pad(caller, body["id"])).sheet.players}
    if body["kind"] == "club":
        club = await load_club(caller, body["id"])
        return {(club.name, ""): None} | {
            (m.name, ""): m.player for m in club.all_members if m.name
        }
    if body["kind"] == "contest":
        named = await caller.app[Database].read(contests.players_named, body["id"])
        return {(name, ""): player for name, player in named.items()}
    room = (await caller.app[OpenTables].find_fresh(body["id"])).room
    players: dict[object, PlayerId] = {each.person: each.player for each in room.sittings}
    if "line" in body:
        said = [line for line in room.chat if line.id == body["line"]]
        return {(each.name, each.text): players.get(each.person) for each in said}
    people: Iterable[Seat | Guest | ChatLine] = (*room.chat, *room.guests, *room.seats)
    return {(each.name, ""): players.get(each.person) for each in people if each.person}
