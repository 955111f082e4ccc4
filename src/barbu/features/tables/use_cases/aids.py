"""What helped a player in a game: hints, take-backs, and a bot that finished a deal."""

from __future__ import annotations

from barbu.features.tables.model.room import GUIDED
from barbu.features.tables.model.state import Table
from barbu.features.tables.protocol import Aid, Aids
from barbu.features.tables.visits import visit
from barbu.service.app import Caller
from barbu.service.use_case import use_case


def aids_of(table: Table, seat: int) -> list[Aid]:
    own = table.room.seats[seat]
    used: dict[Aid, bool] = {
        "hints": own.had_hint or table.room.mode == GUIDED,
        "take_backs": own.took_back,
        "finisher": bool(table.position and table.position.by_finisher),
    }
    return [aid for aid, is_used in used.items() if is_used]


@use_case("GET /tables/{table_id}/aids", runs="anywhere", is_private=True)
async def read_aids(caller: Caller, table_id: str) -> Aids:
    """Says what helped the caller's own seat, or else the host's."""
    found = await visit(caller, table_id)
    table = found.live.table
    seat = table.room.find_device(caller.player_hash) if found.seat is None else found.seat
    return {"used": aids_of(table, (table.room.host or 0) if seat is None else seat)}
