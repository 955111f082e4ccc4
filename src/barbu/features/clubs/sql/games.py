"""The queries on a club's games: which tables and pads are its own, and what they came to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, false, func, insert, or_, select, update

from barbu.features.clubs.model.night import GameKind
from barbu.features.clubs.model.results import Result, Seating
from barbu.features.clubs.protocol import GameInPlay
from barbu.features.clubs.sql.schema import club_games as games
from barbu.features.clubs.sql.schema import clubs, lock_clubs, members, seasons
from barbu.features.pads.sql import pads as pads_sql
from barbu.features.pads.sql.pads import PLACING, SAVED, pads
from barbu.features.pads.store import StoredPad
from barbu.features.tables.model.room import AtClub, Room
from barbu.features.tables.sql.schema import tables
from barbu.features.tables.sql.tables import CREATED, STARTED
from barbu.refusals import NotFoundError
from barbu.service.people import Member, Pen
from barbu.service.protocol import PadSummary
from barbu.service.rights import Place
from barbu.service.sql.rows import if_sound

RECENT_SECONDS = 14 * 24 * 3600  # after this long, an unfinished game or night is no longer news
_MOST_IN_PLAY = 20
_ON_A_PAGE = 20


class StoredGame(NamedTuple):
    id: str
    club_id: str
    kind: GameKind
    night_id: str | None
    members: Seating  # by the seats that the game began in
    rev: int  # the revision of a pad
    number: int | None  # its place in its season, given when it first ends
    result: Result | None
    is_struck: bool


_GAME = select(*games.c[StoredGame._fields])
# This joins each game to its table or its pad.
WHOLE = games.outerjoin(tables, tables.c.id == games.c.id).outerjoin(pads, pads.c.id == games.c.id)
IS_OVER = func.coalesce(tables.c.is_over, pads.c.is_over)
SUMMARY = func.coalesce(tables.c.summary, pads.c.summary)
_CHANGED_AT = func.coalesce(tables.c.summary_at, pads.c.changed_at)


def create_pad(db: Connection, club: AtClub, pad: StoredPad, keeper: Pen, seated: Seating) -> None:
    pads_sql.create(db, pad, keeper)
    _add(db, pad.id, "pad", club, seated, pad.created_at)


def _add(
    db: Connection, game_id: str, kind: GameKind, club: AtClub, seated: Seating, at: float
) -> None:
    row = {"id": game_id, "club_id": club.id, "kind": kind, "night_id": club.night}
    fresh = {"rev": 0, "is_counted": False, "is_struck": False}
    db.execute(insert(games), row | fresh | {"members": seated, "created_at": at})


@CREATED.listen
def _add_table(db: Connection, table_id: str, room: Room, at: float) -> None:
    if not room.club or room.mode:  # practice on a club's cards is no game of the club's
        return
    if db.scalar(select(clubs.c.id).filter_by(id=room.club.id)):  # it may have been deleted
        _add(db, table_id, "table", room.club, [], at)


@STARTED.listen
def _note_start(db: Connection, table_id: str, room: Room) -> None:
    """A game counts for the members who began it, whatever then happens to their seats."""
    if not (club := room.club) or room.mode:
        return
    query = select(*members.c["player", "id"]).filter_by(club_id=club.id, is_removed=False)
    by_player = {row.player: row.id for row in db.execute(query) if row.player}
    ids = [by_player.get(room.player_at(seat)) for seat in range(len(room.seats))]
    once = [None if each in ids[:seat] else each for seat, each in enumerate(ids)]
    db.execute(update(games).filter_by(id=table_id).values(members=once))


@SAVED.listen
def _note_write(db: Connection, pad_id: str, rev: int) -> None:
    db.execute(update(games).filter_by(id=pad_id).values(rev=rev, is_counted=False))


@PLACING.listen
def _with_club(db: Connection, pad_id: str, place: Place) -> Place:
    """Adds the members on whom the pens of a club's pad depend."""
    row = db.execute(_GAME.filter_by(id=pad_id)).first()
    if row is None:
        return place
    game = _game(row)
    if db.get_execution_options().get("writes"):
        db.execute(select(clubs.c.id).filter_by(id=game.club_id).with_for_update(read=True))
    query = select(*members.c[Member._fields]).filter_by(club_id=game.club_id)
    place = place._replace(club=game.club_id, members=list(map(Member._make, db.execute(query))))
    keepers = (place.member(pen.player) for pen in place.pens if pen.is_keeper)
    openers = () if game.night_id else (each.id for each in keepers if each)
    return place._replace(named={*filter(None, game.members), *openers})


def club_of(db: Connection, game_id: str) -> str | None:
    found: str | None = db.scalar(select(games.c.club_id).filter_by(id=game_id))
    return found


def load(db: Connection, club_id: str, game_id: str) -> StoredGame:
    row = db.execute(_GAME.filter_by(id=game_id, club_id=club_id)).first()
    if row is None:
        raise NotFoundError("club.unknown_game")
    return _game(row)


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
    has_ended = or_(IS_OVER, games.c.number.is_not(None))
    query = _GAME.select_from(WHOLE).where(_is_uncounted(club_id), has_ended)
    return list(map(_game, db.execute(query.order_by(_CHANGED_AT, games.c.id))))


def keep_results(db: Connection, club_id: str, counted: Sequence[StoredGame]) -> None:
    """A game's first result numbers it in the present season. A changed one restarts the tally."""
    lock_clubs(db, [club_id])
    for game in counted:
        own = select(games).filter_by(id=game.id, is_counted=False).with_for_update()
        row, result = db.execute(own).first(), game.result
        if row is None or row.rev > game.rev:  # another process has counted it, or will
            continue
        changes: dict[str, object] = {"result": result, "is_counted": True}
        if row.number is None and result:
            changes |= _next_number(db, club_id)
            db.execute(update(clubs).filter_by(id=club_id).values(played_at=result["at"]))
        elif result != row.result:
            _start_tally_again(db, club_id, row.season)
        db.execute(update(games).filter_by(id=game.id), changes)


def strike(db: Connection, club_id: str, game_id: str, is_struck: bool) -> None:
    lock_clubs(db, [club_id])
    game = load(db, club_id, game_id)
    own = update(games).filter_by(id=game.id, is_struck=not is_struck).values(is_struck=is_struck)
    _start_tally_again(db, club_id, db.scalar(own.returning(games.c.season)))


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


def _next_number(db: Connection, club_id: str) -> dict[str, object]:
    present = db.scalar(select(func.max(seasons.c.number)).filter_by(club_id=club_id))
    own = update(seasons).filter_by(club_id=club_id, number=present)
    number = db.scalar(own.values(games=seasons.c.games + 1).returning(seasons.c.games))
    return {"season": present, "number": number}


def _start_tally_again(db: Connection, club_id: str, season: int | None) -> None:
    own = update(seasons).filter_by(club_id=club_id, number=season)
    db.execute(own.values(edition=seasons.c.edition + 1, tallied=0))


def _is_uncounted(club_id: str) -> ColumnElement[bool]:
    return (games.c.club_id == club_id) & (games.c.is_counted == false())  # NOT skips the index


def _game(row: Row[Any]) -> StoredGame:
    seated = row.members if isinstance(row.members, list) else []
    return StoredGame._make(row)._replace(result=_result(row), members=seated)


def _result(row: Row[*tuple[Any, ...]]) -> Result | None:
    return None if row.result is None else if_sound(Result, row.result, "result", row.id)
