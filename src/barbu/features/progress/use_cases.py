"""A player's progress, and the reviews in spare time that it is made of."""

from __future__ import annotations

import datetime as dt
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from itertools import islice
from statistics import fmean
from typing import cast

from barbu.coach import quality
from barbu.coach.verdicts import DecisionData
from barbu.engine.moves import kind_of
from barbu.features.progress import protocol
from barbu.features.progress.figures import court_of, figures_of
from barbu.features.progress.store import GameQuality, ProgressStore, Qualities
from barbu.features.reviews.use_cases import review_unasked
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.state import Table
from barbu.refusals import BusyError, DamagedError, NotFoundError, StorageError
from barbu.service.app import HEAVY, App, Caller
from barbu.service.people import PlayerId
from barbu.service.tokens import mark
from barbu.service.use_case import use_case

_GAMES_SHOWN = 200
_GAMES_FOR_STRENGTHS = 50
_GAMES_FOR_LEVEL = 10
_MOST_NAMED = 3
_DAY = 24 * 3600

logger = logging.getLogger("barbu.app")


@use_case("POST /player/figures", runs="anywhere", is_private=True)
async def read_figures(caller: Caller, body: protocol.OwnNames) -> protocol.Figures:
    """Adds up the results of the finished tables and pads on the player's list."""
    caller.spend("requests", HEAVY)
    return await figures_of(caller, body)


@use_case("GET /player/court", runs="anywhere", is_private=True)
async def read_court(caller: Caller) -> protocol.Court:
    """Says which members of the court suit the player, and how the player has done against each."""
    caller.spend("requests", HEAVY)
    return await court_of(caller)


@use_case("GET /player/progress", runs="anywhere", is_private=True)
async def read_progress(caller: Caller) -> protocol.Progress:
    """Sums up the reviews of the player's games. Guided games and practice do not count."""
    app = caller.app
    caller.spend("requests", HEAVY)
    found = await app[ProgressStore].qualities_of(caller.player, _GAMES_SHOWN)
    can_review = app.thinker.status() != "unavailable"
    return await app.off_loop(_progress, found, can_review, app.clock.now())


async def rate_next_game(
    app: App, player: PlayerId, may_go_on: Callable[[], Awaitable[bool]] | None = None
) -> bool:
    """Reviews the player's latest game that has no figure, or gives False if there is none.

    It asks `may_go_on` after each deal. What it has reviewed is stored, so it may be cut off.
    """
    if (due := await app[ProgressStore].unrated_game(player)) is None:
        return False
    table_id, seat = due
    row = None
    try:
        live = await app[OpenTables].look_at(table_id)
        table, mode = live.table, live.room.mode
        if not mode or mode.contest:
            by_deal = []
            async for review in review_unasked(app, table, seat):
                by_deal.append(review["decisions"])
                if may_go_on and not await may_go_on():
                    return True
            row = _rated(table, seat, by_deal, live.version.event_at)
    except (DamagedError, NotFoundError):
        pass
    except (BusyError, StorageError):  # these do not last, so the game is tried again
        raise
    except Exception:  # it must not block the player's other games
        logger.exception("Fault in reviewing table %s", mark(table_id))
    await app[ProgressStore].keep_quality(player, table_id, seat, row)
    return True


def _rated(
    table: Table, seat: int, by_deal: Sequence[Sequence[DecisionData]], played_at: float
) -> GameQuality | None:
    decisions = [each for deal in by_deal for each in deal]
    if (figure := quality.game_quality(decisions)) is None:
        return None
    by_contract: dict[str, list[DecisionData]] = {}
    game = table.require_started().game
    for deal, own in zip(game.finished_deals, by_deal, strict=True):
        played = [each for each in own if kind_of(each["move"]) != "contract"]
        by_contract.setdefault(deal.contract or "", []).extend(played)
    return {
        "seat": seat,
        "played_at": played_at,
        "rules_name": dict(table.rules.name.versions),
        "quality": figure,
        "has_hints": table.room.seats[seat].had_hint,
        "contracts": {each: quality.share_lost(own) for each, own in by_contract.items()},
        "names": {each: game.rules.contract(each).titles() for each in by_contract},
        "principles": quality.lapses_by_principle(decisions),
        "losses": quality.losses_by_principle(decisions),
    }


def _progress(found: Qualities, can_review: bool, now: float) -> protocol.Progress:
    rows = list(found.latest.values())
    own = [row for row in rows if not row["has_hints"]] or rows
    last, recent = own[:_GAMES_FOR_LEVEL], own[:_GAMES_FOR_STRENGTHS]
    names = {each: name for row in reversed(recent) for each, name in row["names"].items()}

    def contracts(shares: Mapping[str, quality.Share]) -> list[protocol.ContractQuality]:
        return [
            {"name": names.get(each, {"en": each}), "quality": quality.quality(share)}
            for each, share in islice(shares.items(), _MOST_NAMED)
        ]

    def principles(shares: Mapping[str, quality.Share]) -> list[protocol.PrincipleRecord]:
        return [
            {"principle": each, "followed": round(s["of"] - s["lost"]), "times": round(s["of"])}
            for each, s in islice(shares.items(), _MOST_NAMED)
        ]

    good_at, bad_at = map(contracts, quality.standing_out([row["contracts"] for row in recent]))
    kept, broken = map(principles, quality.standing_out([row["principles"] for row in recent]))
    return {
        "quality": round(fmean(row["quality"] for row in last)) if last else None,
        "counted": len(last),
        "marks": quality.MARKS,
        "games": [_listed(table_id, row) for table_id, row in found.latest.items()],
        "waiting": found.waiting if can_review else 0,
        "can_review": can_review,
        "work_on": quality.to_work_on(_losses(last)),
        "strong_contracts": good_at,
        "weak_contracts": bad_at,
        "strong_principles": kept,
        "weak_principles": broken,
        "daily_run": _daily_run(found.contests, now),
    }


def _losses(rows: Sequence[GameQuality]) -> list[Mapping[str, float]]:
    """Games that were rated without their losses go by how often each principle was broken."""
    return [row["losses"] for row in rows if "losses" in row] or [
        {each: share["lost"] for each, share in row["principles"].items()} for row in rows
    ]


def _listed(table_id: str, row: Mapping[str, object]) -> protocol.RatedGame:
    rating = {key: row[key] for key in protocol.Rating.__annotations__}
    return cast(protocol.RatedGame, {"id": table_id, **rating})


def _daily_run(finished: Mapping[str, float], now: float) -> protocol.DailyRun:
    """Counts the days whose daily deal was finished on that day, with which its id begins."""
    days = {
        int(at // _DAY)
        for contest_id, at in finished.items()
        if contest_id.startswith(f"{dt.datetime.fromtimestamp(at, dt.UTC).date()}-")
    }
    runs: dict[int, int] = {}  # by their last day
    for day in sorted(days):
        runs[day] = runs.get(day - 1, 0) + 1
    today = int(now // _DAY)
    return {
        "days": runs.get(today) or runs.get(today - 1, 0),
        "longest": max(runs.values(), default=0),
        "has_today": today in days,
    }
