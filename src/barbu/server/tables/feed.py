"""What one socket is sent. Each has its own place in the log, so a slow one holds nobody up."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from barbu.server.errors import ForbiddenError, NotFoundError
from barbu.server.replies import to_text
from barbu.server.storage.tables import Data
from barbu.server.tables import take_backs
from barbu.server.tables.log import Step
from barbu.server.tables.state import company_state, step_message, table_state
from barbu.server.tables.table import Table


class Feed:
    def __init__(self, table: Table, person: str | None, seq: int | None, company: bool) -> None:
        self._table = table
        self._person = person
        self._seq = seq if seq is not None and 0 <= seq <= table.seq else None
        self._reloads = table.reloads
        self._wants_company = company
        self._seating: int | None = None
        self._company: object = None
        self._last_line: int | None = None

    async def news(self) -> AsyncIterator[Data | str]:
        """Whatever has not been sent yet. The table may change between any two messages."""
        table = self._table
        if table.is_removed:
            raise NotFoundError("table.unknown")
        if self._reloads != table.reloads:  # what was sent so far may never have happened
            self._reloads = table.reloads
            self._seq = self._company = self._last_line = None
        is_reseated = table.step is None and self._seating != table.company.seating
        if self._seq is None or is_reseated:
            self._seq, self._seating = table.seq, table.company.seating
            yield await table.work_out(partial(self._state, table.step, self._seat()))
        if self._reloads != table.reloads:
            return
        recent = table.recent_steps_after(self._seq)
        for step in recent or ():
            self._seq = step.seq
            yield await table.work_out(partial(self._message, step, self._seat()))
        if recent is None:
            async for steps in table.replay_after(self._seq, table.seq):
                self._seq = steps[-1].seq
                for text in await asyncio.to_thread(self._messages, steps, self._seat()):
                    yield text
        if self._wants_company:
            for message in self._company_news():
                yield message
        self._seat()

    def _state(self, step: Step | None, seat: int | None) -> str:
        state = table_state(self._table, step, seat)
        return to_text({"type": "state", "seq": state["seq"], "state": state})

    def _message(self, step: Step, seat: int | None) -> str:
        return to_text(step_message(self._table, step, seat))

    def _messages(self, steps: list[Step], seat: int | None) -> list[str]:
        return [self._message(step, seat) for step in steps]

    def _seat(self) -> int | None:
        seat = self._table.company.find(self._person)
        if self._person and seat is None:
            raise ForbiddenError("table.seat_gone")
        return seat

    def _company_news(self) -> list[Data]:
        table, company = self._table, self._table.company
        messages: list[Data] = []
        asked = take_backs.pending(company, table.step)
        situation = company.rev, table.presence.everyone, asked, table.autoplay.clock
        if situation != self._company:
            self._company = situation
            messages.append({"type": "company", "company": company_state(table, self._seat())})
        last = company.chat[-1].id if company.chat else 0
        if last != self._last_line:
            lines = [line._asdict() for line in company.chat if line.id > (self._last_line or 0)]
            messages.append({"type": "chat", "lines": lines, "is_past": self._last_line is None})
            self._last_line = last
        return messages
