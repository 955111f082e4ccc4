"""The queries on a club's games: which tables and pads are its own, and what they came to."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, false, func, insert, or_, select, update
from typing_extensions import TypedDict

from barbu.features.clubs.model.holders import Holder, Holders
from barbu.features.clubs.model.night import GameKind
from barbu.features.clubs.model.results import MemberId, Result
from barbu.features.clubs.protocol import GameInPlay
from barbu.features.clubs.sql.schema import club_games as games
from barbu.features.clubs.sql.schema import clubs, lock_clubs, seasons
from barbu.features.pads.sql import pads as pads_sql
from barbu.features.pads.sql.pads import pads
from barbu.features.pads.store import StoredPad
from barbu.features.tables.model.room import AtClub, Room
from barbu.features.tables.sql.schema import seats, tables
from barbu.features.tables.sql.tables import CREATED
from barbu.refusals import ConflictError, NotFoundError
from barbu.service.people import Pen
from barbu.service.protocol import PadSummary
from barbu.service.sql.rows import if_sound

_EVENING_SECONDS = 12 * 3600
RECENT_SECONDS = 14 * 24 * 3600  # after this long, an unfinished game or night is no longer news
_MOST_IN_PLAY = 20
_ON_A_PAGE = 20


class StoredGame(NamedTuple):
    id: str
    club_id: str
    kind: GameKind
    night_id: str | None
    holders: Holders  # empty until the game starts
    handovers: Sequence[Sequence[int]]  # each seat and deal in which a duplicate seat passed on
    rev: int  # the revision of a pad
    season: int | None
    number: int | None  # its place in its season, given when it first ends
    result: Result | None
    is_struck: bool


class _Seated(TypedDict):
    holders: Sequence[Sequence[Holder]]
    handovers: Sequence[Sequence[int]]


_GAME = select(*games.c[StoredGame._fields])
# This joins each game to its table or its pad.
WHOLE = games.outerjoin(tables, tables.c.id == games.c.id).outerjoin(pads, pads.c.id == games.c.id)
IS_OVER = func.coalesce(tables.c.is_over, pads.c.is_over)
SUMMARY = func.coalesce(tables.c.summary, pads.c.summary)
_CHANGED_AT = func.coalesce(tables.c.summary_at, pads.c.changed_at)


def create_pad(db: Connection, club: AtClub, pad: StoredPad, keeper: Pen, held: Holders) -> None:
    pads_sql.create(db, pad, keeper)
    _add(db, pad.id, "pad", club, held, pad.created_at)


def _add(
    db: Connection, game_id: str, kind: GameKind, club: AtClub, held: Holders, at: float
) -> None:
    row = {"id": game_id, "club_id": club.id, "kind": kind, "night_id": club.night}
    fresh = {"rev": 0, "is_counted": False, "is_struck": False, "handovers": []}
    db.execute(insert(games), row | fresh | {"holders": held, "created_at": at})


@CREATED.listen
def _add_table(db: Connection, table_id: str, room: Room, at: float) -> None:
    if not room.club or room.mode:  # practice on a club's cards is no game of the club's
        return
    if db.scalar(select(clubs.c.id).filter_by(id=room.club.id)):  # it may have been deleted
        _add(db, table_id, "table", room.club, [], at)


def club_of(db: Connection, game_id: str) -> str | None:
    found: str | None = db.scalar(select(games.c.club_id).filter_by(id=game_id))
    return found


def among(db: Connection, ids: Collection[str]) -> dict[str, StoredGame]:
    return {row.id: _game(row) for row in db.execute(_GAME.where(games.c.id.in_(ids)))}


def load(db: Connection, club_id: str, game_id: str) -> StoredGame:
    row = db.execute(_GAME.filter_by(id=game_id, club_id=club_id)).first()
    if row is None:
        raise NotFoundError("club.unknown_game")
    return _game(row)


def summary_of(db: Connection, game_id: str) -> PadSummary | None:
    """Says how far a game has come, unless its table or pad is gone or damaged."""
    data = db.scalar(select(SUMMARY).select_from(WHOLE).where(games.c.id == game_id))
    return if_sound(PadSummary, data, "game", game_id) if data else None


def players_now(db: Connection, club_id: str, now: float) -> dict[str, set[MemberId]]:
    """Gives who is still at each of this evening's unfinished games."""
    query = _GAME.select_from(WHOLE).where(_is_uncounted(club_id), ~IS_OVER)
    found = list(map(_game, db.execute(query.where(now - _EVENING_SECONDS <= _CHANGED_AT))))
    held = select(*seats.c["table_id", "seat"]).filter_by(is_held=True)
    left = set(map(tuple, db.execute(held.where(seats.c.table_id.in_([g.id for g in found])))))
    return {
        game.id: {
            member
            for seat, own in enumerate(game.holders)
            if (member := own[-1]["member"]) and (game.id, seat) not in left
        }
        for game in found
    }


def in_play(db: Connection, club_id: str, now: float) -> list[GameInPlay]:
    """Gives the recent unfinished games that are not part of a night, the newest first."""
    query = select(games.c.id, games.c.kind, SUMMARY).select_from(WHOLE)
    query = query.where(_is_uncounted(club_id), games.c.night_id.is_(None), ~IS_OVER)
    query = query.where(now - RECENT_SECONDS <= _CHANGED_AT)
    found = db.execute(query.order_by(games.c.created_at.desc()).limit(_MOST_IN_PLAY))
    return [
        {
            "id": game_id,
            "kind": kind,
            "rules_name": summary["rules_name"],
            "players": summary["players"],
            "is_waiting": bool(data.get("is_waiting")),
            "deals_done": summary["deals_done"],
            "deal_count": summary["deal_count"],
        }
        for game_id, kind, data in found
        if (summary := if_sound(PadSummary, data, kind, game_id))
    ]


def uncounted(db: Connection, club_id: str) -> list[StoredGame]:
    """Gives the games that have ended or been corrected and await counting, the earliest first."""
    has_ended = or_(IS_OVER, games.c.played_at.is_not(None))
    query = _GAME.select_from(WHOLE).where(_is_uncounted(club_id), has_ended)
    return list(map(_game, db.execute(query.order_by(_CHANGED_AT, games.c.id))))


def keep_results(db: Connection, club_id: str, counted: Sequence[StoredGame]) -> None:
    """A game's first result numbers it in its season. A changed one restarts the tally."""
    lock_clubs(db, [club_id])
    for game in counted:
        own = select(games).filter_by(id=game.id, is_counted=False).with_for_update()
        row, result = db.execute(own).first(), game.result
        if row is None or row.rev > game.rev or _game(row).holders != game.holders:
            continue  # another process has counted it, or will
        if result and row.played_at is not None:
            result = {**result, "at": row.played_at}
        changes: dict[str, object] = {"result": result, "is_counted": True}
        if row.number is None and result:
            changes |= _put_in_season(db, club_id, row.season, result["at"])
            later = update(clubs).filter_by(id=club_id).where(clubs.c.played_at < result["at"])
            db.execute(later.values(played_at=result["at"]))
        elif result != row.result:
            start_tally_again(db, club_id, row.season)
        db.execute(update(games).filter_by(id=game.id), changes)


def date_ahead(db: Connection, ids: Collection[str], at: float, season: int | None = None) -> None:
    """Says when games that await their first counting have ended, and in which season."""
    own = update(games).where(games.c.id.in_(ids), games.c.played_at.is_(None))
    db.execute(own.values(played_at=at, season=season))


def move(db: Connection, game: StoredGame, season: int, at: float | None) -> None:
    """Gives a finished game of a locked club its place in a season, by its date."""
    if game.result is None or game.number is None:
        raise ConflictError("club.no_result")
    in_old = games.c.club_id == game.club_id, games.c.season == game.season
    own, at = update(games).filter_by(id=game.id), game.result["at"] if at is None else at
    db.execute(own.values(season=None, number=None))
    later = update(games).where(*in_old, games.c.number > game.number)
    db.execute(later.values(number=games.c.number - 1))
    old = update(seasons).filter_by(club_id=game.club_id, number=game.season)
    db.execute(old.values(games=seasons.c.games - 1))
    start_tally_again(db, game.club_id, game.season)
    result = {**game.result, "at": at}
    db.execute(own, _put_in_season(db, game.club_id, season, at) | {"result": result})


def strike(db: Connection, club_id: str, game_id: str, is_struck: bool) -> None:
    lock_clubs(db, [club_id])
    game = load(db, club_id, game_id)
    own = update(games).filter_by(id=game.id, is_struck=not is_struck).values(is_struck=is_struck)
    start_tally_again(db, club_id, db.scalar(own.returning(games.c.season)))


def finished(db: Connection, club_id: str, season: int, before: int | None) -> list[StoredGame]:
    """Gives one page of a season's finished games, the latest first."""
    query = _GAME.filter_by(club_id=club_id, season=season).where(games.c.result.is_not(None))
    if before is not None:
        query = query.where(games.c.number < min(before, 2**31 - 1))
    return list(map(_game, db.execute(query.order_by(games.c.number.desc()).limit(_ON_A_PAGE))))


def results_after(db: Connection, club_id: str, season: int, number: int) -> list[Result]:
    query = select(games.c.id, games.c.result).filter_by(club_id=club_id, season=season)
    query = query.where(games.c.number > number, ~games.c.is_struck).order_by(games.c.number)
    return list(filter(None, map(_result, db.execute(query))))


def _put_in_season(db: Connection, club_id: str, season: int | None, at: float) -> dict[str, Any]:
    """Makes room for a game after those that were played no later, and gives its columns."""
    season = season or db.scalar(select(func.max(seasons.c.number)).filter_by(club_id=club_id))
    own = update(seasons).filter_by(club_id=club_id, number=season)
    number = db.scalar(own.values(games=seasons.c.games + 1).returning(seasons.c.games))
    in_season = games.c.club_id == club_id, games.c.season == season
    earlier = select(games.c.number).where(*in_season, games.c.number.is_not(None))
    earlier = earlier.where(func.coalesce(games.c.played_at, 0) <= at)
    before = db.scalar(earlier.order_by(games.c.number.desc()).limit(1)) or 0
    later = update(games).where(*in_season, games.c.number > before)
    if db.execute(later.values(number=games.c.number + 1)).rowcount:
        start_tally_again(db, club_id, season)
        number = before + 1
    return {"season": season, "number": number, "played_at": at}


def start_tally_again(db: Connection, club_id: str, season: int | None) -> None:
    own = update(seasons).filter_by(club_id=club_id, number=season)
    db.execute(own.values(edition=seasons.c.edition + 1, tallied=0))


def _is_uncounted(club_id: str) -> ColumnElement[bool]:
    return (games.c.club_id == club_id) & (games.c.is_counted == false())  # NOT skips the index


def _game(row: Row[Any]) -> StoredGame:
    lists = {"holders": row.holders, "handovers": row.handovers}
    seated = if_sound(_Seated, lists, "the seats of game", row.id)
    if not seated or not all(seated["holders"]):
        seated = _Seated(holders=[], handovers=[])
    game = StoredGame._make(getattr(row, name) for name in StoredGame._fields)
    return game._replace(result=_result(row), **seated)


def _result(row: Row[*tuple[Any, ...]]) -> Result | None:
    return None if row.result is None else if_sound(Result, row.result, "result", row.id)
