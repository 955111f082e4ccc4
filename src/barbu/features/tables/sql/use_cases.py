"""The use cases of tables that query the database themselves, which no device imports."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial

from barbu.features.tables import protocol
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.live.storing import summary_from_log
from barbu.features.tables.model import seating
from barbu.features.tables.model.room import Seat
from barbu.features.tables.sql import tables
from barbu.features.tables.visits import visit
from barbu.refusals import DamagedError, NotFoundError, StorageError
from barbu.service import tokens
from barbu.service.app import App, Caller
from barbu.service.protocol import Created
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case


@use_case("GET /codes/{code}")
async def find_table(caller: Caller, code: str) -> Created:
    """Finds a table by its code, in which spaces and dashes do not count."""
    digits = re.sub(r"[\s.\-–]", "", code)
    caller.spend("wrong_codes")  # first, so that guesses made all at once count too
    is_possible = tokens.could_be_code(digits)
    found = await caller.app[Database].read(tables.with_code, digits) if is_possible else None
    if found is None:
        raise NotFoundError("table.unknown_code")
    caller.spend("wrong_codes", -1)
    return {"id": found}


@use_case("POST /tables/{table_id}/seats/mine/move", cookie="needed")
async def move_seat(caller: Caller, table_id: str) -> protocol.Seated:
    """Gives the seat a new token, at its rematches too. The old one's sockets are closed."""
    found = await visit(caller, table_id)
    issued, token = tokens.issue(caller.player_key)
    person, successor = found.player, Seat("", None, *issued)
    at_other_tables = partial(tables.move_seats, person=person, successor=successor)
    table = await found.live.send(seating.move_seat(person, successor), lambda _: at_other_tables)
    await caller.app[OpenTables].refresh_tables_of(person)
    return {"seat": table.room.seat_of(issued.token_hash), "token": token}


@use_case("DELETE /device/tables/{table_id}", is_private=True)
async def forget_table(caller: Caller, table_id: str) -> None:
    """Takes a table off the list. The game stays, and any others at it play on with a bot."""
    try:
        with suppress(NotFoundError):
            live = await caller.app[OpenTables].find_fresh(table_id)
            await live.send(seating.unlist(caller.player_hash))
    except DamagedError:
        await caller.app[Database].write(tables.unlist, table_id, caller.player_hash)


async def rebuilt_summary(app: App, table_id: str) -> protocol.TableSummary | None:
    """Replaces a damaged summary from the log. Gives None if the table is damaged too, or gone."""
    with suppress(DamagedError):
        if stored := await app[Database].read(tables.load, table_id, None):
            summary = await app.off_loop(summary_from_log, table_id, stored)
            with suppress(StorageError):  # the reader has it all the same
                await app[Database].write(tables.mend_summary, table_id, stored.version, summary)
            return summary
    return None
