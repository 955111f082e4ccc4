"""Long work of the coach's: one piece at a time, after live play, and stored once it is done."""

from __future__ import annotations

import asyncio
import hashlib
import json
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection

from barbu.coach.verdicts import METHOD
from barbu.engine.deal import Deal
from barbu.engine.record import write_record
from barbu.server.errors import BusyError, DamagedError
from barbu.server.storage import documents, schema
from barbu.server.storage.damage import decoding
from barbu.server.storage.database import Database
from barbu.server.tables.seated_bots import SeatedBots

T = TypeVar("T")
Data = dict[str, Any]

_EXPERT = "expert/"
_ANSWER_SECONDS = 8  # after which the reader is told to ask again
_MOST_DEFERENCE_SECONDS = 1  # for one piece, so that a busy server still gets on with reviews
_LOOK_SECONDS = 0.02
_REST = 3  # after a piece, times what the event loop had to do meanwhile


class _Stored(BaseModel):
    model_config = ConfigDict(strict=True)


class _Decision(_Stored):
    index: int
    cost: float
    is_mistake: bool


class _Review(_Stored):
    decisions: list[_Decision]
    par: float | None


class _ExpertsResult(_Stored):
    total: int


class Reviewer:
    def __init__(self, database: Database, bots: SeatedBots, most_queued: int) -> None:
        self._database = database
        self._bots = bots
        self._most_queued = most_queued
        self._queued: dict[str, asyncio.Task[Data]] = {}
        self._turn = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1, "review")

    async def stored(self, keys: Sequence[str]) -> list[Data | None]:
        """One that is damaged counts as missing, and so is worked out again."""
        return await self._database.read(_find, keys)

    async def review(self, key: str, deal: Deal, seat: int, names: Sequence[str]) -> Data | None:
        async def work() -> Data:
            from barbu.coach.review import judgements, par

            decisions = [await self.in_spare_time(each) for each in judgements(deal, seat, names)]
            return {
                "decisions": decisions,
                "par": await self.in_spare_time(lambda: par(deal, seat)),
            }

        return await self.work_out(key, work)

    async def work_out(self, key: str, work: Callable[[], Awaitable[Data]]) -> Data | None:
        """None if it is not done yet; it goes on meanwhile."""

        async def in_turn() -> Data:
            await self._bots.wait_for_kernel()
            async with self._turn:
                data = await work()
            return await self._database.write(_keep, key, data)

        if key not in self._queued:
            self._bots.require_kernel()
            if len(self._queued) >= self._most_queued:
                raise BusyError("limit.bots_busy")
            self._queued[key] = asyncio.create_task(in_turn())
            self._queued[key].add_done_callback(lambda _: self._queued.pop(key))
        with suppress(TimeoutError):
            return await asyncio.wait_for(asyncio.shield(self._queued[key]), _ANSWER_SECONDS)
        return None

    async def in_spare_time(self, piece: Callable[[], T]) -> T:
        patience = time.monotonic() + _MOST_DEFERENCE_SECONDS
        while self._bots.waiting and time.monotonic() < patience:
            await asyncio.sleep(_LOOK_SECONDS)
        loop_time = time.thread_time()
        result = await asyncio.wrap_future(self._thread.submit(piece))
        await asyncio.sleep(_REST * (time.thread_time() - loop_time))
        return result

    def close(self) -> None:
        for task in self._queued.values():
            task.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)


def experts_key(contest_id: str) -> str:
    return f"{_EXPERT}{contest_id}"


def _find(db: Connection, keys: Sequence[str]) -> list[Data | None]:
    found = documents.find_all(db, schema.reviews, keys)
    return [found[key] if key in found and _is_sound(key, found[key]) else None for key in keys]


def _keep(db: Connection, key: str, data: Data) -> Data:
    kept: Data = documents.keep(db, schema.reviews, key, data)
    if not _is_sound(key, kept):
        kept = documents.replace(db, schema.reviews, key, data)
    return kept


def _is_sound(key: str, data: Any) -> bool:
    with suppress(DamagedError), decoding("review", key):
        (_ExpertsResult if key.startswith(_EXPERT) else _Review).model_validate(data)
        return True
    return False


def review_keys(deals: Sequence[Deal], seat: int, names: Sequence[str]) -> list[str]:
    """Each stands for the game up to the end of its deal, wherever that game came from."""
    if not deals:
        return []
    record = write_record(deals[0].rules, names, deals)
    written = record.pop("deals")
    digest, keys = hashlib.sha256(json.dumps([METHOD, seat, record]).encode()), []
    for deal in written:
        digest.update(json.dumps(deal).encode())
        keys.append(digest.hexdigest())
    return keys
