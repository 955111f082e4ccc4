"""Changing a club and its members, one writer at a time."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from barbu.engine.players import is_same_name
from barbu.errors import BarbuError
from barbu.features.clubs.access import ClubVisit, visit_club
from barbu.features.clubs.sql import clubs
from barbu.features.clubs.stored import Club, Member
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.room import Seat
from barbu.features.tables.store import SeatMove
from barbu.refusals import BusyError, ConflictError
from barbu.service.app import Caller
from barbu.service.sql.database import Database

MOST_MEMBERS = 500
MOST_MEMBERS_EVER = 2000
_ATTEMPTS = 100  # each but the last is lost to another writer


async def change(caller: Caller, club_id: str, changed: Callable[[ClubVisit], Club]) -> ClubVisit:
    """A member who gets another token has it at their seats too."""
    for _ in range(_ATTEMPTS):
        found = await visit_club(caller, club_id)
        club, before = changed(found), {each.id: each for each in found.club.members}
        if club == found.club:
            return found
        members = [each for each in club.members if each != before.get(each.id)]
        moves = (_seat_move(before[each.id], each) for each in members if each.id in before)
        club, move = club._replace(rev=club.rev + 1), next(filter(None, moves), None)
        if await caller.app[Database].write(clubs.change, club, members, move):
            for live in list(caller.app[OpenTables].in_memory.values()) if move else ():
                if move and live.room.find(move.person) is not None:
                    with suppress(BarbuError):  # its next reader does it
                        await live.refresh()
            return ClubVisit(caller, club)
    raise BusyError("limit.server_full")


def with_member(club: Club, member: Member) -> Club:
    """In place of the one with that id, or else added."""
    members = list(({each.id: each for each in club.members} | {member.id: member}).values())
    present = [each for each in members if not each.is_removed]
    is_stored = any((each.id, each.name) == (member.id, member.name) for each in club.members)
    if sum(is_same_name(each.name, member.name, are_stored=is_stored) for each in present) > 1:
        raise ConflictError("club.name_taken", name=member.name)
    if len(present) > MOST_MEMBERS or len(members) > MOST_MEMBERS_EVER:
        raise ConflictError("club.full", most=MOST_MEMBERS, ever=MOST_MEMBERS_EVER)
    if present and not any(each.is_organiser and each.token_hash for each in present):
        raise ConflictError("club.needs_organiser")
    return club._replace(members=members, is_listed=club.is_listed and bool(present))


def _seat_move(old: Member, new: Member) -> SeatMove | None:
    if not old.token_hash or new.token_hash in (None, old.token_hash):
        return None
    return SeatMove(old.token_hash, Seat("", None, new.token_hash, new.device_hash, new.ticket))
