"""What one socket is sent. Each has its own place in the log, so a slow one delays nobody."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from functools import partial

from barbu.features.tables.live.connections import Screen
from barbu.features.tables.live.replay_cache import RECENT
from barbu.features.tables.live.views import chat_after, game_event, room_state, state_event
from barbu.features.tables.model.guests import has_bots_seats
from barbu.features.tables.protocol import TableEvent
from barbu.features.tables.visits import Visit
from barbu.refusals import NotFoundError
from barbu.service.app import HEAVY, MOVES_PER_REQUEST

MOST_MOVES_BEHIND = 2000  # a socket that is further behind is sent a whole state instead


class TableFeed:
    def __init__(
        self, visit: Visit, seq: int | None, room: bool, screen: Screen | None = None
    ) -> None:
        self._visit = visit
        self._live = live = visit.live
        self._person = visit.person
        self._screen = screen
        self.changed = live.changed
        self._seq = seq if seq is not None and 0 <= seq <= live.table.seq else None
        self._cache = live.cache
        self._wants_room = room
        self._seating: int | None = None
        self._situation: object = None
        self._last_line: int | None = None
        self._sittings = live.room.sittings

    @property
    def opening_cost(self) -> float:
        """What it costs, in requests, to bring a new socket up to date."""
        live, seq = self._live, self._seq
        if seq is None or live.cache.recent_after(seq) is not None or self._is_far_behind():
            return live.cache.state_cost
        return live.cache.state_cost + HEAVY + (live.table.seq - seq) // MOVES_PER_REQUEST

    async def news(self) -> AsyncIterator[TableEvent]:
        """Yields whatever has not been sent yet. The table may change between any two events."""
        live, table = self._live, self._live.table
        if live.is_removed:
            raise NotFoundError("table.unknown")
        if self._cache is not live.cache:  # what was sent so far may never have happened
            self._cache = live.cache
            self._seq = self._situation = self._last_line = None
        is_reseated = table.position is None and self._seating != table.room.seating
        if self._seq is None or is_reseated or self._is_far_behind():
            self._seq, self._seating = table.seq, table.room.seating
            seat = await self._seat()
            yield await live.off_loop_if_heavy(state_event, live, table.position, seat)
        if self._cache is not live.cache:
            return
        recent = live.cache.recent_after(self._seq)
        for position in recent or ():
            self._seq = position.seq
            yield await live.off_loop_if_heavy(game_event, live, position, await self._seat())
        if recent is None:
            async for some in live.replay_after(self._seq, live.table.seq):
                self._seq = some[-1].seq
                describe = partial(game_event, live, seat=await self._seat())
                for event in await live.app.off_loop(list, map(describe, some)):
                    yield event
        seat = await self._seat()
        for news in self._room_news(seat) if self._wants_room else ():
            yield news

    def _is_far_behind(self) -> bool:
        """Under heavy rules a move can cost thirty times the usual, so none is replayed."""
        most = RECENT if self._live.cache.is_heavy else MOST_MOVES_BEHIND
        return self._live.table.seq - (self._seq or 0) > most

    async def _seat(self) -> int | None:
        """Refuses a socket whose seat has gone, or whose token no longer holds."""
        live, token = self._live, self._visit.caller.token
        if not (token and self._person and live.remembered_person(token) == self._person):
            await self._visit.confirm(says_why=True)
        return live.table.room.find(self._person)

    def _room_news(self, seat: int | None) -> Iterator[TableEvent]:
        live, table = self._live, self._live.table
        slow_seq = table.room.is_slow and table.seq  # each turn has its own deadline
        in_play = table.take_back, live.timer.ends_at, slow_seq, has_bots_seats(table)
        situation = live.version.rev, live.connections.everywhere, in_play
        if situation != self._situation:
            self._situation = situation
            guest = live.room.find_guest(self._person)
            yield {"type": "company", "company": room_state(live, seat, guest, self._screen)}
        if self._has_lost_a_sitting():
            self._last_line = None
        chat, known = live.table.room.chat, self._last_line
        self._last_line = chat[-1].id if chat else 0
        if self._last_line != known:
            lines = chat_after(live.room, known or 0)
            yield {"type": "chat", "lines": lines, "is_past": known is None}

    def _has_lost_a_sitting(self) -> bool:
        """Says whether somebody has deleted their player, whose lines the reader must then drop."""
        before, now = self._sittings, self._live.table.room.sittings
        self._sittings = now
        return before is not now and not {s.person for s in before} <= {s.person for s in now}


class SeatsFeed(TableFeed):
    """Sends only who is at the table: no move, and no chat, which may tell of the cards."""

    async def news(self) -> AsyncIterator[TableEvent]:
        if self._live.is_removed:
            raise NotFoundError("table.unknown")
        for news in self._room_news(await self._seat()):
            if news["type"] == "company":
                yield {"type": "company", "company": {**news["company"], "take_back": None}}
