"""The queries on a club's nights."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select, tuple_, update

from barbu.features.clubs.model import holders
from barbu.features.clubs.model.draw import Draw
from barbu.features.clubs.model.night import Night
from barbu.features.clubs.model.results import MemberId
from barbu.features.clubs.sql import games
from barbu.features.clubs.sql.schema import club_games, nights
from barbu.features.pads.store import StoredPad
from barbu.features.tables.model.room import AtClub
from barbu.features.tables.sql import tables
from barbu.features.tables.store import TableToCreate
from barbu.refusals import DamagedError, NotFoundError
from barbu.service.damage import decoding
from barbu.service.people import Pen, PlayerId, new_person
from barbu.service.protocol import PadSummary
from barbu.service.sql.rows import if_sound, typed

# A draw looks this far back for who has met whom.
_MOST_NIGHTS = 200
_MOST_GAMES = 2000


def create(
    db: Connection, night: Night, new: Sequence[TableToCreate | StoredPad], organiser: PlayerId
) -> bool:
    """Stores the night and its games, or nothing if a table's id or code is taken, and says which.

    The organiser is the keeper of the pads, but none is on their list until they open it.
    """
    row = {"id": night.id, "club_id": night.club_id, "at": night.at, "data": _data(night)}
    db.execute(insert(nights), row)
    for game, seated in zip(new, night.draw.tables, strict=True):
        if isinstance(game, StoredPad):
            keeper = Pen(
                new_person(), organiser, is_keeper=True, is_listed=False, sponsor=organiser
            )
            held = [[holders.member(each)] for each in seated if each]
            games.create_pad(db, AtClub(night.club_id, night.id), game, keeper, held)
        elif not tables.create(db, game):
            db.rollback()
            return False
    return True


def find(db: Connection, night_id: str) -> Night | None:
    row = db.execute(select(nights).filter_by(id=night_id)).first()
    return _with_progress(db, _night(row)) if row else None


def load(db: Connection, club_id: str, night_id: str) -> Night:
    night = find(db, night_id)
    if night is None or night.club_id != club_id:
        raise NotFoundError("night.unknown")
    return night


def latest(db: Connection, club_id: str, most: int, before: str | None = None) -> list[Night]:
    """Gives the latest nights, or the latest of those that were drawn `before` that one."""
    last = load(db, club_id, before) if before else None
    return [_with_progress(db, night) for night in _latest(db, club_id, most, last)]


def count(db: Connection, club_id: str) -> int:
    return db.scalar(select(func.count()).where(nights.c.club_id == club_id)) or 0


def still_playing(db: Connection, club_id: str, now: float) -> list[MemberId]:
    """Gives the members who are at an unfinished game, unless its night has been closed."""
    by_game = games.players_now(db, club_id, now)
    of_games = select(club_games.c.night_id).distinct().where(club_games.c.id.in_(by_game))
    found = (find(db, each) for each in db.scalars(of_games).all() if each)
    closed = {each for night in found if night and night.is_over for each in night.table_ids}
    return sorted({each for game in by_game.keys() - closed for each in by_game[game]})


def in_play(db: Connection, club_id: str, now: float) -> str | None:
    """Gives the id of the latest night, if it is recent and not over."""
    since = now - games.RECENT_SECONDS
    return next((n.id for n in latest(db, club_id, 1) if not n.is_over and n.at >= since), None)


def close(db: Connection, club_id: str, night_id: str, now: float) -> None:
    """Notes how far each table has come, unless the night is over already."""
    db.execute(select(nights.c.id).filter_by(id=night_id).with_for_update())
    night = load(db, club_id, night_id)
    if not night.is_over:
        closed = night._replace(closed_after=night.deals_done)
        db.execute(update(nights).filter_by(id=night_id).values(data=_data(closed)))
        if night.is_duplicate:  # its tables are counted as they stand
            games.date_ahead(db, night.table_ids, now)


def earlier_draws(db: Connection, club_id: str) -> list[Draw]:
    """Gives the recent nights' draws, and each other recent game as a draw of one table.

    A night that was closed before any deal had been finished was a mistake, and is left out.
    """
    played = [
        night.draw
        for night in _latest(db, club_id, _MOST_NIGHTS)
        if night.closed_after is None or any(night.closed_after)
    ]
    query = select(club_games.c.result).filter_by(club_id=club_id, night_id=None, is_struck=False)
    query = query.where(club_games.c.result.is_not(None)).order_by(club_games.c.created_at.desc())
    results = (each for each in db.scalars(query.limit(_MOST_GAMES)) if isinstance(each, dict))
    seatings = (result.get("members") for result in results)
    return played + [Draw([members]) for members in seatings if isinstance(members, list)]


def _latest(db: Connection, club_id: str, most: int, before: Night | None = None) -> list[Night]:
    found = []
    query = select(nights).filter_by(club_id=club_id)
    if before:
        query = query.where(tuple_(nights.c.at, nights.c.id) < (before.at, before.id))
    query = query.order_by(nights.c.at.desc(), nights.c.id.desc()).limit(most)
    for row in db.execute(query):
        with suppress(DamagedError):
            found.append(_night(row))
    return found


def _with_progress(db: Connection, night: Night) -> Night:
    ids = night.table_ids
    deals_done, are_over = dict.fromkeys(ids, 0), dict.fromkeys(ids, False)
    query = select(club_games.c.id, games.SUMMARY, games.IS_OVER).where(club_games.c.id.in_(ids))
    for game_id, data, is_over in db.execute(query.select_from(games.WHOLE)):
        if data and (summary := if_sound(PadSummary, data, night.kind, game_id)):
            deals_done[game_id], are_over[game_id] = summary["deals_done"], bool(is_over)
    return night._replace(deals_done=list(deals_done.values()), are_over=list(are_over.values()))


def _night(row: Row[Any]) -> Night:
    with decoding("night", row.id):
        return typed(Night, row.data)


def _data(night: Night) -> dict[str, object]:
    data = night._asdict() | {"draw": night.draw._asdict()}
    del data["deals_done"], data["are_over"]
    return data
