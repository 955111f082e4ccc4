"""A club and its members."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from barbu.engine.players import is_same_name
from barbu.features.clubs.model.results import MemberId
from barbu.refusals import ConflictError, ForbiddenError, NotFoundError, NoTokenError
from barbu.service.people import Actor, Member
from barbu.service.protocol import RuleFile
from barbu.service.rights import Place, may

MOST_MEMBERS = 500
MOST_MEMBERS_EVER = 2000


class Club(NamedTuple):
    id: str
    name: str
    rules: RuleFile | None
    is_listed: bool
    edition: int  # counts the renewals of its invitation, and the removals that end it too
    all_members: Sequence[Member]  # removed ones too
    approved_name: str = ""  # under which the server's owner lets it be listed

    @property
    def is_approved(self) -> bool:
        return self.approved_name == self.name

    @property
    def awaits_approval(self) -> bool:
        return self.is_listed and not self.is_approved

    @property
    def members(self) -> list[Member]:
        return [member for member in self.all_members if not member.is_removed]

    def member(self, member_id: MemberId, *, or_removed: bool = False) -> Member:
        for member in self.all_members if or_removed else self.members:
            if member.id == member_id:
                return member
        raise NotFoundError("club.unknown_member")

    def place(self, now: float = 0) -> Place:
        return Place(club=self.id, members=self.all_members, now=now)

    def own_member(self, actor: Actor) -> Member | None:
        return may("belong", actor.by, self.place())

    def require_member(self, actor: Actor) -> Member:
        if own := self.own_member(actor):
            return own
        raise (ForbiddenError if actor.secret else NoTokenError)("club.members_only")

    def require_organiser(self, actor: Actor) -> Member:
        self.require_member(actor)
        if own := may("organise", actor.by, self.place()):
            return own
        raise ForbiddenError("club.organisers_only")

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
        if present and not any(each.is_organiser and each.person for each in present):
            raise ConflictError("club.needs_organiser")
        edition = max(self.edition, member.barred_at)
        return club._replace(is_listed=self.is_listed and bool(present), edition=edition)
