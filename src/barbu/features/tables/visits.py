"""What the use cases of tables begin with: finding the table, and who the caller is there."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from barbu.engine.deal import Deal
from barbu.engine.players import read_name
from barbu.features.tables.live.live_table import Extra, LiveTable
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.commands import Command
from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import Guest, Mode, Room
from barbu.features.tables.model.seating import Arrival
from barbu.features.tables.model.state import Table
from barbu.locales import message
from barbu.refusals import ForbiddenError, NoTokenError, RequestError
from barbu.rules.fields import Field
from barbu.service.app import MOVES_READ_PER_REQUEST, App, Caller
from barbu.service.bus import Hook
from barbu.service.people import Actor, Person, new_person

# Says how many of a table's deals anybody may see, or None for all of them.
OPEN_DEALS: Hook[Callable[[App, Room], Awaitable[int | None]]] = Hook()
# May refuse to show the caller the cards of a table in that mode.
SHOWING: Hook[Callable[[Caller, Mode], Awaitable[None]]] = Hook()
# May refuse a guest's request for a seat.
ASKING_FOR_SEAT: Hook[Callable[[Visit, int], Awaitable[None]]] = Hook()


class Visit(NamedTuple):
    caller: Caller
    live: LiveTable
    person: Person | None  # None for a watcher who has no token
    looks_back: bool = False

    @property
    def seat(self) -> int | None:
        return self.live.room.find(self.person)

    @property
    def guest(self) -> Guest | None:
        return self.live.room.find_guest(self.person)

    @property
    def seated(self) -> Person:
        if self.person is None or self.guest:
            raise NoTokenError("table.no_token")
        return self.person

    async def confirm(self, *, says_why: bool = False) -> None:
        """Refuses a visitor whose token has ceased to hold, or who has been sent away."""
        token = self.caller.token
        if token and await self.live.person_of(token) != self.person:
            if says_why:
                why = message(await self.live.why_ended(token))
                raise ForbiddenError("table.seat_gone", why=why.to_data())
            raise ForbiddenError("table.not_your_seat")
        if self.person is None and not self.looks_back:
            self.live.room.require_welcome(self.caller.player)

    async def send(
        self, command: Command, extra: Extra | None = None, actor: Actor | None = None
    ) -> Table:
        """Sends a command, which is stored only if the visitor's token still holds."""
        return await self.live.send(command, extra, actor, self.confirm)

    def charge_message(self) -> Person:
        """Charges for something that will show on the others' screens, and gives the player."""
        person = self.seated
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
        own = self.live.room.find_player(self.caller.player)
        is_seated = self.seat is not None or own is not None
        return None if is_seated else await self.deals_open_to_all()

    async def deals_open_to_all(self) -> int | None:
        """Says how many deals anybody may see, or None for all of them."""
        limits = [await ask(self.caller.app, self.live.room) for ask in OPEN_DEALS]
        return min((each for each in limits if each is not None), default=None)

    async def require_unsealed(self) -> None:
        table, mode = self.live.table, self.live.room.mode
        # Its own player may have moved to a device that has no entry.
        is_own = table.is_over and table.room.find_player(self.caller.player) is not None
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
    if fresh:
        await live.refresh()
    person = await live.person_of(caller.token) if caller.token else None
    if caller.token and not person:  # another process may have seated them, or linked their player
        await live.refresh()
        if not (person := await live.person_of(caller.token)):
            raise ForbiddenError("table.not_your_seat")
    found = Visit(caller, live, person, looks_back)
    if person and not found.guest:
        caller.app[OpenTables].count_request(live, person)
    else:
        await found.confirm()
        await found.require_unsealed()
        if not looks_back and await found.deals_open_to_visitor() is not None:
            raise ForbiddenError("night.sealed")
    return found


def arrival(actor: Actor, name: str, portrait: Portrait | None = None) -> tuple[Arrival, str]:
    """Makes a person with the name that a request gives, and their token."""
    new = Arrival(
        new_person(), actor.player, read_name(Field(name, "name", RequestError)), portrait
    )
    return new, actor.token_for(new.person)
