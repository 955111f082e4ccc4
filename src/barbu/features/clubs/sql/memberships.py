"""What becomes of a player's clubs when the player is merged, exported or deleted."""

from __future__ import annotations

from sqlalchemy import Connection, select, update

from barbu.features.clubs.sql import games, holders
from barbu.features.clubs.sql.schema import club_games, clubs, members
from barbu.features.tables.model.anonymity import NO_NAME
from barbu.service.people import Member, PlayerId

_PRESENT = ~members.c.is_removed


def of_player(db: Connection, player: PlayerId) -> list[dict[str, str]]:
    """Gives the player's memberships for an export, past ones included."""
    query = select(clubs.c.id, clubs.c.name, *members.c["id", "name"]).join_from(members, clubs)
    found = db.execute(query.where(members.c.player == player))
    return [dict(zip(("club", "club_name", "member", "name"), row, strict=True)) for row in found]


def merge(db: Connection, old: PlayerId, new: PlayerId) -> None:
    """Where two players who become one are in one club, the old one's member is left without a
    device, and the new one's takes over as an organiser if it was one."""
    own = select(members.c.club_id).where(members.c.player == new, _PRESENT)
    twice = members.c.player == old, _PRESENT, members.c.club_id.in_(db.scalars(own).all())
    led = db.scalars(select(members.c.club_id).where(*twice, members.c.is_organiser)).all()
    heirs = members.c.player == new, _PRESENT, members.c.club_id.in_(led)
    db.execute(update(members).where(*heirs).values(is_organiser=True))
    db.execute(update(members).where(*twice).values(person=None, player=None, is_organiser=False))


def erase(db: Connection, player: PlayerId) -> None:
    """Removes the player's members and their names, but not their results."""
    own = select(*members.c["club_id", "id", "barred_at"]).filter_by(player=player)
    for club_id, member_id, barred_at in db.execute(own).all():
        nobody = Member(member_id, "", is_removed=True, barred_at=barred_at)._asdict()
        db.execute(update(members).filter_by(club_id=club_id, id=member_id).values(nobody))
        _keep_an_organiser(db, club_id)
        _rename_on_pads(db, club_id, member_id)


def _keep_an_organiser(db: Connection, club_id: str) -> None:
    able = select(*members.c["id", "is_organiser"]).filter_by(club_id=club_id)
    able = able.where(_PRESENT, members.c.person.is_not(None))
    first = db.execute(able.order_by(members.c.is_organiser.desc(), members.c.name)).first()
    if first:
        heir = update(members).filter_by(club_id=club_id, id=first.id)
        db.execute(heir.values(is_organiser=True))
    else:
        db.execute(update(clubs).filter_by(id=club_id).values(is_listed=False))


def _rename_on_pads(db: Connection, club_id: str, member_id: str) -> None:
    own = select(*club_games.c["id", "holders"]).filter_by(club_id=club_id, kind="pad")
    for pad_id, held in db.execute(own).all():
        if member_id in str(held):
            seats = enumerate(games.load(db, club_id, pad_id).holders)
            names = {seat: NO_NAME for seat, each in seats if each[-1]["member"] == member_id}
            holders.rename_on_pad(db, pad_id, names)
