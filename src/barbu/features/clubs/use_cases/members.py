"""Joining a club and leaving it, and what organisers do about its members."""

from __future__ import annotations

from barbu.engine.players import is_same_name, read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.model.club import Club, Member
from barbu.features.clubs.sql import clubs
from barbu.features.tables.live.open_tables import OpenTables
from barbu.refusals import ConflictError, ForbiddenError, NotFoundError, RequestError
from barbu.rules.fields import Field
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

LINK_SECONDS = 7 * 24 * 3600
_JOINING = 0.25  # its cost in new games: a whole club may join in one evening, behind one address


@use_case("POST /clubs/{club_id}/members", 201, cookie="needed")
async def add_member(caller: Caller, club_id: str, body: protocol.NewMember) -> protocol.Joined:
    """Joins the club with an invitation, or lets an organiser add somebody who has no device.

    A personal link as `invitation` makes the caller that member, whatever the `name`.
    """
    name = read_name(Field(body["name"], "name", RequestError))
    caller.spend("new_games", _JOINING)
    if "invitation" in body:
        return await _join(caller, club_id, name, tokens.fingerprint(body["invitation"]))
    member = Member(tokens.new_id(), name)

    def added(club: Club) -> Member:
        own = club.own_member(caller)
        if not own or not own.is_organiser:
            raise ForbiddenError("club.wrong_invitation")
        return member

    await caller.app[Database].write(clubs.put_member, club_id, added)
    return {"member": member.id, "token": None}


@use_case("PATCH /clubs/{club_id}/members/{member_id}")
async def change_member(
    caller: Caller, club_id: str, member_id: str, body: protocol.MemberChanges
) -> None:
    """Lets an organiser change a member's name or role, and any member change their own name."""

    def changed(club: Club) -> Member:
        if club.require_member(caller).id != member_id or "is_organiser" in body:
            club.require_organiser(caller)
        member = club.member(member_id)
        given = Field(body.get("name", member.name), "name", RequestError)
        name = read_name(given, stored=[member.name])
        is_organiser = body.get("is_organiser", member.is_organiser)
        return member._replace(name=name, is_organiser=is_organiser)

    await caller.app[Database].write(clubs.put_member, club_id, changed)


@use_case("DELETE /clubs/{club_id}/members/{member_id}")
async def remove_member(caller: Caller, club_id: str, member_id: str) -> None:
    """Lets a member leave, or an organiser remove one. Their games still count for the others."""

    def removed(club: Club) -> Member:
        own = club.require_member(caller)
        if own.id == member_id:
            # Their device stays known, so that deleting its player can take the name away.
            return own._replace(
                is_removed=True, is_organiser=False, token_hash=None, link_hash=None
            )
        club.require_organiser(caller)
        return club.member(member_id)._replace(is_removed=True)

    await caller.app[Database].write(clubs.put_member, club_id, removed)


@use_case("POST /clubs/{club_id}/members/{member_id}/return")
async def restore_member(caller: Caller, club_id: str, member_id: str) -> None:
    """Lets an organiser bring a removed member back as they were, but not one who chose to go."""

    def restored(club: Club) -> Member:
        club.require_organiser(caller)
        member = club.member(member_id, or_removed=True)
        if not member.name:  # their player has been deleted
            raise NotFoundError("club.unknown_member")
        if not member.is_removed:
            return member
        if not member.token_hash and (member.ticket or member.device_hash):  # they gave it up
            raise ConflictError("club.has_left", name=member.name)
        for other in club.members:
            if member.device_hash and other.device_hash == member.device_hash:
                raise ConflictError("club.has_rejoined", name=member.name, other=other.name)
            if is_same_name(other.name, member.name, are_stored=True):
                raise ConflictError("club.name_reused", name=other.name)
        return member._replace(is_removed=False)

    await caller.app[Database].write(clubs.put_member, club_id, restored)


@use_case("POST /clubs/{club_id}/members/{member_id}/link", 201)
async def make_personal_link(caller: Caller, club_id: str, member_id: str) -> protocol.Invitation:
    """Gives an organiser a link for a member who has no device, or has lost it. It works once."""
    secret, until = tokens.new_secret(), caller.app.clock.now() + LINK_SECONDS

    def linked(club: Club) -> Member:
        club.require_organiser(caller)
        member = club.member(member_id)
        return member._replace(link_hash=tokens.fingerprint(secret), link_until=until)

    await caller.app[Database].write(clubs.put_member, club_id, linked)
    return {"invitation": secret}


async def _join(caller: Caller, club_id: str, name: str, invitation: str) -> protocol.Joined:
    app, new_id, (issued, token) = caller.app, tokens.new_id(), tokens.issue(caller.player_key)

    def joined(club: Club) -> Member:
        nonlocal issued, token
        own = club.member_on(caller.player_hash)
        for member in club.members:
            if member.link_hash == invitation and member.link_until > app.clock.now():
                if own not in (None, member):
                    raise ConflictError("club.already_member", name=own.name)
                return Member(member.id, member.name, member.is_organiser, *issued)
        if invitation not in club.invitations:
            raise ForbiddenError("club.wrong_invitation")
        if own and is_same_name(own.name, name):  # the request has been sent twice
            token = tokens.token_for(caller.player_key, own.ticket or "")
            return own
        if own:  # a device is one member, so anybody else who joins through it has only a token
            issued, token = tokens.issue(None)
        return Member(new_id, name, not club.members, *issued)

    try:
        before = await app[Database].write(clubs.put_member, club_id, joined)
    except ConflictError as error:
        if error.code == "table.device_seated":  # the reader is at no table, so name the cause
            raise ConflictError("club.shared_a_table") from error
        raise
    if before and before.token_hash:
        await app[OpenTables].refresh_tables_of(before.token_hash)
    return {"member": before.id if before else new_id, "token": token}
