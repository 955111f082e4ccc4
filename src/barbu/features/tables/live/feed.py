"""What one socket is sent. Each has its own place in the log, so a slow one delays nobody."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from functools import partial

from barbu.features.tables.live.live_table import LiveTable
from barbu.features.tables.live.views import game_event, room_state, state_event
from barbu.features.tables.model.guests import has_bots_seats
from barbu.features.tables.model.room import Person
from barbu.features.tables.protocol import TableEvent
from barbu.refusals import ForbiddenError, NotFoundError


class TableFeed:
    def __init__(self, live: LiveTable, person: Person | None, seq: int | None, room: bool) -> None:
        self.changed = live.changed
        self._live = live
        self._person = person
        self._seq = seq if seq is not None and 0 <= seq <= live.table.seq else None
        self._cache = live.cache
        self._wants_room = room
        self._seating: int | None = None
        self._situation: object = None
        self._last_line: int | None = None

    async def news(self) -> AsyncIterator[TableEvent]:
        """Yields whatever has not been sent yet. The table may change between any two events."""
        live, table = self._live, self._live.table
        if live.is_removed:
            raise NotFoundError("table.unknown")
        if self._cache is not live.cache:  # what was sent so far may never have happened
            self._cache = live.cache
            self._seq = self._situation = self._last_line = None
        is_reseated = table.position is None and self._seating != table.room.seating
        if self._seq is None or is_reseated:
            self._seq, self._seating = table.seq, table.room.seating
            yield await live.off_loop_if_heavy(state_event, live, table.position, self._seat())
        if self._cache is not live.cache:
            return
        recent = live.cache.recent_after(self._seq)
        for position in recent or ():
            self._seq = position.seq
            yield await live.off_loop_if_heavy(game_event, live, position, self._seat())
        if recent is None:
            async for some in live.replay_after(self._seq, live.table.seq):
                self._seq = some[-1].seq
                describe = partial(game_event, live, seat=self._seat())
                for event in await live.app.off_loop(list, map(describe, some)):
                    yield event
        for news in self._room_news() if self._wants_room else ():
            yield news
        self._seat()  # refuses a socket whose seat has gone

    def _seat(self) -> int | None:
        seat = self._live.room.find(self._person)
        if self._person and seat is None and not self._live.room.find_guest(self._person):
            raise ForbiddenError("table.seat_gone")
        return seat

    def _room_news(self) -> Iterator[TableEvent]:
        live = self._live
        sockets = live.connections.everywhere
        slow_seq = live.room.is_slow and live.table.seq  # each turn has its own deadline
        in_play = live.table.take_back, live.timer.ends_at, slow_seq, has_bots_seats(live.table)
        situation = live.version.rev, sockets, in_play
        if situation != self._situation:
            self._situation = situation
            guest = live.room.find_guest(self._person)
            yield {"type": "company", "company": room_state(live, self._seat(), guest)}
        chat, known = live.room.chat, self._last_line
        self._last_line = chat[-1].id if chat else 0
        if self._last_line != known:
            lines = [line for line in chat if line.id > (known or 0)]
            yield {"type": "chat", "lines": lines, "is_past": known is None}


class SeatsFeed(TableFeed):
    """Sends only who is at the table: no move, and no chat, which may tell of the cards."""

    async def news(self) -> AsyncIterator[TableEvent]:
        if self._live.is_removed:
            raise NotFoundError("table.unknown")
        for news in self._room_news():
            if news["type"] == "company":
                yield {"type": "company", "company": {**news["company"], "take_back": None}}
