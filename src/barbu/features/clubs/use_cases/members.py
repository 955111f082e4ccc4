"""Joining a club and leaving it, and what organisers do about its members."""

from __future__ import annotations

from barbu.engine.players import is_same_name, read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.access import ClubVisit
from barbu.features.clubs.changes import change, with_member
from barbu.features.clubs.stored import Club, Member
from barbu.refusals import ConflictError, ForbiddenError, NotFoundError, RequestError
from barbu.rules.fields import Field
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.use_case import use_case

LINK_SECONDS = 7 * 24 * 3600
_JOINING = 0.25  # of a new game: a whole club may join in one evening, behind one address


@use_case("POST /clubs/{club_id}/members", 201, cookie="needed")
async def add_member(caller: Caller, club_id: str, body: protocol.NewMember) -> protocol.Joined:
    """A personal link as `invitation` makes the caller that member, whatever the `name`."""
    name = read_name(Field(body["name"], "name", RequestError))
    caller.spend("new_games", _JOINING)
    if "invitation" in body:
        return await _join(caller, club_id, name, tokens.fingerprint(body["invitation"]))
    member = Member(tokens.new_id(), name)

    def added(found: ClubVisit) -> Club:
        if not found.own or not found.own.is_organiser:
            raise ForbiddenError("club.wrong_invitation")
        return with_member(found.club, member)

    await change(caller, club_id, added)
    return {"member": member.id, "token": None}


@use_case("PATCH /clubs/{club_id}/members/{member_id}")
async def change_member(
    caller: Caller, club_id: str, member_id: str, body: protocol.MemberChanges
) -> None:
    """For an organiser. Anybody may change their own name."""

    def changed(found: ClubVisit) -> Club:
        if found.require_member().id != member_id or "is_organiser" in body:
            found.require_organiser()
        member = found.member(member_id)
        given = Field(body.get("name", member.name), "name", RequestError)
        name = read_name(given, stored=[member.name])
        is_organiser = body.get("is_organiser", member.is_organiser)
        return with_member(found.club, member._replace(name=name, is_organiser=is_organiser))

    await change(caller, club_id, changed)


@use_case("DELETE /clubs/{club_id}/members/{member_id}")
async def remove_member(caller: Caller, club_id: str, member_id: str) -> None:
    """For an organiser, or the member. Their games go on counting for the others."""

    def removed(found: ClubVisit) -> Club:
        is_own = found.require_member().id == member_id
        if not is_own:
            found.require_organiser()
        gone = found.member(member_id)._replace(is_removed=True)
        if is_own:  # their device stays known, so that deleting its player can take the name away
            gone = gone._replace(is_organiser=False, token_hash=None, link_hash=None)
        return with_member(found.club, gone)

    await change(caller, club_id, removed)


@use_case("POST /clubs/{club_id}/members/{member_id}/return")
async def restore_member(caller: Caller, club_id: str, member_id: str) -> None:
    """For an organiser. A removed member is back as they were, unless they left by themselves."""

    def restored(found: ClubVisit) -> Club:
        found.require_organiser()
        member = next((each for each in found.club.members if each.id == member_id), None)
        if member is None or not member.name:  # a deleted player's member has no name
            raise NotFoundError("club.unknown_member")
        if not member.is_removed:
            return found.club
        if member.has_left:
            raise ConflictError("club.has_left", name=member.name)
        for other in found.members:
            if member.device_hash and other.device_hash == member.device_hash:
                raise ConflictError("club.has_rejoined", name=member.name, other=other.name)
            if is_same_name(other.name, member.name, are_stored=True):
                raise ConflictError("club.name_reused", name=other.name)
        return with_member(found.club, member._replace(is_removed=False))

    await change(caller, club_id, restored)


@use_case("POST /clubs/{club_id}/members/{member_id}/link", 201)
async def make_personal_link(caller: Caller, club_id: str, member_id: str) -> protocol.Invitation:
    """For an organiser to give to a member who has no device, or has lost it. It works once."""
    secret, until = tokens.new_secret(), caller.app.clock.now() + LINK_SECONDS

    def linked(found: ClubVisit) -> Club:
        found.require_organiser()
        member = found.member(member_id)
        return with_member(
            found.club, member._replace(link_hash=tokens.fingerprint(secret), link_until=until)
        )

    await change(caller, club_id, linked)
    return {"invitation": secret}


async def _join(caller: Caller, club_id: str, name: str, invitation: str) -> protocol.Joined:
    issued, token = tokens.issue(caller.player_key)
    now, joined = caller.app.clock.now(), protocol.Joined(member=tokens.new_id(), token=token)

    def join(found: ClubVisit) -> Club:
        nonlocal joined
        own = found.on_device
        links = (each for each in found.members if each.link_hash == invitation)
        if linked := next((each for each in links if each.link_until > now), None):
            if own not in (None, linked):
                raise ConflictError("club.already_member", name=own.name)
            joined = {"member": linked.id, "token": token}
            return with_member(found.club, Member(*linked[:3], *issued))
        if invitation not in found.club.invitations:
            raise ForbiddenError("club.wrong_invitation")
        if own and is_same_name(own.name, name):  # the request has been sent twice
            joined = {
                "member": own.id,
                "token": tokens.token_for(caller.player_key, own.ticket or ""),
            }
            return found.club
        # A device is one member. Anybody else who joins through it has only their token.
        keys, joined["token"] = tokens.issue(None) if own else (issued, token)
        is_first = not found.members
        return with_member(found.club, Member(joined["member"], name, is_first, *keys))

    try:
        await change(caller, club_id, join)
    except ConflictError as error:
        if error.code == "table.device_seated":  # the reader is at no table, so name the cause
            raise ConflictError("club.shared_a_table") from error
        raise
    return joined
