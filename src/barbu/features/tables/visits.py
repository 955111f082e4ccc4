"""What the use cases of tables begin with: finding the table, and who the caller is there."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from barbu.engine.deal import Deal
from barbu.engine.players import read_name
from barbu.features.tables.live.live_table import LiveTable
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import Guest, Mode, Person, Room, Seat
from barbu.refusals import ForbiddenError, NoTokenError, RequestError
from barbu.rules.fields import Field
from barbu.service import tokens
from barbu.service.app import MOVES_READ_PER_REQUEST, App, Caller
from barbu.service.bus import Hook

# Says how many of a table's deals anybody may see, or None for all of them.
OPEN_DEALS: Hook[Callable[[App, Room], Awaitable[int | None]]] = Hook()
# May refuse to show the caller the cards of a table in that mode.
SHOWING: Hook[Callable[[Caller, Mode], Awaitable[None]]] = Hook()
# May refuse a guest's request for a seat.
ASKING_FOR_SEAT: Hook[Callable[[Visit], Awaitable[None]]] = Hook()


class Visit(NamedTuple):
    caller: Caller
    live: LiveTable
    person: Person | None  # None for a watcher

    @property
    def seat(self) -> int | None:
        return self.live.room.seat_of(self.person) if self.person else None

    @property
    def token_hash(self) -> Person | None:
        """Names the visitor, whether they are seated or a guest."""
        return tokens.fingerprint(self.caller.token) if self.caller.token else None

    @property
    def guest(self) -> Guest | None:
        return self.live.room.find_guest(self.token_hash)

    @property
    def player(self) -> Person:
        if self.person is None:
            raise NoTokenError("table.no_token")
        return self.person

    def charge_message(self) -> Person:
        """Charges for something that will show on the others' screens, and gives the player."""
        person = self.player
        self.caller.spend("messages", key=(self.live.id, self.seat))
        return person

    async def hear_presence(self) -> None:
        """Asks the other processes who is at the table, before a command that depends on it."""
        await self.caller.app[OpenTables].hear_presence([self.live])

    async def open_deals(self) -> tuple[Deal, ...]:
        """Gives the finished deals whose hands the visitor may see."""
        position = self.live.table.position
        if position is None:
            return ()
        if not position.game.is_over:
            await self.require_unsealed()
        self.caller.spend("requests", position.seq // MOVES_READ_PER_REQUEST)
        return self.live.table.finished_deals()[: await self.deals_open_to_visitor()]

    async def deals_open_to_visitor(self) -> int | None:
        """In duplicate, a deal is for its own players until every table has finished it."""
        is_seated = self.person or self.live.room.find_device(self.caller.player_hash) is not None
        return None if is_seated else await self.deals_open_to_all()

    async def deals_open_to_all(self) -> int | None:
        """Says how many deals anybody may see, or None for all of them."""
        limits = [await ask(self.caller.app, self.live.room) for ask in OPEN_DEALS]
        return min((each for each in limits if each is not None), default=None)

    async def require_unsealed(self) -> None:
        table, mode = self.live.table, self.live.room.mode
        # Its own player may have moved to a device that has no entry.
        is_own = table.is_over and table.room.find_device(self.caller.player_hash) is not None
        if mode and table.position and not is_own:
            for check in SHOWING:
                await check(self.caller, mode)


async def visit(
    caller: Caller, table_id: str, *, fresh: bool = True, looks_back: bool = False
) -> Visit:
    """Finds the table, and refuses a caller who may not see it.

    With `fresh`, the table shows all that any process has acknowledged. A use case that
    `looks_back` must show nothing past `Visit.deals_open_to_visitor`.
    """
    live = await caller.app[OpenTables].find(table_id)
    person = tokens.fingerprint(caller.token) if caller.token else None
    if fresh or (person and live.room.find(person) is None):
        await live.refresh()
    if live.room.find_guest(person):
        person = None
    found = Visit(caller, live, person)
    if person:
        live.room.seat_of(person)
        caller.app[OpenTables].count_request(live, person)
    else:
        await found.require_unsealed()
        if not looks_back and await found.deals_open_to_visitor() is not None:
            raise ForbiddenError("night.sealed")
    return found


def new_person(name: str, device: str | None, portrait: Portrait | None = None) -> tuple[Seat, str]:
    """Makes a seat for the name that a request gives, and its token."""
    issued, token = tokens.issue(device)
    name = read_name(Field(name, "name", RequestError))
    return Seat(name, None, *issued, portrait=portrait), token
