"""Following a night, and keeping a duplicate night's cards secret until all have played them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from barbu.features.clubs import protocol
from barbu.features.clubs.counting import Scores, night_scores
from barbu.features.clubs.model import duplicate
from barbu.features.clubs.model.night import Night
from barbu.features.clubs.model.results import Seating
from barbu.features.clubs.sql import nights
from barbu.features.clubs.use_cases.clubs import (
    Names,
    acting,
    load_club,
    member_state,
    names_in,
    night_summary,
)
from barbu.features.tables.live.live_table import LiveTable
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.room import Room
from barbu.features.tables.visits import OPEN_DEALS
from barbu.refusals import ForbiddenError, NotFoundError
from barbu.service.app import App, Caller
from barbu.service.protocol import Natural
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

Tables = Mapping[int, Scores]  # by their place in the draw


@use_case("GET /clubs/{club_id}/nights/{night_id}")
async def read_night(caller: Caller, club_id: str, night_id: str) -> protocol.NightState:
    """Shows how far each table of a night has come and, in duplicate, the ranking."""
    club = await load_club(caller, club_id)
    night, tables = await _load_night(caller, club_id, night_id)
    own, named = club.own_member(await acting(caller)), names_in(club)
    compared = _compared(tables) if night.is_duplicate else {}
    return {
        **night_summary(night),
        "club_name": club.name,
        "own": member_state(own) if own else None,
        "kind": night.kind,
        "winner": night.winner,
        "is_closed": night.closed_after is not None,
        "tables": [_table_state(caller.app, night, n, each, named) for n, each in tables.items()],
        "sitting_out": [named[member] for member in night.draw.sitting_out],
        "open_deals": _open_deals(tables) if night.is_duplicate else 0,
        "ranking": _ranking(night, compared, named),
    }


@use_case("GET /clubs/{club_id}/nights/{night_id}/deals/{number}")
async def read_night_deal(
    caller: Caller, club_id: str, night_id: str, number: Natural
) -> protocol.NightDeal:
    """Shows how each table played a duplicate deal, counted from 0, once all have finished it."""
    named = names_in(await load_club(caller, club_id))
    night, tables = await _load_night(caller, club_id, night_id)
    played = {place: each for place, each in tables.items() if number < len(each.deals)}
    if night.is_duplicate and not played and not night.is_over:
        raise ForbiddenError("night.sealed")
    if not night.is_duplicate or not played:
        raise NotFoundError("review.no_such_deal")
    compared = duplicate.compare([each.deals[number][1] for each in played.values()], night.sign)
    rows: list[protocol.DealAtTable] = []
    for place, comparisons in zip(played, compared, strict=True):
        live = await caller.app[OpenTables].find(night.table_ids[place])
        deal = live.table.require_started().game.finished_deals[number]
        rows.append(
            {
                "id": live.id,
                "number": place + 1,
                "seats": _seated(night.draw.tables[place], live, named),
                "contract": deal.rules.contract(deal.contract or "").titles(),
                "doubles": deal.terms.doubles,
                "scores": deal.scores,
                "margins": [round(each.margin, 1) for each in comparisons],
            }
        )
    return {
        "open_deals": _open_deals(tables),
        "declarer": deal.declarer,
        "hands": deal.dealt,
        "tables": rows,
    }


@OPEN_DEALS.listen
async def _deals_open_to_all(app: App, room: Room) -> int | None:
    """In duplicate, only its own players may see a deal until every table has finished it."""
    night = await _duplicate_night(app, room)
    return night.open_deals if night else None


async def _duplicate_night(app: App, room: Room) -> Night | None:
    night_id = room.club and room.club.is_duplicate and room.club.night
    return await app[Database].read(nights.find, night_id) if night_id else None


async def _load_night(caller: Caller, club_id: str, night_id: str) -> tuple[Night, Tables]:
    night = await caller.app[Database].read(nights.load, club_id, night_id)
    caller.spend("requests", len(night.table_ids) / 10)
    return night, await night_scores(caller.app, night)


def _open_deals(tables: Tables) -> int:
    return max((len(scores.deals) for scores in tables.values()), default=0)


def _compared(tables: Tables) -> Tables:
    """Picks the tables that finished if two did, or else all, over the deals that all played."""
    finished = {place: scores for place, scores in tables.items() if scores.is_over}
    if len(finished) > 1:
        return finished
    common = min((len(scores.deals) for scores in tables.values()), default=0)
    return {place: scores.first_deals(common) for place, scores in tables.items() if common}


def _ranking(night: Night, tables: Tables, named: Names) -> Sequence[protocol.Ranked]:
    compared = duplicate.compare([scores.totals for scores in tables.values()], night.sign)
    ranked: list[protocol.Ranked] = [
        {
            **named[member],
            "table": place,
            "seat": seat,
            "total": tables[place].totals[seat],
            "place": comparisons[seat].place,
            "of": len(tables),
            "margin": round(comparisons[seat].margin, 1),
        }
        for place, comparisons in zip(tables, compared, strict=True)
        for seat, member in enumerate(night.draw.tables[place])
        if member
    ]
    return sorted(ranked, key=lambda each: (-each["margin"], -night.sign * each["total"]))


def _table_state(
    app: App, night: Night, place: int, scores: Scores, named: Names
) -> protocol.NightTable:
    table_id, members = night.table_ids[place], night.draw.tables[place]
    live = app[OpenTables].in_memory.get(table_id)
    away = [False] * len(members)
    if live and not night.is_over and not night.are_over[place]:
        connected = live.connections.everywhere.people
        away = [not seat.bot and seat.person not in connected for seat in live.room.seats]
    seats: list[protocol.NightSeat] = [
        {**each, "is_away": is_away}
        for each, is_away in zip(_seated(members, live, named), away, strict=True)
    ]
    return {
        "id": table_id,
        "number": place + 1,
        "seats": seats,
        "deals_done": night.deals_done[place],
        "deal_count": scores.rules.deal_count(len(members)),
        "is_over": night.are_over[place],
        "totals": scores.totals,
    }


def _seated(members: Seating, live: LiveTable | None, named: Names) -> list[protocol.Named]:
    """Names the seats. A bot goes by its name at the table."""
    return [
        named[member] if member or not live else {"member": None, "name": live.room.seats[n].name}
        for n, member in enumerate(members)
    ]
