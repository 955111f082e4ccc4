"""Brings a club's results and standings up to date with its tables and pads.

It runs after each game, and again before any reading, so that a crash in between loses nothing.
"""

from __future__ import annotations

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from barbu.engine.deal import Deal
from barbu.features.clubs.model import placing, standings
from barbu.features.clubs.model.holders import Holders, credits, guest, members_of
from barbu.features.clubs.model.night import Night
from barbu.features.clubs.model.placing import Scores, Tables
from barbu.features.clubs.model.results import (
    ContractName,
    ContractScores,
    MemberId,
    Result,
    deals_of,
)
from barbu.features.clubs.model.standings import Tally
from barbu.features.clubs.sql import games, nights, seasons
from barbu.features.clubs.sql.games import StoredGame
from barbu.features.clubs.sql.seasons import Season
from barbu.features.pads.live.open_pads import find_pad
from barbu.features.pads.model.entries import Played
from barbu.features.tables.live.open_tables import OpenTables
from barbu.refusals import DamagedError, NotFoundError
from barbu.rules.writer import rules_to_data
from barbu.service import tokens
from barbu.service.app import App, Caller
from barbu.service.bus import FinishedGame
from barbu.service.sql.database import Database

_tallying: WeakValueDictionary[tuple[App, str], asyncio.Lock] = WeakValueDictionary()  # by club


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
                scores = await _read_scores(app, game)
                is_finished = scores and scores.is_over and (scores.deals or scores.free_rows)
                tables = {0: scores} if scores and is_finished else {}
                game = game._replace(rev=scores.rev if scores else game.rev)
                counted.append(await _with_result(app, game, tables, 0, is_whole=bool(scores)))
        elif night.is_over:  # until then, a result would tell of deals that are still to come
            played = await night_scores(app, night)
            compared, is_whole = placing.compared(played), len(played) == len(night.table_ids)
            for game in own:
                place = night.table_ids.index(game.id)
                counted.append(await _with_result(app, game, compared, place, is_whole))
    if counted:
        await app[Database].write(games.keep_results, club_id, counted)


async def night_scores(app: App, night: Night) -> Tables:
    """Gives each table's scores by its place in the draw, unless it is gone or damaged.

    In duplicate they stop at the deals that are open to all. Closing a night opens all its cards,
    so what is played later does not count.
    """
    tables, stored = {}, await app[Database].read(games.among, night.table_ids)
    for place, table_id in enumerate(night.table_ids):
        if table_id in stored and (scores := await _read_scores(app, stored[table_id])):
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
    app: App, game: StoredGame, tables: Tables, place: int, is_whole: bool
) -> StoredGame:
    """If a table is gone or damaged, an earlier result stands, for whoever now held its seats."""
    if not is_whole and (result := game.result):
        seated = [each.holder["member"] for each in credits(game.holders, deals_of(result))]
        return game._replace(result={**result, "members": seated or result["members"]})
    if place not in tables or not members_of(game.holders):
        return game._replace(result=None)
    return game._replace(result=await app.off_loop(_result, tables, place, app.clock.now()))


def _result(tables: Tables, place: int, at: float) -> Result:
    scores = tables[place]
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
    credited = scores.credits
    result: Result = {
        "at": at,
        "members": [each.holder["member"] for each in credited],
        "totals": scores.totals,
        "places": placing.places(tables, [(place, seat) for seat in range(len(credited))]),
        "contracts": contracts,
        "names": names,
    }
    if leavers := [seat for seat, each in enumerate(credited) if each.left_after is not None]:
        result["leavers"] = leavers
    if len(tables) > 1:
        result["margins"] = [round(each, 1) for each in placing.merits(tables)[place]]
    return result


async def _read_scores(app: App, game: StoredGame) -> Scores | None:
    with suppress(NotFoundError, DamagedError):
        return await (_pad_scores if game.kind == "pad" else _table_scores)(app, game)
    return None


async def _table_scores(app: App, stored: StoredGame) -> Scores:
    live = await app[OpenTables].find_fresh(stored.id)
    game = live.table.require_started().game

    def read() -> Scores:
        finished, seats = game.finished_deals, range(len(game.totals))
        deals = [(deal.contract or "", deal.scores) for deal in finished]
        missed = [{n for n, deal in enumerate(finished) if _is_missed(deal, s)} for s in seats]
        return Scores(game.rules, _holders(stored, len(seats)), deals, game.is_over, missed)

    return await live.off_loop_if_heavy(read)


def _is_missed(deal: Deal, seat: int) -> bool:
    """Says whether a bot made most of that seat's moves for its person."""
    by_bot = sum(deal.history[place][0] == seat for place in deal.by_bot)
    return by_bot > 0 and 2 * by_bot > sum(mover == seat for mover, _ in deal.history)


async def _pad_scores(app: App, stored: StoredGame) -> Scores:
    pad = await find_pad(Caller(app), stored.id)
    sheet, seats = pad.sheet, sorted(range(len(pad.player_ids)), key=pad.player_ids.__getitem__)
    deals: list[tuple[str, Sequence[int]]] = []
    free_rows = []
    for place, row in enumerate(sheet.rows):
        points = [sheet.scores_at(place)[seat] for seat in seats]
        if isinstance(row, Played):
            deals.append((row.contract, points))
        elif row:
            free_rows.append((len(deals), points))
    holders = _holders(stored, len(seats))
    return Scores(sheet.setup.rules, holders, deals, sheet.is_over, (), free_rows, pad.stored.rev)


def _holders(game: StoredGame, seats: int) -> Holders:
    """Where they are damaged, nobody is known to have played."""
    return game.holders if len(game.holders) == seats else [[guest("")]] * seats
