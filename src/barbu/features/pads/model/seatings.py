"""Who deals and declares when the players have changed chairs during a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from barbu.engine.schedule import deals_in_a_turn
from barbu.features.pads.model.entries import EntryError
from barbu.rules.fields import Field
from barbu.rules.setup import Setup


class Seating(NamedTuple):
    """How the players sat before they moved. A game's first starts with its first declarer."""

    order: tuple[int, ...]  # the seats that they have now, in the order of play that they had then
    until: int  # the index of the first deal after the move


class Roles(NamedTuple):
    dealer: int
    declarer: int


def roles_by_deal(setup: Setup, first_declarer: int, earlier: Sequence[Seating]) -> list[Roles]:
    """Says who deals and who declares each deal, in the chairs of the moment.

    The turn to declare passes over those who have had theirs in this lap of the table, so that a
    change of chairs costs nobody a turn and gives nobody two.
    """
    count, turn_length = setup.player_count, deals_in_a_turn(setup)
    roles: list[Roles] = []
    declarer, have_declared = first_declarer, {first_declarer}
    for order, until in (*earlier, Seating(tuple(range(count)), setup.rules.deal_count(count))):
        for index in range(len(roles), until):
            if index and index % turn_length == 0:
                if len(have_declared) == count:
                    have_declared.clear()
                following = starting_with(order, declarer)[1:]
                declarer = next(seat for seat in following if seat not in have_declared)
                have_declared.add(declarer)
            dealer = declarer if setup.rules.dealer_declares else order[order.index(declarer) - 1]
            roles.append(Roles(dealer, declarer))
    return roles


def starting_with(order: Sequence[int], seat: int) -> tuple[int, ...]:
    """Gives the same circle of players, from that seat on."""
    place = order.index(seat)
    return (*order[place:], *order[:place])


def ending_at(seatings: Sequence[Seating], index: int) -> tuple[Seating, ...]:
    """Shortens or lengthens these seatings, so that the present one starts with that deal."""
    kept = [each for each in seatings[:-1] if each.until < index]
    if seatings and index:
        kept.append(seatings[len(kept)]._replace(until=index))
    while kept and starting_with(kept[-1].order, 0) == tuple(sorted(kept[-1].order)):
        kept.pop()  # everybody had the neighbours then that they have now
    return tuple(kept)


def seatings_to_data(seatings: Sequence[Seating]) -> list[Any]:
    return [{"order": list(order), "until": until} for order, until in seatings]


def read_seatings(setup: Setup, data: object) -> tuple[Seating, ...]:
    """Reads and checks what `seatings_to_data` wrote."""
    count, seatings = setup.player_count, list[Seating]()
    for field in Field(data, "seatings", EntryError).items():
        given = field.table(Seating._fields)
        order = given["order"].distinct(lambda seat: seat.integer(0, count - 1))
        if len(order) != count:
            raise given["order"].fault("entry.one_each", given=len(order), players=count)
        start = seatings[-1].until if seatings else 0
        until = given["until"].integer(start + 1, setup.rules.deal_count(count))
        seatings.append(Seating(order, until))
    return tuple(seatings)
