"""Reads and changes pads. Only those that somebody is following stay in memory."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from barbu.features.pads.live.pad import Pad
from barbu.features.pads.live.views import pad_state
from barbu.features.pads.protocol import PadState, PadUpdate
from barbu.features.pads.store import PadStore
from barbu.refusals import (
    BusyError,
    ConflictError,
    DamagedError,
    ForbiddenError,
    NotFoundError,
    NoTokenError,
)
from barbu.service import tokens
from barbu.service.app import App, Caller
from barbu.service.bus import FinishedGame
from barbu.service.damage import decoding
from barbu.service.people import Actor, Grant, Pen
from barbu.service.rights import may
from barbu.service.signal import Signal

_COUNTS_PER_REQUEST = 500
_ATTEMPTS = 100  # each but the last is lost to another writer


async def find_pad(caller: Caller, pad_id: str) -> Pad:
    """Loads a pad, and charges for adding it up before it does so."""
    found = await caller.app[PadStore].load_pad(pad_id) if tokens.could_be_id(pad_id) else None
    if found is None:
        raise NotFoundError("pad.unknown")
    with decoding("pad", pad_id):
        counts = sum(len(row.get("counts", ())) for row in found[0].rows if row)
    caller.spend("requests", counts // _COUNTS_PER_REQUEST)
    return await caller.app.off_loop(Pad.of, *found)


async def find_pen(caller: Caller, pad: Pad) -> tuple[Actor, Pen]:
    """Gives whom the caller's token acts for and their pen, or refuses it."""
    if not caller.token:
        raise NoTokenError("pad.no_pen")
    bearer = await caller.as_bearer()
    if bearer and (pen := may("write", bearer.by, pad.place)):
        return bearer, pen
    raise ForbiddenError("pad.not_its_pen")


async def write_on_pad(
    caller: Caller,
    pad_id: str,
    change: Callable[[Pad], Pad],
    rev: int | None = None,
    edit: str | None = None,
    given: Sequence[Grant] = (),
) -> PadState:
    """Stores a change, if the caller has a pen.

    With a `rev`, it is refused if anybody has written since. With an `edit`, it counts only once.
    The `given` grants are stored with it.
    """
    app = caller.app

    def changed(pad: Pad) -> Pad:
        return change(pad).written(edit, app.clock.now())

    for _ in range(_ATTEMPTS):
        before = await find_pad(caller, pad_id)
        bearer, _pen = await find_pen(caller, before)
        bearer.given.extend(given)
        if edit in before.stored.edits:
            return await app.off_loop(pad_state, before)
        if rev is not None and rev != before.stored.rev:
            raise ConflictError("pad.stale", rev=before.stored.rev)
        pad = await app.off_loop(changed, before)
        only_pen = pad.place.pens[0] if pad.place != before.place else None
        if await app[PadStore].save_pad(pad.stored, only_pen, bearer):
            app[OpenPads].show(pad_id, pad)
            if _result(pad) != _result(before):
                app.game_ends.tell(FinishedGame("pad", pad_id))
            return await app.off_loop(pad_state, pad)
    raise BusyError("pad.busy")


def _result(pad: Pad) -> object:
    sheet = pad.sheet
    return (sheet.players, sheet.totals, sheet.winners) if sheet.winners else None


class _Followed:
    def __init__(self, pad: Pad) -> None:
        self.pad: Pad | None = pad  # None once it has been removed
        self.state: asyncio.Future[PadState] | None = None  # worked out once for all its readers
        self.changed = Signal()
        self.readers = 0


class PadFeed:
    """Gives one socket each new state of a pad."""

    def __init__(self, app: App, followed: _Followed) -> None:
        self.changed = followed.changed
        self._app, self._followed = app, followed
        self._sent: Pad | None = None

    async def news(self) -> AsyncIterator[PadUpdate]:
        followed, pad = self._followed, self._followed.pad
        if pad is None:
            raise NotFoundError("pad.unknown")
        if pad is not self._sent:
            self._sent = pad
            if followed.state is None:
                work = self._app.off_loop(lambda: self._app.preencode(pad_state(pad)))
                followed.state = asyncio.ensure_future(work)
            yield {"type": "pad", "pad": await asyncio.shield(followed.state)}


class OpenPads:
    """The pads that somebody is following in this process."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._followed: dict[str, _Followed] = {}

    @contextmanager
    def following(self, pad: Pad) -> Iterator[PadFeed]:
        followed = self._followed.setdefault(pad.stored.id, _Followed(pad))
        followed.readers += 1
        try:
            yield PadFeed(self._app, followed)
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
                    pad = await find_pad(Caller(self._app), pad_id) if pad_id in revisions else None
                    self.show(pad_id, pad, known)

    def show(self, pad_id: str, pad: Pad | None, outdated: Pad | None = None) -> None:
        """Tells a pad's readers of a later revision, or that it is gone.

        An `outdated` one gives way to an earlier revision too, since the store may be restored.
        """
        followed = self._followed.get(pad_id)
        if not followed or not followed.pad:
            return
        if not pad or followed.pad is outdated or pad.stored.rev > followed.pad.stored.rev:
            followed.pad, followed.state = pad, None
            followed.changed.send()
