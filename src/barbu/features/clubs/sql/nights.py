"""The queries on a club's nights."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from barbu.features.clubs.model.draw import Draw
from barbu.features.clubs.model.night import Night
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
            games.create_pad(db, AtClub(night.club_id, night.id), game, keeper, seated)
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


def latest(db: Connection, club_id: str, most: int) -> list[Night]:
    return [_with_progress(db, night) for night in _latest(db, club_id, most)]


def in_play(db: Connection, club_id: str, now: float) -> str | None:
    """Gives the id of the latest night, if it is recent and not over."""
    since = now - games.RECENT_SECONDS
    return next((n.id for n in latest(db, club_id, 1) if not n.is_over and n.at >= since), None)


def close(db: Connection, club_id: str, night_id: str) -> None:
    """Notes how far each table has come, unless the night is over already."""
    db.execute(select(nights.c.id).filter_by(id=night_id).with_for_update())
    night = load(db, club_id, night_id)
    if not night.is_over:
        closed = night._replace(closed_after=night.deals_done)
        db.execute(update(nights).filter_by(id=night_id).values(data=_data(closed)))


def earlier_draws(db: Connection, club_id: str) -> list[Draw]:
    """Gives the recent nights' draws, and each other recent game as a draw of one table.

    A night that was closed before any deal had been finished was a mistake, and is left out.
    """
    played = [
        night.draw
        for night in _latest(db, club_id, _MOST_NIGHTS)
        if night.closed_after is None or any(night.closed_after)
    ]
    query = select(club_games.c.members).filter_by(club_id=club_id, night_id=None, is_struck=False)
    query = query.where(club_games.c.result.is_not(None)).order_by(club_games.c.created_at.desc())
    seatings = db.scalars(query.limit(_MOST_GAMES))
    return played + [Draw([members]) for members in seatings if isinstance(members, list)]


def _latest(db: Connection, club_id: str, most: int) -> list[Night]:
    found = []
    query = select(nights).filter_by(club_id=club_id).order_by(nights.c.at.desc()).limit(most)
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
