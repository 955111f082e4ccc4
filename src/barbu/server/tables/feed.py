"""What one socket is sent. Each has its own place in the log, so a slow one holds nobody up."""

from __future__ import annotations

from collections.abc import AsyncIterator

from barbu.server.errors import ForbiddenError, NotFoundError
from barbu.server.storage.tables import Data
from barbu.server.tables import take_backs
from barbu.server.tables.state import company_state, step_message, table_state
from barbu.server.tables.table import Table


class Feed:
    def __init__(self, table: Table, person: str | None, seq: int | None, company: bool) -> None:
        self._table = table
        self._person = person
        self._seq = seq if seq is not None and 0 <= seq <= table.seq else None
        self._wants_company = company
        self._seating: int | None = None
        self._company: object = None
        self._last_line: int | None = None

    async def news(self) -> AsyncIterator[Data]:
        """Whatever has not been sent yet. The table may change between any two messages."""
        table = self._table
        if table.is_removed:
            raise NotFoundError("table.unknown")
        is_reseated = table.step is None and self._seating != table.company.seating
        if self._seq is None or is_reseated:
            self._seq, self._seating = table.seq, table.company.seating
            yield {"type": "state", "seq": table.seq, "state": self._state()}
        for step in await table.steps_after(self._seq):
            self._seq = step.seq
            yield step_message(table, step, self._seat())
        if self._wants_company:
            for message in self._company_news():
                yield message
        self._seat()

    def _state(self) -> Data:
        return table_state(self._table, self._table.step, self._seat())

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
