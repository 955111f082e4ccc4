"""The queries on clubs and their members."""

from __future__ import annotations

from collections.abc import Callable

from sqlalchemy import Connection, insert, select, update

from barbu.features.clubs.model.club import Club, Member
from barbu.features.clubs.protocol import ClubOnHomePage
from barbu.features.clubs.sql import games, nights, seasons
from barbu.features.clubs.sql.schema import clubs, lock_clubs, members
from barbu.features.tables.sql import tables
from barbu.refusals import NotFoundError
from barbu.service.damage import decoding, require

_MOST_OWN = 50
_MOST_LISTED = 20
_COLUMNS = Club._fields[:-1]


def create(db: Connection, club: Club, now: float) -> None:
    db.execute(insert(clubs), _row(club) | {"rev": 0, "played_at": now})
    db.execute(insert(members).values(club_id=club.id), [each._asdict() for each in club.members])
    seasons.add(db, club.id, 1, "", now)


def load(db: Connection, club_id: str) -> Club:
    row = db.execute(select(*clubs.c[_COLUMNS]).filter_by(id=club_id)).first()
    if row is None:
        raise NotFoundError("club.unknown")
    query = select(*members.c[Member._fields]).filter_by(club_id=club_id).order_by(members.c.name)
    club = Club._make((*row, list(map(Member._make, db.execute(query)))))
    with decoding("club", club_id):
        require(isinstance(club.invitations, list) and isinstance(club.rules, dict | None))
    return club


def change(db: Connection, club_id: str, changed: Callable[[Club], Club]) -> Club:
    """Locks the club, and stores what `changed` makes of it, apart from its members."""
    lock_clubs(db, [club_id])
    club = changed(load(db, club_id))
    db.execute(update(clubs).filter_by(id=club_id), _row(club))
    return club


def put_member(db: Connection, club_id: str, changed: Callable[[Club], Member]) -> Member | None:
    """Locks the club, and stores the new or changed member. Gives the member as they were.

    A member who gets another token has it at their seats too.
    """
    lock_clubs(db, [club_id])
    club = load(db, club_id)
    new = changed(club)
    db.execute(update(clubs).filter_by(id=club_id), {"is_listed": club.with_member(new).is_listed})
    old = next((each for each in club.all_members if each.id == new.id), None)
    statement = update(members).filter_by(club_id=club_id, id=new.id) if old else insert(members)
    db.execute(statement, new._asdict() | {"club_id": club_id})
    if old and old.token_hash and new.token_hash not in (None, old.token_hash):
        tables.move_seats(db, person=old.token_hash, successor=new.seat)
    return old


def for_home_page(db: Connection, device_hash: str, now: float) -> list[ClubOnHomePage]:
    """Gives the player's own clubs and then some listed ones, each with what is on there."""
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
                for game in games.in_play(db, row.id, now)
            ),
            "night": nights.in_play(db, row.id, now) if row in own else None,
        }
        for row in [*own, *db.execute(others).all()]
    ]


def _row(club: Club) -> dict[str, object]:
    return {name: getattr(club, name) for name in _COLUMNS}
