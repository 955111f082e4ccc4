"""Reads and changes pads. Only those that somebody is following stay in memory."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress

from barbu.features.pads.live.pad import Pad
from barbu.features.pads.live.views import pad_state
from barbu.features.pads.protocol import PadState, PadUpdate
from barbu.features.pads.store import PadStore
from barbu.refusals import BusyError, ConflictError, DamagedError, NotFoundError
from barbu.service import tokens
from barbu.service.app import App
from barbu.service.bus import FinishedGame
from barbu.service.damage import decoding
from barbu.service.fairness import Spend, free
from barbu.service.signal import Signal

_COUNTS_PER_REQUEST = 500
_ATTEMPTS = 100  # each but the last is lost to another writer


class _Followed:
    def __init__(self, app: App, pad: Pad) -> None:
        self.pad: Pad | None = pad  # None once it has been removed
        self.changed = Signal()
        self.readers = 0
        self._app = app
        self._state: asyncio.Future[PadState] | None = None

    def show(self, pad: Pad | None) -> None:
        self.pad, self._state = pad, None
        self.changed.send()

    async def state(self, pad: Pad) -> PadState:
        """Worked out once, however many follow it."""
        if self._state is None:
            work = self._app.off_loop(lambda: self._app.preencode(pad_state(pad)))
            self._state = asyncio.ensure_future(work)
        return await asyncio.shield(self._state)


class PadFeed:
    """What one socket is sent."""

    def __init__(self, followed: _Followed) -> None:
        self.changed = followed.changed
        self._followed = followed
        self._sent: Pad | None = None

    async def news(self) -> AsyncIterator[PadUpdate]:
        pad = self._followed.pad
        if pad is None:
            raise NotFoundError("pad.unknown")
        if pad is not self._sent:
            self._sent = pad
            yield {"type": "pad", "pad": await self._followed.state(pad)}


class OpenPads:
    def __init__(self, app: App) -> None:
        self._app = app
        self._followed: dict[str, _Followed] = {}

    async def find(self, pad_id: str, spend: Spend = free) -> Pad:
        """Adding it up is charged beforehand, by the number of its counts."""
        found = await self._app[PadStore].load_pad(pad_id) if tokens.could_be_id(pad_id) else None
        if found is None:
            raise NotFoundError("pad.unknown")
        with decoding("pad", pad_id):
            counts = sum(len(row.get("counts", ())) for row in found[0].rows if row)
        spend("requests", counts // _COUNTS_PER_REQUEST)
        return await self._app.off_loop(Pad.of, *found)

    async def change(
        self,
        pad_id: str,
        token: str | None,
        spend: Spend,
        change: Callable[[Pad], Pad],
        rev: int | None = None,
        edit: str | None = None,
    ) -> Pad:
        """With a `rev`, only if nobody has written since. With an `edit`, only once."""

        def changed(pad: Pad) -> Pad:
            return change(pad).written(edit, self._app.clock.now())

        for _ in range(_ATTEMPTS):
            before = await self.find(pad_id, spend)
            before.require_writer(token)
            if edit in before.stored.edits:
                return before
            if rev is not None and rev != before.stored.rev:
                raise ConflictError("pad.stale", rev=before.stored.rev)
            pad = await self._app.off_loop(changed, before)
            only_writer = pad.writers[0] if pad.writers != before.writers else None
            if await self._app[PadStore].save_pad(pad.stored, only_writer):
                self._show(pad_id, pad)
                if _result(pad) != _result(before):
                    self._app.game_ends.tell(FinishedGame("pad", pad_id))
                return pad
        raise BusyError("pad.busy")

    @contextmanager
    def following(self, pad: Pad) -> Iterator[PadFeed]:
        followed = self._followed.setdefault(pad.stored.id, _Followed(self._app, pad))
        followed.readers += 1
        try:
            yield PadFeed(followed)
        finally:
            followed.readers -= 1
            if not followed.readers:
                del self._followed[pad.stored.id]

    async def refresh(self, only: str | None = None) -> None:
        """Catches up with what other processes have written."""
        ids = [pad_id for pad_id in self._followed if only in (None, pad_id)]
        revisions = await self._app[PadStore].pad_revisions(ids) if ids else {}
        for pad_id in ids:
            known = followed.pad if (followed := self._followed.get(pad_id)) else None
            if known and revisions.get(pad_id) != known.stored.rev:
                with suppress(DamagedError, NotFoundError):
                    pad = await self.find(pad_id) if pad_id in revisions else None
                    self._show(pad_id, pad, known)

    def _show(self, pad_id: str, pad: Pad | None, outdated: Pad | None = None) -> None:
        """What is `outdated` gives way to an older pad too: the store has been restored."""
        followed = self._followed.get(pad_id)
        if not followed or not followed.pad:
            return
        if not pad or followed.pad is outdated or pad.stored.rev > followed.pad.stored.rev:
            followed.show(pad)


def _result(pad: Pad) -> object:
    sheet = pad.sheet
    return (sheet.players, sheet.totals, sheet.winners) if sheet.winners else None
