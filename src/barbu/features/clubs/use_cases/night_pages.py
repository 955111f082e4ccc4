"""Following a night: every table's progress and, in duplicate, the ranking and each deal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from barbu.features.clubs import protocol
from barbu.features.clubs.access import member_state, visit_club
from barbu.features.clubs.counting import Scores, read_scores
from barbu.features.clubs.model import duplicate
from barbu.features.clubs.model.results import MemberId, Seating
from barbu.features.clubs.stored import Night, NightProgress
from barbu.features.clubs.use_cases.clubs import night_summary
from barbu.features.clubs.use_cases.nights import find_night
from barbu.features.tables.live.live_table import LiveTable
from barbu.features.tables.live.open_tables import OpenTables
from barbu.refusals import ForbiddenError, NotFoundError
from barbu.service.app import Caller
from barbu.service.protocol import Natural
from barbu.service.use_case import use_case

Names = Mapping[MemberId | None, protocol.Named]
Tables = Mapping[int, Scores]  # by their place in the draw; one that has gone is left out


@use_case("GET /clubs/{club_id}/nights/{night_id}")
async def read_night(caller: Caller, club_id: str, night_id: str) -> protocol.NightState:
    found = await visit_club(caller, club_id)
    progress = await find_night(caller, club_id, night_id)
    night, named = progress.night, found.named()
    tables = await _read_tables(caller, progress)
    compared = _compared(night, tables) if night.is_duplicate else {}
    return {
        **night_summary(progress),
        "club_name": found.club.name,
        "own": member_state(found.own) if found.own else None,
        "kind": night.kind,
        "winner": night.winner,
        "is_closed": night.closed_after is not None,
        "tables": [
            _table_state(caller, progress, place, scores, named) for place, scores in tables.items()
        ],
        "sitting_out": [named[member] for member in night.draw.sitting_out],
        "open_deals": _open_deals(tables) if night.is_duplicate else 0,
        "ranking": _ranking(night, compared, named),
    }


@use_case("GET /clubs/{club_id}/nights/{night_id}/deals/{number}")
async def read_night_deal(
    caller: Caller, club_id: str, night_id: str, number: Natural
) -> protocol.NightDeal:
    """What each table did with a duplicate deal, counted from 0, once all have finished it."""
    named = (await visit_club(caller, club_id)).named()
    progress = await find_night(caller, club_id, night_id)
    night, tables = progress.night, await _read_tables(caller, progress)
    played = {place: each for place, each in tables.items() if number < len(each.deals)}
    if night.is_duplicate and not played and not progress.is_over:
        raise ForbiddenError("night.sealed")
    if not night.is_duplicate or not played:
        raise NotFoundError("review.no_such_deal")
    rules = next(iter(played.values())).rules
    compared = duplicate.compare([each.deals[number][1] for each in played.values()], rules.sign)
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
    open_deals = _open_deals(tables)
    return {
        "open_deals": open_deals,
        "declarer": deal.declarer,
        "hands": deal.dealt,
        "tables": rows,
    }


async def _read_tables(caller: Caller, progress: NightProgress) -> Tables:
    """In duplicate, only as far as they are open and count."""
    night, tables = progress.night, {}
    caller.spend("requests", len(night.table_ids) / 10)
    for place, table_id in enumerate(night.table_ids):
        if scores := await read_scores(caller.app, night.kind, table_id):
            count = night.closed_after[place] if night.closed_after else progress.open_deals
            tables[place] = _first_deals(scores, count) if night.is_duplicate else scores
    return tables


def _first_deals(scores: Scores, count: int | None) -> Scores:
    deals = scores.deals[:count]
    totals = [sum(points[seat] for _, points in deals) for seat in range(len(scores.totals))]
    is_over = scores.is_over and len(deals) == len(scores.deals)
    return scores._replace(deals=deals, totals=totals, is_over=is_over)


def _open_deals(tables: Tables) -> int:
    return max((len(scores.deals) for scores in tables.values()), default=0)


def _compared(night: Night, tables: Tables) -> Tables:
    """The tables that finished, if two did; or else all, over the deals that all have played."""
    finished = {place: scores for place, scores in tables.items() if scores.is_over}
    if len(finished) > 1:
        return finished
    common = min((len(scores.deals) for scores in tables.values()), default=0)
    return {place: _first_deals(scores, common) for place, scores in tables.items() if common}


def _ranking(night: Night, tables: Tables, named: Names) -> Sequence[protocol.Ranked]:
    sign = 1 if night.winner == "highest" else -1
    compared = duplicate.compare([scores.totals for scores in tables.values()], sign)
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
    return sorted(ranked, key=lambda each: (-each["margin"], -sign * each["total"]))


def _table_state(
    caller: Caller, progress: NightProgress, place: int, scores: Scores, named: Names
) -> protocol.NightTable:
    table_id, members = progress.night.table_ids[place], progress.night.draw.tables[place]
    live = caller.app[OpenTables].in_memory.get(table_id)
    away = [False] * len(members)
    if live and not progress.is_over and not progress.are_over[place]:
        connected = live.connections.everywhere.people
        away = [not seat.bot and seat.token_hash not in connected for seat in live.room.seats]
    seats: list[protocol.NightSeat] = [
        {**each, "is_away": is_away}
        for each, is_away in zip(_seated(members, live, named), away, strict=True)
    ]
    return {
        "id": table_id,
        "number": place + 1,
        "seats": seats,
        "deals_done": progress.deals_done[place],
        "deal_count": scores.rules.deal_count(len(members)),
        "is_over": progress.are_over[place],
        "totals": scores.totals,
    }


def _seated(members: Seating, live: LiveTable | None, named: Names) -> list[protocol.Named]:
    """A bot goes by its name at the table."""
    return [
        named[member] if member or not live else {"member": None, "name": live.room.seats[n].name}
        for n, member in enumerate(members)
    ]
