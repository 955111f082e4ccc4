"""The queries on clubs and their members."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sqlalchemy import Connection, delete, insert, select, update

from barbu.features.clubs.model.club import Club
from barbu.features.clubs.protocol import ClubOnHomePage
from barbu.features.clubs.sql import games, nights, released, seasons
from barbu.features.clubs.sql.schema import PARTS_OF_A_CLUB, clubs, lock_clubs, members
from barbu.features.contests.sql import ACQUAINTED
from barbu.refusals import NotFoundError
from barbu.service.damage import decoding, require
from barbu.service.people import Member, PlayerId
from barbu.service.sql.people import grants
from barbu.service.sql.statements import insert_if_new

_MOST_OWN = 50
_MOST_LISTED = 20
_COLUMNS = tuple(name for name in Club._fields if name != "all_members")


def create(db: Connection, club: Club, now: float) -> None:
    """Stores a new club, unless one has its id already."""
    if db.execute(insert_if_new(db, clubs), _row(club) | {"rev": 0, "played_at": now}).first():
        founders = [each._asdict() for each in club.members]
        db.execute(insert(members).values(club_id=club.id), founders)
        seasons.add(db, club.id, 1, "", now)


def load(db: Connection, club_id: str) -> Club:
    row = db.execute(select(*clubs.c[_COLUMNS]).filter_by(id=club_id)).first()
    if row is None:
        raise NotFoundError("club.unknown")
    query = select(*members.c[Member._fields]).filter_by(club_id=club_id).order_by(members.c.name)
    club = Club(**row._asdict(), all_members=list(map(Member._make, db.execute(query))))
    with decoding("club", club_id):
        require(isinstance(club.rules, dict | None))
    return club


def locked(db: Connection, club_id: str) -> Club:
    """Loads a club, whose members and roles then stay as they are until the commit."""
    lock_clubs(db, [club_id])
    return load(db, club_id)


def keep(db: Connection, club: Club) -> None:
    db.execute(update(clubs).filter_by(id=club.id), _row(club))


def change_member(db: Connection, club_id: str, changed: Callable[[Club], Member]) -> None:
    club = locked(db, club_id)
    put_member(db, club, changed(club))


def put_member(db: Connection, club: Club, new: Member) -> None:
    """Stores a new or changed member of a locked club."""
    keep(db, club.with_member(new))
    is_known = any(each.id == new.id for each in club.all_members)
    own = update(members).filter_by(club_id=club.id, id=new.id)
    db.execute(own if is_known else insert(members), new._asdict() | {"club_id": club.id})


def end_links(db: Connection, club: Club) -> None:
    """Ends the club's invitations and its members' personal links."""
    subjects = [club.id, *(each.id for each in club.all_members)]
    db.execute(delete(grants).where(grants.c.subject.in_(subjects)))


def remove(db: Connection, club_id: str) -> set[str]:
    """Deletes a club with its members, seasons, nights and results, or raises `NotFoundError`.

    Its tables and pads stay with their players, as ordinary ones. It gives the tables' ids.
    """
    club = locked(db, club_id)
    end_links(db, club)
    table_ids = released.tables_of(db, club_id)
    released.pads_of(db, club_id)
    for part in PARTS_OF_A_CLUB:
        db.execute(delete(part).filter_by(club_id=club_id))
    db.execute(delete(clubs).filter_by(id=club_id))
    return table_ids


def for_home_page(db: Connection, player: PlayerId, now: float) -> list[ClubOnHomePage]:
    """Gives the player's own clubs and then some listed ones, each with what is on there."""
    joined = select(members.c.club_id).filter_by(player=player, is_removed=False)
    latest = select(clubs.c.id, clubs.c.name).order_by(clubs.c.played_at.desc())
    own = db.execute(latest.where(clubs.c.id.in_(joined)).limit(_MOST_OWN)).all()
    listed = latest.where(clubs.c.is_listed, clubs.c.approved_name == clubs.c.name)
    others = listed.where(clubs.c.id.not_in(joined)).limit(_MOST_LISTED)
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


@ACQUAINTED.listen
def _clubmates(db: Connection, player: PlayerId) -> Sequence[PlayerId]:
    present = select(members.c.player).where(~members.c.is_removed)
    own = present.with_only_columns(members.c.club_id).filter_by(player=player)
    return db.scalars(present.where(members.c.club_id.in_(own.correlate(None)))).all()


def _row(club: Club) -> dict[str, object]:
    return {name: getattr(club, name) for name in _COLUMNS}
