"""Brings a club's results and standings up to date with its tables and pads.

It runs after each game, and again before any reading, so that a crash in between loses nothing.
"""

from __future__ import annotations

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from barbu.features.clubs.model import duplicate, standings
from barbu.features.clubs.model.night import GameKind, Night
from barbu.features.clubs.model.results import (
    ContractName,
    ContractScores,
    MemberId,
    Result,
    Seating,
    places_of,
)
from barbu.features.clubs.model.standings import Tally
from barbu.features.clubs.sql import games, nights, seasons
from barbu.features.clubs.sql.games import StoredGame
from barbu.features.clubs.sql.seasons import Season
from barbu.features.pads.live.open_pads import find_pad
from barbu.features.pads.model.entries import Played
from barbu.features.tables.live.open_tables import OpenTables
from barbu.refusals import DamagedError, NotFoundError
from barbu.rules.model import Rules
from barbu.rules.writer import rules_to_data
from barbu.service import tokens
from barbu.service.app import App, Caller
from barbu.service.bus import FinishedGame
from barbu.service.sql.database import Database

_tallying: WeakValueDictionary[tuple[App, str], asyncio.Lock] = WeakValueDictionary()  # by club


class Scores(NamedTuple):
    """A table or a pad as it stands, by the seats that it began in."""

    rules: Rules
    deals: Sequence[tuple[str, Sequence[int]]]  # each one's contract and scores
    totals: Sequence[int]
    is_over: bool
    rev: int = 0

    def first_deals(self, count: int | None) -> Scores:
        deals = self.deals[:count]
        totals = [sum(points[seat] for _, points in deals) for seat in range(len(self.totals))]
        is_over = self.is_over and len(deals) == len(self.deals)
        return self._replace(deals=deals, totals=totals, is_over=is_over)


async def after_game(app: App, ended: FinishedGame) -> None:
    if club_id := await app[Database].read(games.club_of, ended.id):
        await count_games(app, club_id)
        for season in await app[Database].read(seasons.of_club, club_id):
            if season.tallied < season.games:
                await tally_season(app, club_id, season.number)


async def count_games(app: App, club_id: str) -> None:
    """Stores the result of each game that has ended or been corrected."""
    uncounted, counted = await app[Database].read(games.uncounted, club_id), []
    for night_id in dict.fromkeys(game.night_id for game in uncounted):
        own = [game for game in uncounted if game.night_id == night_id]
        night = await app[Database].read(nights.find, night_id) if night_id else None
        if not night or not night.is_duplicate:
            for game in own:
                scores = await _read_scores(app, game.kind, game.id)
                counted.append(await _with_result(app, game, scores, None))
        elif night.is_over:  # until then, a result would tell of deals that are still to come
            tables = await night_scores(app, night)
            finished = {night.table_ids[n]: each for n, each in tables.items() if each.is_over}
            totals = [scores.totals for scores in finished.values()]
            orders = duplicate.places_at_tables(totals, night.sign)
            places = dict(zip(finished, orders, strict=True))
            for game in own:
                scores = finished.get(game.id)
                counted.append(await _with_result(app, game, scores, places.get(game.id)))
    if counted:
        await app[Database].write(games.keep_results, club_id, counted)


async def night_scores(app: App, night: Night) -> dict[int, Scores]:
    """Gives each table's scores by its place in the draw, unless it is gone or damaged.

    In duplicate they stop at the deals that are open to all. Closing a night opens all its cards,
    so what is played later does not count.
    """
    tables = {}
    for place, table_id in enumerate(night.table_ids):
        if scores := await _read_scores(app, night.kind, table_id):
            count = night.closed_after[place] if night.closed_after else night.open_deals
            tables[place] = scores.first_deals(count) if night.is_duplicate else scores
    return tables


async def tally_season(
    app: App, club_id: str, number: int, *wanted: MemberId
) -> tuple[Season, Tally]:
    """Adds the new results to the season's tally, which has at least the `wanted` members."""
    database = app[Database]
    async with _tallying.setdefault((app, club_id), asyncio.Lock()):
        season, tally, results = await database.read(seasons.load_tally, club_id, number, wanted)
        if season.tallied < season.games:
            tally = await app.off_loop(standings.after, tally, results)
            await database.write(seasons.keep_tally, club_id, season, tally)
            forms = {member: record["form"] for member, record in tally["records"].items()}
            season = season._replace(tallied=season.games, forms={**season.forms, **forms})
        return season, tally


async def _with_result(
    app: App, game: StoredGame, scores: Scores | None, places: Sequence[int] | None
) -> StoredGame:
    result = None
    if scores and scores.is_over and scores.deals and any(game.members):
        at = game.result["at"] if game.result else app.clock.now()
        result = await app.off_loop(_result, scores, game.members, places, at)
    return game._replace(rev=scores.rev if scores else game.rev, result=result)


def _result(scores: Scores, members: Seating, places: Sequence[int] | None, at: float) -> Result:
    rules = scores.rules.for_players(len(scores.totals))
    data = rules_to_data(rules.without_variants())
    # The key names the rules too, so that a contract is averaged only where it scores the same.
    values = json.dumps([data["name"], data["deck"], data["contracts"]])
    rules_key = tokens.fingerprint(values)[:8]
    contracts: dict[str, ContractScores] = {}
    names: dict[str, ContractName] = {}
    for contract in dict.fromkeys(rules.play):
        if deals := [points for played, points in scores.deals if played == contract]:
            key = f"{rules_key}/{contract}"
            points = [sum(own) for own in zip(*deals, strict=True)]
            contracts[key] = {"deals": len(deals), "points": points}
            names[key] = {
                "rules_name": dict(rules.name.versions),
                "name": rules.contract(contract).titles(),
            }
    return {
        "at": at,
        "members": list(members),
        "totals": list(scores.totals),
        "places": list(places or places_of([rules.sign * total for total in scores.totals])),
        "contracts": contracts,
        "names": names,
    }


async def _read_scores(app: App, kind: GameKind, game_id: str) -> Scores | None:
    with suppress(NotFoundError, DamagedError):
        return await (_pad_scores if kind == "pad" else _table_scores)(app, game_id)
    return None


async def _table_scores(app: App, table_id: str) -> Scores:
    live = await app[OpenTables].find_fresh(table_id)
    game = live.table.require_started().game
    deals = await live.off_loop_if_heavy(
        lambda: [(deal.contract or "", deal.scores) for deal in game.finished_deals]
    )
    return Scores(game.rules, deals, game.totals, game.is_over)


async def _pad_scores(app: App, pad_id: str) -> Scores:
    pad = await find_pad(Caller(app), pad_id)
    sheet, seats = pad.sheet, sorted(range(len(pad.player_ids)), key=pad.player_ids.__getitem__)
    deals = [
        (row.contract, [sheet.scores_at(place)[seat] for seat in seats])
        for place, row in enumerate(sheet.rows)
        if isinstance(row, Played)
    ]
    totals = [sheet.totals[seat] for seat in seats]
    return Scores(sheet.setup.rules, deals, totals, sheet.is_over, pad.stored.rev)
