"""What becomes of a player's clubs when the player is merged, exported or deleted."""

from __future__ import annotations

from sqlalchemy import ColumnElement, Connection, select, update

from barbu.features.clubs.model.club import Member
from barbu.features.clubs.sql.schema import club_games, clubs, members
from barbu.features.pads import sql as pads_sql
from barbu.features.pads.sql import pads
from barbu.features.tables.model.anonymity import NO_NAME
from barbu.service.protocol import PadSummary
from barbu.service.sql.rows import if_sound

_PRESENT = ~members.c.is_removed


def of_player(db: Connection, device_hash: str) -> list[dict[str, str]]:
    """Gives the player's memberships for an export, past ones included."""
    query = select(clubs.c.id, clubs.c.name, *members.c["id", "name"]).join_from(members, clubs)
    found = db.execute(query.where(members.c.device_hash == device_hash))
    return [dict(zip(("club", "club_name", "member", "name"), row, strict=True)) for row in found]


def merge(db: Connection, old: str, new: str) -> None:
    """Gives the old player's members to the new player. Where both are in one club, the old one's
    member is left without a device, and the new one's takes over as an organiser if it was one."""
    own = select(members.c.club_id).where(members.c.device_hash == new, _PRESENT)
    twice = members.c.device_hash == old, _PRESENT, members.c.club_id.in_(db.scalars(own).all())
    led = db.scalars(select(members.c.club_id).where(*twice, members.c.is_organiser)).all()
    heirs = members.c.device_hash == new, _PRESENT, members.c.club_id.in_(led)
    db.execute(update(members).where(*heirs).values(is_organiser=True))
    keys = dict.fromkeys(["token_hash", "device_hash", "ticket"])
    db.execute(update(members).where(*twice).values(**keys, is_organiser=False))
    db.execute(update(members).filter_by(device_hash=old).values(device_hash=new))


def erase(db: Connection, is_own: ColumnElement[bool]) -> None:
    """Removes these members and their names, but not their results."""
    for club_id, member_id in db.execute(select(*members.c["club_id", "id"]).where(is_own)).all():
        nobody = Member(member_id, "", is_removed=True)._asdict()
        db.execute(update(members).filter_by(club_id=club_id, id=member_id).values(nobody))
        _keep_an_organiser(db, club_id)
        _rename_on_pads(db, club_id, member_id)


def _keep_an_organiser(db: Connection, club_id: str) -> None:
    able = select(*members.c["id", "is_organiser"]).filter_by(club_id=club_id)
    able = able.where(_PRESENT, members.c.token_hash.is_not(None))
    first = db.execute(able.order_by(members.c.is_organiser.desc(), members.c.name)).first()
    if first:
        heir = update(members).filter_by(club_id=club_id, id=first.id)
        db.execute(heir.values(is_organiser=True))
    else:
        db.execute(update(clubs).filter_by(id=club_id).values(is_listed=False))


def _rename_on_pads(db: Connection, club_id: str, member_id: str) -> None:
    games = select(*club_games.c["id", "members"]).filter_by(club_id=club_id, kind="pad")
    began_in = {
        pad_id: seated.index(member_id)
        for pad_id, seated in db.execute(games)
        if isinstance(seated, list) and member_id in seated
    }
    query = select(*pads.c["id", "players", "player_ids", "summary"]).where(pads.c.id.in_(began_in))
    for pad_id, players, player_ids, summary in db.execute(query.with_for_update()).all():
        if if_sound(PadSummary, summary, "pad", pad_id):
            seat = player_ids.index(began_in[pad_id]) if player_ids else began_in[pad_id]
            players[seat] = f"{NO_NAME} {seat + 1}" if NO_NAME in players else NO_NAME
            row = {"players": players, "summary": summary | {"players": players}}
            db.execute(update(pads).filter_by(id=pad_id), row)
    pads_sql.raise_revs(db, began_in)
