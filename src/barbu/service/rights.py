"""Who may do what. Every cookie, token and link to a table, a pad or a club is judged here."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, overload

from barbu.service.people import Grant, Member, Pen, PlayerId, Sitting

PERSONAL_LINK_SECONDS = 7 * 24 * 3600

ClubRight = Literal[
    "belong",
    "organise",
    "become",  # the member whom a personal link names
]


class Place(NamedTuple):
    """What is stored about the people of one table, pad or club."""

    sittings: Sequence[Sitting] = ()
    pens: Sequence[Pen] = ()
    club: str | None = None  # the id of this club, or of this pad's
    members: Sequence[Member] = ()  # removed ones too
    named: Collection[str] = ()  # the members who play on this pad, or who opened it
    now: float = 0

    def member(self, player: PlayerId | None) -> Member | None:
        present = (each for each in self.members if not each.is_removed)
        return next((each for each in present if player and each.player == player), None)


@overload
def may(right: Literal["sit"], grant: Grant | None, place: Place) -> Sitting | None: ...
@overload
def may(right: Literal["write"], grant: Grant | None, place: Place) -> Pen | None: ...
@overload
def may(right: ClubRight, grant: Grant | None, place: Place) -> Member | None: ...
@overload
def may(right: Literal["join"], grant: Grant | None, place: Place) -> bool: ...
def may(right: str, grant: Grant | None, place: Place) -> Sitting | Pen | Member | bool | None:
    """Gives what the right rests on, or nothing if the secret does not have it."""
    if grant is None:
        return None
    match right:
        case "sit":
            return next((each for each in place.sittings if _proves(grant, each)), None)
        case "write":
            own = (each for each in place.pens if _proves(grant, each) and _writes(each, place))
            return max(own, key=lambda pen: (pen.is_listed, pen.is_keeper), default=None)
        case "belong" | "organise":
            member = place.member(grant.player)
            has_role = member and (member.is_organiser or right == "belong")
            return member if member and has_role and _proves(grant, member) else None
        case "join":
            is_for_club = (grant.kind, grant.subject) == ("invitation", place.club)
            is_current = not _has_barred_since(grant.edition, place)
            return is_for_club and is_current and _could_give(grant, place)
    is_fresh = place.now < grant.created_at + PERSONAL_LINK_SECONDS
    named = (each for each in place.members if each.id == grant.subject and not each.is_removed)
    holds = grant.kind == "personal" and is_fresh and _could_give(grant, place)
    return next(named, None) if holds else None


def _proves(grant: Grant, held: Sitting | Pen | Member) -> bool:
    """A cookie proves all that is its player's, and a token one person of theirs."""
    if grant.kind == "owner":
        return grant.subject == held.person
    is_token = grant.kind == "token" and grant.subject == held.person
    return grant.player == held.player and (is_token or grant.kind in ("newcomer", "device"))


def _could_give(link: Grant, place: Place) -> bool:
    """A link whose giver is not known lasts until anybody is removed, since it may be theirs."""
    if link.player is None:
        return not _has_barred_since(link.edition, place)
    giver = place.member(link.player)
    return bool(giver and giver.is_organiser)


def _writes(pen: Pen, place: Place) -> bool:
    """At a club, a pen writes only while its sponsor could take another."""
    if not pen.can_write or not place.club:
        return pen.can_write
    if not place.member(pen.player) and any(each.player == pen.player for each in place.members):
        return False
    sponsor = place.member(pen.sponsor or pen.player)
    if sponsor and (sponsor.is_organiser or sponsor.id in place.named):
        return True
    return pen.sponsor is None and not _has_barred_since(0, place)


def _has_barred_since(edition: int, place: Place) -> bool:
    return any(each.barred_at > edition for each in place.members)
