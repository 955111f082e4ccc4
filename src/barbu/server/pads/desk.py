"""Opens, reads and changes pads. Only those that somebody is following stay in memory."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from orjson import Fragment

from barbu.pad.sheet import Sheet
from barbu.server import tokens
from barbu.server.errors import BusyError, ConflictError, DamagedError, NotFoundError
from barbu.server.pads.pad import MOST_PENS, Pad, new_pad, new_pen
from barbu.server.pads.state import pad_state
from barbu.server.replies import encoded
from barbu.server.signal import Signal
from barbu.server.storage import pads as stored
from barbu.server.storage.database import Database

_MOST_TRIES = 100  # when others write between a reading and its write


@dataclass(slots=True)
class Followed:
    pad: Pad | None  # None once it has been removed
    changed: Signal = field(default_factory=Signal)
    readers: int = 0
    _state: asyncio.Future[Fragment] | None = None

    def show(self, pad: Pad | None) -> None:
        self.pad, self._state = pad, None
        self.changed.send()

    async def state(self) -> Fragment:
        """Worked out once, however many follow it."""
        pad = self.pad
        assert pad
        if self._state is None:
            self._state = asyncio.ensure_future(asyncio.to_thread(lambda: encoded(pad_state(pad))))
        return await asyncio.shield(self._state)


class Desk:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._followed: dict[str, Followed] = {}

    async def open(self, sheet: Sheet, device: str | None) -> tuple[str, str]:
        """Its id, and its keeper's token."""
        pen, token = new_pen(device, is_keeper=True)
        pad = await asyncio.to_thread(new_pad, tokens.new_id(), sheet, time.time())
        await self._database.write(stored.create, pad, pen)
        return pad.id, token

    async def find(self, pad_id: str) -> Pad:
        is_possible = tokens.could_be_id(pad_id)
        found = await self._database.read(stored.load, pad_id) if is_possible else None
        if found is None:
            raise NotFoundError("pad.unknown")
        return await asyncio.to_thread(Pad.of, *found)

    async def change(
        self,
        pad_id: str,
        token: str | None,
        change: Callable[[Pad], Pad],
        rev: int | None = None,
        edit: str | None = None,
    ) -> Pad:
        """With a `rev`, only if nobody has written since. With an `edit`, only once."""
        for _ in range(_MOST_TRIES):
            before = await self.find(pad_id)
            before.require_pen(token)
            if edit in before.stored.edits:
                return before
            if rev is not None and rev != before.stored.rev:
                raise ConflictError("pad.stale", rev=before.stored.rev)
            pad = await asyncio.to_thread(change, before)
            pad = await asyncio.to_thread(pad.written, edit)
            only_pen = pad.pens[0] if pad.pens != before.pens else None
            if await self._database.write(stored.save, pad.stored, only_pen):
                self._show(pad_id, pad)
                return pad
        raise BusyError("pad.busy")

    async def give_pen(self, pad_id: str, token: str | None, device: str | None) -> str:
        """A token of the device's own, for one that a link brought."""
        for _ in range(_MOST_TRIES):
            pad = await self.find(pad_id)
            pad.require_pen(token)
            if held := pad.pen_of(device):
                return tokens.token_for(device, held.ticket)
            if len(pad.pens) >= MOST_PENS:
                raise ConflictError("pad.too_many_pens", most=MOST_PENS)
            pen, fresh = new_pen(device, is_keeper=False)
            if await self._database.write(stored.add_pen, pad.stored, pen):
                return fresh
        raise BusyError("pad.busy")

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
                with suppress(DamagedError, NotFoundError):
                    pad = await self.find(pad_id) if pad_id in revisions else None
                    self._show(pad_id, pad, known)

    def _show(self, pad_id: str, pad: Pad | None, outdated: Pad | None = None) -> None:
        """What is `outdated` gives way to an older pad too: the database has been restored."""
        followed = self._followed.get(pad_id)
        if not followed or not followed.pad:
            return
        if not pad or followed.pad is outdated or pad.stored.rev > followed.pad.stored.rev:
            followed.show(pad)
