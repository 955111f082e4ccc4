"""The use cases of tables that query the database themselves, which no device imports."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress

from sqlalchemy import Connection

from barbu.features.tables import protocol
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.live.storing import summary_from_log
from barbu.features.tables.live.views import room_state
from barbu.features.tables.model import guests, seating
from barbu.features.tables.sql import tables
from barbu.features.tables.visits import visit
from barbu.refusals import DamagedError, NotFoundError, StorageError
from barbu.service.app import App, Caller
from barbu.service.bus import Hook
from barbu.service.people import Sitting, new_person
from barbu.service.protocol import Created
from barbu.service.sql import codes
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

_MOST_ASKED_AT = 20  # tables
_REMATCH_SECONDS = 24 * 3600  # for so long, a seat in a finished game may be wanted for its rematch

# May refuse that a token takes its seats at these tables to another device.
MOVING_SEATS: Hook[Callable[[Connection, Collection[str]], None]] = Hook()


@use_case("GET /codes/{code}")
async def find_table(caller: Caller, code: str) -> Created:
    """Finds a table by its code, in which spaces and dashes do not count."""
    return {"id": (await codes.look_up(caller, code, ["table"])).id}


@use_case("POST /tables/{table_id}/seats/mine/move", cookie="needed")
async def move_seat(caller: Caller, table_id: str) -> protocol.Seated:
    """Gives the seat a new token, at its rematches too. The old one's sockets are closed."""
    found = await visit(caller, table_id)
    actor, person, moved = caller.as_anybody(), found.seated, set[str]()
    successor = Sitting(new_person(), actor.player)
    token = actor.token_for(successor.person)

    def at_other_tables(db: Connection, _: str) -> None:
        moved.update(tables.hand_over(db, person, successor, but_at=table_id))
        for check in MOVING_SEATS:
            check(db, {table_id, *moved})

    table = await found.send(seating.move_seat(person, successor), lambda _: at_other_tables, actor)
    await caller.app[OpenTables].catch_up(moved)
    return {"seat": table.room.seat_of(successor.person), "token": token}


@use_case("GET /player/seat-requests", is_private=True)
async def list_seat_requests(caller: Caller) -> list[protocol.OpenRequest]:
    """Lists the requests for seats that concern the player, at any of their tables."""
    app, player, found = caller.app, caller.player, list[protocol.OpenRequest]()
    since = app.clock.now() - _REMATCH_SECONDS
    for table_id in await app[Database].read(tables.with_requests, player, since, _MOST_ASKED_AT):
        caller.spend("requests")
        with suppress(DamagedError, NotFoundError):
            live = await app[OpenTables].find_fresh(table_id)
            own, asker = live.room.find_player(player), live.room.guest_of(player)
            person = asker.person if asker else None if own is None else live.room.seats[own].person
            roles = guests.requests_concerning(live.table, person, live.presence.connected)
            # The move that somebody asks to take back could tell of a sealed deal.
            company: protocol.RoomState = {**room_state(live, own, asker), "take_back": None}
            found += [
                protocol.OpenRequest(
                    table_id=table_id,
                    rules_name=dict(live.table.rules.name.versions),
                    token=await caller.own_token(person),
                    role=role,
                    guest=guest,
                    company=company,
                )
                for guest, role in roles.items()
            ]
    return found


@use_case("DELETE /device/tables/{table_id}", is_private=True)
async def forget_table(caller: Caller, table_id: str) -> None:
    """Takes a table off the list. The game stays, and any others at it play on with a bot."""
    try:
        with suppress(NotFoundError):
            live = await caller.app[OpenTables].find_fresh(table_id)
            await live.send(seating.unlist(caller.player))
    except DamagedError:
        await caller.app[Database].write(tables.unlist, table_id, caller.player)


async def rebuilt_summary(app: App, table_id: str) -> protocol.TableSummary | None:
    """Replaces a damaged summary from the log. Gives None if the table is damaged too, or gone."""
    with suppress(DamagedError):
        if stored := await app[Database].read(tables.load, table_id, None):
            summary = await app.off_loop(summary_from_log, table_id, stored)
            with suppress(StorageError):  # the reader has it all the same
                await app[Database].write(tables.mend_summary, table_id, stored.version, summary)
            return summary
    return None
