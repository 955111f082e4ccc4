"""Joining a club and leaving it, and what organisers do about its members."""

from __future__ import annotations

from sqlalchemy import Connection, delete

from barbu.engine.players import is_same_name, read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.model.club import Club
from barbu.features.clubs.sql import clubs
from barbu.features.clubs.use_cases.clubs import acting, load_club
from barbu.features.clubs.use_cases.games import arrival_of
from barbu.features.clubs.use_cases.one_seat_each import running_nights
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.sql import tables
from barbu.refusals import ConflictError, ForbiddenError, NotFoundError, RequestError
from barbu.rules.fields import Field
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.people import Actor, Grant, Member, new_person, newcomer
from barbu.service.rights import may
from barbu.service.sql.database import Database
from barbu.service.sql.people import admit, find_grant, grants, write_as
from barbu.service.use_case import use_case

_JOINING = 0.25  # its cost in new games: a whole club may join in one evening, behind one address


@use_case("POST /clubs/{club_id}/members", 201, cookie="needed")
async def add_member(caller: Caller, club_id: str, body: protocol.NewMember) -> protocol.Joined:
    """Joins the club with an invitation, or lets an organiser add somebody who has no device.

    A personal link as `invitation` makes the caller that member, whatever the `name`.
    """
    name = read_name(Field(body["name"], "name", RequestError))
    caller.spend("new_games", _JOINING)
    if "invitation" in body:
        return await _join(caller, club_id, name, body["invitation"])
    actor, member = await acting(caller), Member(tokens.new_id(), name)

    def added(club: Club) -> Member:
        if not may("organise", actor.by, club.place()):
            raise ForbiddenError("club.wrong_invitation")
        return member

    await write_as(caller.app, actor, clubs.change_member, club_id, added)
    return {"member": member.id, "token": None}


@use_case("POST /clubs/{club_id}/invitation/check", is_private=True)
async def check_invitation(caller: Caller, club_id: str, body: protocol.GivenInvitation) -> None:
    """Refuses an invitation or a personal link that does not work, without using it up."""
    place = (await load_club(caller, club_id)).place(caller.app.clock.now())
    link = await caller.app[Database].read(find_grant, tokens.fingerprint(body["invitation"]))
    if not may("join", link, place) and not may("become", link, place):
        raise ForbiddenError("club.wrong_invitation")


@use_case("PATCH /clubs/{club_id}/members/{member_id}")
async def change_member(
    caller: Caller, club_id: str, member_id: str, body: protocol.MemberChanges
) -> None:
    """Lets an organiser change a member's name or role, and any member change their own name."""
    actor = await acting(caller)

    def changed(club: Club) -> Member:
        if club.require_member(actor).id != member_id or "is_organiser" in body:
            club.require_organiser(actor)
        member = club.member(member_id)
        given = Field(body.get("name", member.name), "name", RequestError)
        name = read_name(given, stored=[member.name])
        is_organiser = body.get("is_organiser", member.is_organiser)
        return member._replace(name=name, is_organiser=is_organiser)

    await write_as(caller.app, actor, clubs.change_member, club_id, changed)


@use_case("DELETE /clubs/{club_id}/members/{member_id}")
async def remove_member(caller: Caller, club_id: str, member_id: str) -> None:
    """Lets a member leave, or an organiser remove one. Their games still count for the others.

    Removing somebody who has a device ends the invitations so far, since they may know one.
    """
    actor = await acting(caller)

    def removed(club: Club) -> Member:
        own = club.require_member(actor)
        if own.id == member_id:
            # Their player stays known, so that deleting it can take the name away.
            return own._replace(is_removed=True, is_organiser=False, person=None)
        club.require_organiser(actor)
        member = club.member(member_id)
        return member._replace(is_removed=True, barred_at=club.edition + 1 if member.player else 0)

    await write_as(caller.app, actor, clubs.change_member, club_id, removed)


@use_case("POST /clubs/{club_id}/members/{member_id}/return")
async def restore_member(caller: Caller, club_id: str, member_id: str) -> None:
    """Lets an organiser bring a removed member back as they were, but not one who chose to go."""
    actor = await acting(caller)

    def restored(club: Club) -> Member:
        club.require_organiser(actor)
        member = club.member(member_id, or_removed=True)
        if not member.name:  # their player has been deleted
            raise NotFoundError("club.unknown_member")
        if not member.is_removed:
            return member
        if member.player and not member.person:  # they gave it up
            raise ConflictError("club.has_left", name=member.name)
        for other in club.members:
            if member.player and other.player == member.player:
                raise ConflictError("club.has_rejoined", name=member.name, other=other.name)
            if is_same_name(other.name, member.name, are_stored=True):
                raise ConflictError("club.name_reused", name=other.name)
        return member._replace(is_removed=False, barred_at=0)

    await write_as(caller.app, actor, clubs.change_member, club_id, restored)


@use_case("POST /clubs/{club_id}/members/{member_id}/link", 201)
async def make_personal_link(caller: Caller, club_id: str, member_id: str) -> protocol.Invitation:
    """Gives an organiser a link for a member who has no device, or has lost it. It works once."""
    actor = await acting(caller)
    link = actor.give("personal", member_id, tokens.new_secret())

    def replace_earlier(db: Connection) -> None:
        club = clubs.locked(db, club_id)
        club.require_organiser(actor)
        is_earlier = grants.c.hash != tokens.fingerprint(link)
        db.execute(delete(grants).filter_by(subject=club.member(member_id).id).where(is_earlier))

    await write_as(caller.app, actor, replace_earlier)
    return {"invitation": link}


async def _join(caller: Caller, club_id: str, name: str, secret: str) -> protocol.Joined:
    app, actor, moved = caller.app, caller.as_anybody(), set[str]()

    def join(db: Connection) -> protocol.Joined:
        club = clubs.locked(db, club_id)
        link, place = find_grant(db, tokens.fingerprint(secret)), club.place(app.clock.now())
        joiner, own = actor, club.own_member(actor)
        if link and (member := may("become", link, place)):
            if own not in (None, member):
                raise ConflictError("club.already_member", name=own.name)
            db.execute(delete(grants).filter_by(hash=link.hash))
            new = member._replace(person=new_person(), player=actor.player)
            moved.update(_pass_seats(db, member, new, link))
        elif not may("join", link, place):
            raise ForbiddenError("club.wrong_invitation")
        elif own and is_same_name(own.name, name):  # the request has been sent twice
            new = own
        else:
            if own:  # a player is one member, so anybody else who joins here has only a token
                joiner = Actor(newcomer(), None, actor.now)
            new = Member(tokens.new_id(), name, not club.members, new_person(), joiner.player)
        token = joiner.token_for(new.person)
        admit(db, joiner)
        clubs.put_member(db, club, new)
        return {"member": new.id, "token": token}

    joined = await write_as(app, actor, join)
    await app[OpenTables].catch_up(moved)
    return joined


def _pass_seats(db: Connection, old: Member, new: Member, link: Grant) -> set[str]:
    """Gives a member's seats to their new device, and says at which tables.

    During a duplicate night it takes a link that an organiser has made since the draw.
    """
    if not old.person:
        return set()
    try:
        moved = tables.hand_over(db, old.person, arrival_of(new).sitting, is_announced=True)
    except ConflictError as error:  # the reader is at no table, so name the cause
        raise ConflictError("club.shared_a_table") from error
    if any(link.created_at < night.at for night in running_nights(db, moved)):
        raise ConflictError("night.link_too_old")
    return moved
