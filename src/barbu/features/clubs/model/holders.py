"""Who held each seat of a club's game from which deal, and so whose its result is."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from typing_extensions import TypedDict

from barbu.engine.players import is_same_name, name_key
from barbu.features.clubs.model.results import MemberId, Seating
from barbu.refusals import ConflictError
from barbu.service.people import Member

_ALIKE = 0.6  # the share of letters that two spellings of one name have in common


class Holder(TypedDict):
    """A member, a guest or a bot. A member has no `name` here, since the club knows it."""

    from_deal: int  # how many deals had been finished when they sat down
    member: MemberId | None
    name: str
    is_bot: bool
    person: str | None  # a guest at an online table, whose name goes if they delete their player


Holders = Sequence[Sequence[Holder]]  # by the seats that the game began in, each in order


class Credit(NamedTuple):
    """Whose a seat's result is."""

    holder: Holder
    left_after: int | None  # the number of deals after which they left, if they did


def member(member_id: MemberId, from_deal: int = 0) -> Holder:
    return Holder(from_deal=from_deal, member=member_id, name="", is_bot=False, person=None)


def guest(name: str, from_deal: int = 0, person: str | None = None) -> Holder:
    return Holder(from_deal=from_deal, member=None, name=name, is_bot=False, person=person)


def bot(name: str, from_deal: int = 0) -> Holder:
    return Holder(from_deal=from_deal, member=None, name=name, is_bot=True, person=None)


def identity(holder: Holder) -> tuple[MemberId | None, str, bool]:
    return holder["member"], name_key(holder["name"]), holder["is_bot"]


def members_of(holders: Holders) -> set[MemberId]:
    return {each["member"] for seat in holders for each in seat if each["member"]}


def count_people(games: Sequence[Holders], drawn: Sequence[Seating]) -> int:
    """Counts the members and guests who have held a seat, or were drawn for a game that has none.

    A guest is known by their name or, if that has been erased, by their seat.
    """
    people: set[object] = set()
    for place, (holders, seating) in enumerate(zip(games, drawn, strict=True)):
        for seat, own in enumerate(holders):
            held = (each for each in own if not each["is_bot"])
            people |= {each["member"] or name_key(each["name"]) or (place, seat) for each in held}
        if not holders:
            people.update(filter(None, seating))
    return len(people)


def followed_by(seat: Sequence[Holder], new: Holder) -> list[Holder]:
    """Adds the seat's next holder. One who has not finished a deal there is forgotten."""
    earlier = [each for each in seat if each["from_deal"] < new["from_deal"]]
    return earlier if earlier and identity(earlier[-1]) == identity(new) else [*earlier, new]


def require_one_seat_each(holders: Holders, members: Sequence[Member]) -> None:
    """Refuses a member who would hold two seats in one deal."""
    for deal in {each["from_deal"] for seat in holders for each in seat}:
        seated = [holder_of(seat, deal)["member"] for seat in holders]
        for one, other in combinations(filter(None, seated), 2):
            if one == other:
                name = next(each.name for each in members if each.id == one)
                raise ConflictError("club.seated_twice", name=name)


def credits(holders: Holders, deals: int, missed: Sequence[Collection[int]] = ()) -> list[Credit]:
    """Gives each seat to whoever held it for most deals, and in a tie to the later one.

    A member gets one seat at most. `missed` has, by seat, the deals that a bot played for its
    holder. These count as that holder's, but show that they had left.
    """
    deals = max(deals, 1)  # a game that is known only by its totals counts as one deal
    held: dict[tuple[int, object], list[tuple[int, Holder]]] = defaultdict(list)
    for seat, own in enumerate(holders):
        for deal in range(deals):
            holder = holder_of(own, deal)
            held[seat, identity(holder)].append((deal, holder))
    found: dict[int, Credit] = {}
    for (seat, _), own_deals in sorted(held.items(), key=lambda c: (-len(c[1]), -c[1][-1][0])):
        holder = own_deals[-1][1]
        taken = (each.holder["member"] for each in found.values())
        if seat not in found and not (holder["member"] and holder["member"] in taken):
            away = missed[seat] if missed else ()
            # Somebody who takes a seat over may come when most of that deal has been played.
            played = [n for n, each in own_deals if n not in away or 0 < n == each["from_deal"]]
            left_after = None if holder["is_bot"] else _left_after(played, len(own_deals), deals)
            found[seat] = Credit(holder, left_after)
    return [found.get(seat, Credit(guest(""), None)) for seat in range(len(holders))]


def after_renaming(
    holders: Holders,
    old: Sequence[str],
    new: Sequence[str],
    members: Sequence[Member],
    deals_done: int,
    is_over: bool,
) -> Holders:
    """Follows a pad on which the players' names have changed from `old` to `new`.

    Names that change places take their whole games with them. Another member's name seats that
    member, and a name that is nothing like the old one a guest. Once the game is over, a new
    holder has the whole of it, and only a member's name replaces a member.
    """
    if sorted(old) == sorted(new):
        return [holders[old.index(name)] for name in new]
    changed, from_deal = list(holders), 0 if is_over else deals_done
    for seat, (before, name) in enumerate(zip(old, new, strict=True)):
        *earlier, last = holders[seat]
        known = [before, *(each.name for each in members if each.id == last["member"])]
        if name in known:
            continue
        if named := _member_called(name, members):
            if named.id != last["member"]:
                # A guest who has joined under the same name was that member all along.
                since = last["from_deal"] if is_same_name(before, name) else from_deal
                changed[seat] = followed_by(holders[seat], member(named.id, since))
        elif not is_over and not any(_are_alike(name, each) for each in known):
            changed[seat] = followed_by(holders[seat], guest(name, from_deal))
        elif not last["member"]:
            changed[seat] = [*earlier, guest(name, last["from_deal"])]
    require_one_seat_each(changed, members)
    return changed


def holder_of(seat: Sequence[Holder], deal: int) -> Holder:
    return next((each for each in reversed(seat) if each["from_deal"] <= deal), seat[0])


def _left_after(played: Sequence[int], held: int, deals: int) -> int | None:
    """Somebody has left if they were not there at the end, or went away for most of their game."""
    if not played:
        return 0
    if 2 * len(played) < held:
        first_gone = next(n + 1 for n in played if n + 1 not in played)
        return first_gone if first_gone < deals else None
    return played[-1] + 1 if played[-1] + 1 < deals else None


def _member_called(name: str, members: Sequence[Member]) -> Member | None:
    named = [each for each in members if not each.is_removed and is_same_name(each.name, name)]
    return max(named, key=lambda each: each.name == name, default=None)


def _are_alike(one: str, other: str) -> bool:
    """Says whether two names could be spellings of one, as "Béla", "Bela" and "Béla K." are."""
    short, long = sorted(map(_without_accents, (one, other)), key=len)
    is_part = any(word.startswith(short) for word in (long, *long.split()))
    return is_part or SequenceMatcher(None, short, long).ratio() >= _ALIKE


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFD", name_key(name))
    return "".join(each for each in letters if not unicodedata.combining(each))
