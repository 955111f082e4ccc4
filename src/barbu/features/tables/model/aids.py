"""The help that a player can ask for: a hint, or a bot that finishes the deal."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from barbu.engine.claims import is_certain_by
from barbu.features.tables.model.commands import Situation, command
from barbu.features.tables.model.room import GUIDED, Room
from barbu.features.tables.model.state import Table
from barbu.refusals import ConflictError, ForbiddenError
from barbu.service.people import Person

Aid = Literal["hints", "take_backs", "finisher"]


def aids_of(table: Table, seat: int) -> list[Aid]:
    own, game = table.room.seats[seat], table.position and table.position.game
    deals = (*game.finished_deals, game.deal) if game else ()
    used: dict[Aid, bool] = {
        "hints": own.had_hint or table.room.mode == GUIDED,
        "take_backs": own.took_back,
        # Among people, a bot also moves for one who is away, which is no help. Nor are the
        # moves that are made once the rest is certain.
        "finisher": table.room.is_solo
        and any(deal.by_bot and not is_certain_by(deal, deal.by_bot[0]) for deal in deals),
    }
    return [aid for aid, is_used in used.items() if is_used]


@command
def take_hint(at: Situation, person: Person) -> Room:
    return at.room.with_facts(at.room.seat_of(person), had_hint=True)


@command
def finish_deal(at: Situation, person: Person, deal: int) -> Room:
    """Has a bot make the person's moves until the deal of that index is over.

    The deal is named so that a request sent twice leaves the next one alone.
    """
    at.room.seat_of(person)
    position = at.table.require_started()
    if not at.room.is_solo:
        raise ConflictError("finish.bots_only")
    if not at.room.permissions.finishing:
        raise ForbiddenError("finish.contest")
    if deal < position.deal_index:
        return at.room
    if deal > position.deal_index or position.game.is_over:
        raise ConflictError("finish.not_dealt")
    return replace(at.room, finishing=deal)
