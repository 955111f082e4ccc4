"""Opens, reads and changes pads. Only those that somebody is following stay in memory."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from barbu.pad.sheet import Sheet
from barbu.rules.loading import read_untrusted
from barbu.rules.setup import set_up
from barbu.rules.writer import rules_to_data
from barbu.server import tokens
from barbu.server.errors import ConflictError, ForbiddenError, NotFoundError, NoTokenError
from barbu.server.signal import Signal
from barbu.server.storage import pads as stored
from barbu.server.storage.database import Database
from barbu.server.storage.pads import Pen, StoredPad


class Pad(NamedTuple):
    stored: StoredPad
    sheet: Sheet
    pens: list[Pen]

    def require_pen(self, token: str | None) -> None:
        if not token:
            raise NoTokenError("pad.no_pen")
        if tokens.fingerprint(token) not in [pen.token_hash for pen in self.pens]:
            raise ForbiddenError("pad.not_its_pen")


@dataclass(slots=True)
class Followed:
    pad: Pad | None  # None once it has been removed
    changed: Signal = field(default_factory=Signal)
    readers: int = 0


class Desk:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._followed: dict[str, Followed] = {}

    async def open(self, sheet: Sheet, pen: Pen) -> str:
        rules, names = rules_to_data(sheet.setup.rules), list(sheet.players)
        pad = StoredPad(tokens.new_id(), rules, names, [], False, 0, _summary(sheet), time.time())
        await self._database.write(stored.create, pad, pen)
        return pad.id

    async def find(self, pad_id: str) -> Pad:
        is_possible = tokens.could_be_id(pad_id)
        found = await self._database.read(stored.load, pad_id) if is_possible else None
        if found is None:
            raise NotFoundError("pad.unknown")
        return Pad(found[0], await asyncio.to_thread(sheet_of, found[0]), found[1])

    async def change(
        self, pad_id: str, token: str | None, rev: int | None, change: Callable[[Sheet], Sheet]
    ) -> Pad:
        """With a `rev`, only if nobody has written since."""
        while True:
            pad = await self.find(pad_id)
            pad.require_pen(token)
            if rev is not None and rev != pad.stored.rev:
                raise ConflictError("pad.stale", rev=pad.stored.rev)
            pad = await asyncio.to_thread(_changed, pad, change)
            if await self._database.write(stored.save, pad.stored):
                self._show(pad_id, pad)
                return pad

    @contextmanager
    def following(self, pad: Pad) -> Iterator[Followed]:
        followed = self._followed.setdefault(pad.stored.id, Followed(pad))
        followed.readers += 1
        try:
            yield followed
        finally:
            followed.readers -= 1
            if not followed.readers:
                del self._followed[pad.stored.id]

    async def refresh(self, only: str | None = None) -> None:
        """Catches up with what other processes have written."""
        ids = [pad_id for pad_id in self._followed if only in (None, pad_id)]
        revisions = await self._database.read(stored.revisions, ids) if ids else {}
        for pad_id in ids:
            known = followed.pad if (followed := self._followed.get(pad_id)) else None
            if known and revisions.get(pad_id) != known.stored.rev:
                self._show(pad_id, await self.find(pad_id) if pad_id in revisions else None)

    def _show(self, pad_id: str, pad: Pad | None) -> None:
        followed = self._followed.get(pad_id)
        if followed and followed.pad and (not pad or pad.stored.rev > followed.pad.stored.rev):
            followed.pad = pad
            followed.changed.send()


def sheet_of(pad: StoredPad) -> Sheet:
    blank = Sheet(set_up(read_untrusted(pad.rules).rules, len(pad.players)), tuple(pad.players))
    return blank.with_stored_rows(pad.rows, pad.is_ended)


def _changed(pad: Pad, change: Callable[[Sheet], Sheet]) -> Pad:
    sheet = change(pad.sheet)
    written = pad.stored._replace(
        rows=sheet.rows_to_data(),
        is_ended=sheet.is_ended,
        rev=pad.stored.rev + 1,
        summary=_summary(sheet),
    )
    return Pad(written, sheet, pad.pens)


def _summary(sheet: Sheet) -> dict[str, Any]:
    return {
        "rules_name": dict(sheet.setup.rules.name.versions),
        "players": sheet.players,
        "deals_done": sheet.deals_done,
        "deal_count": sheet.deal_count,
        "winners": sheet.winners,
    }
