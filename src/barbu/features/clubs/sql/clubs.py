"""The queries on clubs and their members, which change only together with the club's `rev`."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import Connection, insert, select, update

from barbu.features.clubs.protocol import ClubOnHomePage
from barbu.features.clubs.sql import games as club_games
from barbu.features.clubs.sql import nights, seasons
from barbu.features.clubs.sql.schema import clubs, members
from barbu.features.clubs.stored import Club, Member
from barbu.features.tables.sql import tables
from barbu.features.tables.store import SeatMove
from barbu.service.damage import decoding, require
from barbu.service.sql.statements import insert_if_new

_MOST_OWN = 50
_MOST_LISTED = 20
_COLUMNS = Club._fields[:-1]


def create(db: Connection, club: Club, now: float) -> None:
    db.execute(insert(clubs), _row(club) | {"played_at": now})
    _write_members(db, club.id, club.members)
    seasons.add(db, club.id, 1, "", now)


def load(db: Connection, club_id: str) -> Club | None:
    row = db.execute(select(*clubs.c[_COLUMNS]).filter_by(id=club_id)).first()
    if row is None:
        return None
    query = select(*members.c[Member._fields]).filter_by(club_id=club_id).order_by(members.c.name)
    club = Club._make((*row, list(map(Member._make, db.execute(query)))))
    with decoding("club", club_id):
        require(isinstance(club.invitations, list) and isinstance(club.rules, dict | None))
    return club


def change(db: Connection, club: Club, changed: Sequence[Member], move: SeatMove | None) -> bool:
    before = update(clubs).filter_by(id=club.id, rev=club.rev - 1)
    if not db.execute(before, _row(club)).rowcount:
        return False
    _write_members(db, club.id, changed)
    if move:
        tables.move_seats(db, move)
    return True


def for_player(db: Connection, device_hash: str, since: float) -> list[ClubOnHomePage]:
    joined = select(members.c.club_id).filter_by(device_hash=device_hash, is_removed=False)
    latest = select(clubs.c.id, clubs.c.name).order_by(clubs.c.played_at.desc())
    own = db.execute(latest.where(clubs.c.id.in_(joined)).limit(_MOST_OWN)).all()
    others = latest.where(clubs.c.is_listed, clubs.c.id.not_in(joined)).limit(_MOST_LISTED)
    return [
        {
            "id": row.id,
            "name": row.name,
            "is_own": row in own,
            "waiting_tables": sum(
                game["is_waiting"] and "" in game["players"]
                for game in club_games.in_play(db, row.id, since)
            ),
            "night": _night_in_play(db, row.id, since) if row in own else None,
        }
        for row in [*own, *db.execute(others).all()]
    ]


def _night_in_play(db: Connection, club_id: str, since: float) -> str | None:
    found = nights.latest(db, club_id, 1)
    return next((n.night.id for n in found if not n.is_over and n.night.at >= since), None)


def _write_members(db: Connection, club_id: str, changed: Sequence[Member]) -> None:
    for member in changed:
        row = member._asdict() | {"club_id": club_id}
        if not db.execute(insert_if_new(db, members), row).first():
            db.execute(update(members).filter_by(club_id=club_id, id=member.id), row)


def _row(club: Club) -> dict[str, object]:
    return {name: getattr(club, name) for name in _COLUMNS}
