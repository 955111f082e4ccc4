"""A club, its members, and which of them is calling."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from barbu.engine.players import is_same_name
from barbu.features.clubs.model.results import MemberId
from barbu.features.tables.model.room import Seat
from barbu.refusals import ConflictError, ForbiddenError, NotFoundError, NoTokenError
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.protocol import RuleFile

MOST_MEMBERS = 500
MOST_MEMBERS_EVER = 2000


class Member(NamedTuple):
    """A member who is removed is kept, so that their games still name them and an organiser can
    restore them. Until then their token, link and role count for nothing."""

    id: MemberId
    name: str
    is_organiser: bool = False
    token_hash: str | None = None
    device_hash: str | None = None
    ticket: str | None = None
    is_removed: bool = False
    link_hash: str | None = None  # of a personal link, by which a device becomes this member
    link_until: float = 0

    @property
    def seat(self) -> Seat:
        """A member sits at the club's tables with their own token."""
        return Seat(self.name, None, self.token_hash, self.device_hash, self.ticket)

    def token(self, caller: Caller) -> str:
        """Gives the token of this member, who must be the caller."""
        return caller.token or tokens.token_for(caller.player_key, self.ticket or "")


class Club(NamedTuple):
    id: str
    name: str
    rules: RuleFile | None
    is_listed: bool
    salt: str  # an organiser's invitation is derived from this and their token
    invitations: Sequence[str]  # the hashes of those that work
    all_members: Sequence[Member]  # removed ones too

    @property
    def members(self) -> list[Member]:
        return [member for member in self.all_members if not member.is_removed]

    def member(self, member_id: MemberId, *, or_removed: bool = False) -> Member:
        for member in self.all_members if or_removed else self.members:
            if member.id == member_id:
                return member
        raise NotFoundError("club.unknown_member")

    def member_on(self, device_hash: str) -> Member | None:
        return next((each for each in self.members if each.device_hash == device_hash), None)

    def own_member(self, caller: Caller) -> Member | None:
        """Finds the caller by their token or, if they sent none, by their device."""
        if not caller.token:
            return self.member_on(caller.player_hash)
        token_hash = tokens.fingerprint(caller.token)
        return next((each for each in self.members if each.token_hash == token_hash), None)

    def require_member(self, caller: Caller) -> Member:
        if own := self.own_member(caller):
            return own
        is_known = caller.token or caller.player_key
        raise (ForbiddenError if is_known else NoTokenError)("club.members_only")

    def require_organiser(self, caller: Caller) -> Member:
        own = self.require_member(caller)
        if not own.is_organiser:
            raise ForbiddenError("club.organisers_only")
        return own

    def with_member(self, member: Member) -> Club:
        """Adds the member, or replaces the one with that id. A club left empty is unlisted."""
        before = {each.id: each for each in self.all_members}
        club = self._replace(all_members=list((before | {member.id: member}).values()))
        present = club.members
        is_stored = member.id in before and before[member.id].name == member.name
        if sum(is_same_name(each.name, member.name, are_stored=is_stored) for each in present) > 1:
            raise ConflictError("club.name_taken", name=member.name)
        if len(present) > MOST_MEMBERS or len(club.all_members) > MOST_MEMBERS_EVER:
            raise ConflictError("club.full", most=MOST_MEMBERS, ever=MOST_MEMBERS_EVER)
        if present and not any(each.is_organiser and each.token_hash for each in present):
            raise ConflictError("club.needs_organiser")
        return club._replace(is_listed=self.is_listed and bool(present))
