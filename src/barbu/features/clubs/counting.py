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
from barbu.features.clubs.model.results import ContractScores, MemberId, Seating, places_of
from barbu.features.clubs.protocol import GameKind
from barbu.features.clubs.sql import games as games_sql
from barbu.features.clubs.sql import nights, seasons
from barbu.features.clubs.stored import ContractName, Count, NamedResult, Season, StoredGame, Tally
from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.pads.model.entries import Played
from barbu.features.tables.live.open_tables import OpenTables
from barbu.refusals import DamagedError, NotFoundError
from barbu.rules.model import Rules
from barbu.rules.writer import rules_to_data
from barbu.service import tokens
from barbu.service.app import App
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


async def read_scores(app: App, kind: GameKind, game_id: str) -> Scores | None:
    """None if the game is gone or damaged."""
    with suppress(NotFoundError, DamagedError):
        return await (_pad_scores if kind == "pad" else _table_scores)(app, game_id)
    return None


async def follow(app: App, ended: FinishedGame) -> None:
    if game := await app[Database].read(games_sql.find, ended.id):
        await count_games(app, game.club_id)
        for season in await app[Database].read(seasons.of_club, game.club_id):
            if season.tallied < season.games:
                await tally_season(app, game.club_id, season.number)


async def count_games(app: App, club_id: str) -> None:
    games, counts = await app[Database].read(games_sql.uncounted, club_id), []
    for night_id in dict.fromkeys(game.night_id for game in games):
        own = [game for game in games if game.night_id == night_id]
        progress = await app[Database].read(nights.progress, night_id) if night_id else None
        if not progress or not progress.night.is_duplicate:
            for game in own:
                scores = await read_scores(app, game.kind, game.id)
                counts.append(await _count(app, game, scores, None))
        elif progress.is_over:  # until then, a result would tell of deals that are still to come
            night = progress.night
            finished = await finished_tables(app, night.table_ids, night.closed_after)
            totals = [scores.totals for scores in finished.values()]
            sign = 1 if night.winner == "highest" else -1
            places = dict(zip(finished, duplicate.places_at_tables(totals, sign), strict=True))
            for game in own:
                counts.append(await _count(app, game, finished.get(game.id), places.get(game.id)))
    if counts:
        await app[Database].write(games_sql.count, club_id, counts)


async def finished_tables(
    app: App, table_ids: Sequence[str], closed_after: Sequence[int] | None
) -> dict[str, Scores]:
    """Of a duplicate night. Closing it opens the cards, so what is played later does not count."""
    finished = {}
    for place, table_id in enumerate(table_ids):
        scores = await read_scores(app, "table", table_id)
        in_time = scores and (closed_after is None or closed_after[place] == len(scores.deals))
        if scores and scores.is_over and in_time:
            finished[table_id] = scores
    return finished


async def tally_season(
    app: App, club_id: str, number: int, *wanted: MemberId
) -> tuple[Season, Tally]:
    """Only new games are added, unless one has been corrected."""
    async with _tallying.setdefault((app, club_id), asyncio.Lock()):
        season, tally, results = await app[Database].read(
            seasons.load_tally, club_id, number, wanted
        )
        if season.tallied < season.games:
            tally = await app.off_loop(_tally_after, tally, results)
            forms = {member: record["form"] for member, record in tally["records"].items()}
            await app[Database].write(seasons.keep_tally, club_id, season, tally)
            season = season._replace(tallied=season.games, forms={**season.forms, **forms})
        return season, tally


def _tally_after(tally: Tally, results: Sequence[NamedResult]) -> Tally:
    names = {key: name for result in results for key, name in result["names"].items()}
    return {
        "records": standings.after(tally["records"], results),
        "names": {**tally["names"], **names},
    }


async def _count(
    app: App, game: StoredGame, scores: Scores | None, places: Sequence[int] | None
) -> Count:
    rev = scores.rev if scores else game.rev
    if not scores or not scores.is_over or not scores.deals or not any(game.members):
        return Count(game.id, rev, None)
    at = game.result["at"] if game.result else app.clock.now()
    result = await app.off_loop(_result, scores, game.members, places, at)
    return Count(game.id, rev, result)


def _result(
    scores: Scores, members: Seating, places: Sequence[int] | None, at: float
) -> NamedResult:
    rules = scores.rules.for_players(len(scores.totals))
    data = rules_to_data(rules.without_variants())
    # A contract is averaged only with itself under the same values.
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


async def _table_scores(app: App, table_id: str) -> Scores:
    live = await app[OpenTables].find(table_id)
    await live.refresh()
    game = live.table.require_started().game
    deals = await live.off_loop_if_heavy(
        lambda: [(deal.contract or "", deal.scores) for deal in game.finished_deals]
    )
    return Scores(game.rules, deals, game.totals, game.is_over)


async def _pad_scores(app: App, pad_id: str) -> Scores:
    pad = await app[OpenPads].find(pad_id)
    sheet, seats = pad.sheet, sorted(range(len(pad.player_ids)), key=pad.player_ids.__getitem__)
    deals = [
        (row.contract, [sheet.scores_at(place)[seat] for seat in seats])
        for place, row in enumerate(sheet.rows)
        if isinstance(row, Played)
    ]
    totals = [sheet.totals[seat] for seat in seats]
    return Scores(sheet.setup.rules, deals, totals, sheet.is_over, pad.stored.rev)
