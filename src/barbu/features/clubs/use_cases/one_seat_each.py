"""While a duplicate night runs nobody gets a second seat, which would show them a rival's hand."""

from __future__ import annotations

from collections.abc import Collection

from sqlalchemy import Connection, func, select

from barbu.features.clubs.model.night import Night
from barbu.features.clubs.sql import nights
from barbu.features.clubs.sql.schema import club_games
from barbu.features.clubs.sql.schema import nights as nights_table
from barbu.features.tables.model.room import Room
from barbu.features.tables.sql.schema import IS_SEATED, seats, sittings
from barbu.features.tables.sql.tables import CHANGED
from barbu.features.tables.sql.use_cases import MOVING_SEATS
from barbu.features.tables.visits import ASKING_FOR_SEAT, Visit
from barbu.refusals import ConflictError, ForbiddenError
from barbu.service.people import PlayerId
from barbu.service.sql.database import Database

_SEAT = func.coalesce(seats.c.seat, sittings.c.left_seat)


def running_nights(db: Connection, table_ids: Collection[str]) -> list[Night]:
    """Gives the duplicate nights of these tables that are not over."""
    query = select(club_games.c.night_id).distinct().where(club_games.c.id.in_(table_ids))
    query = query.where(club_games.c.night_id.is_not(None), ~club_games.c.is_counted)
    found = (nights.find(db, each) for each in sorted(db.scalars(query)))
    return [night for night in found if night and night.is_duplicate and not night.is_over]


def seats_had(db: Connection, night: Night, player: PlayerId | None) -> set[tuple[str, int]]:
    """Gives each table and seat that the player has, or has had, at this night."""
    query = select(sittings.c.table_id, _SEAT).outerjoin(seats, IS_SEATED).where(_SEAT.is_not(None))
    query = query.where(sittings.c.player == player, sittings.c.table_id.in_(night.table_ids))
    return {(table_id, seat) for table_id, seat in db.execute(query)}


def require_one_seat(db: Connection, table_ids: Collection[str], player: PlayerId) -> None:
    """Refuses a write that has left the player with two seats at a night of these tables."""
    for night in running_nights(db, table_ids):
        db.execute(select(nights_table.c.id).filter_by(id=night.id).with_for_update())
        if len(seats_had(db, night, player)) > 1:
            raise ForbiddenError("night.other_table")


@CHANGED.listen
def _check_arrivals(db: Connection, table_id: str, room: Room, new: Collection[PlayerId]) -> None:
    for player in new if room.club and room.club.is_duplicate else ():
        require_one_seat(db, [table_id], player)


@MOVING_SEATS.listen
def _refuse_moving(db: Connection, table_ids: Collection[str]) -> None:
    """Nobody else would see where the seat had gone."""
    if running_nights(db, table_ids):
        raise ConflictError("night.seats_fixed")


@ASKING_FOR_SEAT.listen
async def _check_request(found: Visit, seat: int) -> None:
    """Refuses at once what would be refused when the table had agreed."""
    room, table_id = found.live.room, found.live.id
    player = next(each.player for each in room.sittings if each.person == found.person)

    def others(db: Connection) -> bool:
        had = (seats_had(db, night, player) for night in running_nights(db, [table_id]))
        return any(each - {(table_id, seat)} for each in had)

    if room.club and room.club.is_duplicate and await found.caller.app[Database].read(others):
        raise ForbiddenError("night.other_table")
