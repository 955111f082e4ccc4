"""The queries on a club's nights, and on making its games."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from barbu.features.clubs.model.draw import Draw
from barbu.features.clubs.sql import games as club_games
from barbu.features.clubs.sql.schema import club_games as games
from barbu.features.clubs.sql.schema import nights
from barbu.features.clubs.stored import Night, NightProgress, PadToCreate
from barbu.features.pads import sql as pads
from barbu.features.tables.model.room import AtClub
from barbu.features.tables.sql import tables
from barbu.features.tables.store import TableToCreate
from barbu.refusals import DamagedError
from barbu.service.damage import decoding
from barbu.service.protocol import PadSummary
from barbu.service.sql.rows import if_sound, typed

# Of those that a draw looks back on.
_MOST_NIGHTS = 200
_MOST_GAMES = 2000


def create_pad(db: Connection, club_id: str, new: PadToCreate, night_id: str | None = None) -> None:
    pads.create(db, new.pad, new.keeper)
    club_games.add(
        db, new.pad.id, "pad", AtClub(club_id, night_id), new.members, new.pad.created_at
    )


def create(db: Connection, night: Night, new: Sequence[TableToCreate | PadToCreate]) -> bool:
    row = {"id": night.id, "club_id": night.club_id, "at": night.at, "data": _data(night)}
    db.execute(insert(nights), row)
    for game in new:
        if isinstance(game, PadToCreate):
            create_pad(db, night.club_id, game, night.id)
        elif not tables.create(db, game):
            db.rollback()
            return False
    return True


def progress(db: Connection, night_id: str) -> NightProgress | None:
    row = db.execute(select(nights).filter_by(id=night_id)).first()
    return _progress(db, _night(row)) if row else None


def latest(db: Connection, club_id: str, most: int) -> list[NightProgress]:
    return [_progress(db, night) for night in _latest(db, club_id, most)]


def close(db: Connection, night_id: str) -> None:
    night = _night(db.execute(select(nights).filter_by(id=night_id).with_for_update()).one())
    if night.closed_after is None:
        closed = night._replace(closed_after=_progress(db, night).deals_done)
        db.execute(update(nights).filter_by(id=night_id).values(data=_data(closed)))


def earlier_draws(db: Connection, club_id: str) -> list[Draw]:
    """A night that was closed before any deal had been finished was a mistake."""
    played = [
        night.draw
        for night in _latest(db, club_id, _MOST_NIGHTS)
        if night.closed_after is None or any(night.closed_after)
    ]
    query = select(games.c.members).filter_by(club_id=club_id, night_id=None, is_struck=False)
    query = query.where(games.c.result.is_not(None)).order_by(games.c.created_at.desc())
    seatings = db.scalars(query.limit(_MOST_GAMES))
    return played + [Draw([members]) for members in seatings if isinstance(members, list)]


def _latest(db: Connection, club_id: str, most: int) -> list[Night]:
    found = []
    query = select(nights).filter_by(club_id=club_id).order_by(nights.c.at.desc()).limit(most)
    for row in db.execute(query):
        with suppress(DamagedError):
            found.append(_night(row))
    return found


def _progress(db: Connection, night: Night) -> NightProgress:
    query = select(games.c.id, club_games.SUMMARY, club_games.IS_OVER).select_from(club_games.WHOLE)
    deals_done, are_over = dict.fromkeys(night.table_ids, 0), dict.fromkeys(night.table_ids, False)
    for game_id, data, is_over in db.execute(query.where(games.c.id.in_(night.table_ids))):
        if data and (summary := if_sound(PadSummary, data, night.kind, game_id)):
            deals_done[game_id], are_over[game_id] = summary["deals_done"], bool(is_over)
    return NightProgress(night, list(deals_done.values()), list(are_over.values()))


def _night(row: Row[Any]) -> Night:
    with decoding("night", row.id):
        return typed(Night, row.data)


def _data(night: Night) -> dict[str, object]:
    return night._asdict() | {"draw": night.draw._asdict()}
