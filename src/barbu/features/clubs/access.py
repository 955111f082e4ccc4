"""What the use cases of clubs begin with: finding the club, and who the caller is there."""

from __future__ import annotations

from typing import NamedTuple

from barbu.features.clubs.model.results import MemberId
from barbu.features.clubs.protocol import ClubMember, Named
from barbu.features.clubs.sql import clubs, nights
from barbu.features.clubs.stored import Club, Member
from barbu.features.rules.given import read_given_rules
from barbu.features.tables.model.room import Room
from barbu.features.tables.visits import ASKING_FOR_SEAT, OPEN_DEALS, Visit
from barbu.refusals import ForbiddenError, NotFoundError, NoTokenError, RequestError
from barbu.rules.model import Rules
from barbu.service import tokens
from barbu.service.app import App, Caller
from barbu.service.protocol import RulesSource
from barbu.service.sql.database import Database


class ClubVisit(NamedTuple):
    caller: Caller
    club: Club

    @property
    def members(self) -> list[Member]:
        return [member for member in self.club.members if not member.is_removed]

    @property
    def own(self) -> Member | None:
        """By the token or, without one, by the device."""
        if self.caller.token:
            token_hash = tokens.fingerprint(self.caller.token)
            return next((each for each in self.members if each.token_hash == token_hash), None)
        return self.on_device

    @property
    def on_device(self) -> Member | None:
        device_hash = self.caller.player_hash
        return next((each for each in self.members if each.device_hash == device_hash), None)

    def require_member(self) -> Member:
        if self.own:
            return self.own
        is_known = self.caller.token or self.caller.player_key
        raise (ForbiddenError if is_known else NoTokenError)("club.members_only")

    def require_organiser(self) -> Member:
        own = self.require_member()
        if not own.is_organiser:
            raise ForbiddenError("club.organisers_only")
        return own

    def token_of(self, own: Member) -> str:
        return self.caller.token or tokens.token_for(self.caller.player_key, own.ticket or "")

    def member(self, member_id: MemberId) -> Member:
        found = next((each for each in self.members if each.id == member_id), None)
        if found is None:
            raise NotFoundError("club.unknown_member")
        return found

    def named(self) -> dict[MemberId | None, Named]:
        """Everybody whom a game may name."""
        names = [(None, ""), *((each.id, each.name) for each in self.club.members)]
        return {member: Named(member=member, name=name) for member, name in names}

    async def rules_or_own(self, given: RulesSource) -> Rules:
        source = self.club.rules if given is None else given
        if source is None:
            raise RequestError("field.missing", key="rules")
        return await read_given_rules(self.caller, source, is_stored=given is None)


async def visit_club(caller: Caller, club_id: str) -> ClubVisit:
    club = (
        await caller.app[Database].read(clubs.load, club_id)
        if tokens.could_be_id(club_id)
        else None
    )
    if club is None:
        raise NotFoundError("club.unknown")
    return ClubVisit(caller, club)


def member_state(member: Member) -> ClubMember:
    return {
        "member": member.id,
        "name": member.name,
        "is_organiser": member.is_organiser,
        "has_device": member.token_hash is not None,
    }


@OPEN_DEALS.listen
async def _open_deals(app: App, room: Room) -> int | None:
    """In duplicate, a deal is for its own players until every table has finished it."""
    club = room.club
    if not club or not club.night or not club.is_duplicate:
        return None
    progress = await app[Database].read(nights.progress, club.night)
    return progress.open_deals if progress else None


@ASKING_FOR_SEAT.listen
async def _require_no_other_table(found: Visit) -> None:
    """In duplicate, a player from another table would know the cards."""
    caller, club = found.caller, found.live.room.club
    if club and club.night and await found.deals_open_to_all() is not None:
        own = (await visit_club(caller, club.id)).on_device
        progress = await caller.app[Database].read(nights.progress, club.night)
        assert progress
        tables = zip(progress.night.table_ids, progress.night.draw.tables, strict=True)
        if own and any(own.id in members for each, members in tables if each != found.live.id):
            raise ForbiddenError("night.other_table")
