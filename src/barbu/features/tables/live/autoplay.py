"""Makes each table's due move when its time comes."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from barbu.features.tables.live.live_table import LiveTable
from barbu.features.tables.live.replay_cache import ReplayCache
from barbu.features.tables.model.commands import AutoMove
from barbu.features.tables.model.state import Table
from barbu.features.tables.model.take_backs import end_pause
from barbu.features.tables.model.timers import DueMove, due_move, settled_move
from barbu.refusals import (
    BusyError,
    ConflictError,
    DamagedError,
    NotFoundError,
    StorageError,
    drop_traceback,
)
from barbu.service.tokens import mark

_RETRY_SECONDS = 1
_MOST_FAILURES = 5

logger = logging.getLogger("barbu.app")


class _Planned(NamedTuple):
    due: DueMove | float  # a move, or the time when a take-back's pause ends
    cache: ReplayCache  # after a restore, the same `seq` may stand for another position
    task: asyncio.Task[None]


class Autoplay:
    """A slow game's turn is not waited out here: its table may leave memory meanwhile."""

    def __init__(self, other_process_seconds: float) -> None:
        self._other_process_seconds = other_process_seconds
        self._planned: dict[LiveTable, _Planned] = {}

    def is_busy(self, live: LiveTable) -> bool:
        return live in self._planned and not self._planned[live].task.done()

    def schedule(self, live: LiveTable) -> None:
        """Plans what is due next at the table. It must be called after any change there."""
        table, people = live.table, live.connections.everywhere.people
        move = None if live.is_removed else due_move(table, people, live.times)
        live.timer.follow(table, live.version, bool(move and move.seconds))
        asked = None if live.is_removed else table.take_back
        due = asked.until if asked else move
        if self.is_busy(live) and self._planned[live][:2] == (due, live.cache):
            return
        self.cancel(live)
        if isinstance(due, DueMove):
            work = _play(live, table, due, 0 if live.moved_here else self._other_process_seconds)
        elif due is not None:
            work = _end_pause(live, due)
        else:
            return
        self._planned[live] = _Planned(due, live.cache, asyncio.create_task(work))

    def cancel(self, live: LiveTable) -> None:
        if planned := self._planned.pop(live, None):
            planned.task.cancel()


async def _play(live: LiveTable, table: Table, due: DueMove, delay: float) -> None:
    clock, position, ends_at = live.app.clock, table.require_started(), live.timer.ends_at
    await clock.sleep(delay if ends_at is None else max(ends_at - clock.monotonic(), 0))
    # Only the process that has shown the player their clock may say that it has run out.
    person = table.room.seats[due.seat].person
    while due.seconds and person not in live.connections.here.people:
        await clock.sleep(_RETRY_SECONDS)
    view, is_contest = position.game.view(due.seat), bool(position.start.script)
    settled = settled_move(position) if due.by == "bot" else None

    async def move() -> None:
        chosen = settled or await live.app.thinker.choose(
            due.level, view, position.bots_seed, can_wait=False, is_exact=is_contest
        )
        await live.send(AutoMove(due.seat, due.seq, chosen, due.by))

    await _persist(live, move)


async def _end_pause(live: LiveTable, until: float) -> None:
    while (left := until - live.app.clock.now()) > 0:
        await live.app.clock.sleep(left)
    await _persist(live, lambda: live.send(end_pause()))


async def _persist(live: LiveTable, attempt: Callable[[], Awaitable[object]]) -> None:
    failures = 0
    while failures < _MOST_FAILURES:  # and then not until the next change at the table
        try:
            await attempt()
            return
        except (ConflictError, NotFoundError, DamagedError):
            return
        except (StorageError, BusyError) as error:  # these pass, and play goes on by itself
            drop_traceback(error)
            logger.warning("A move that is due has to wait: %s", error)
        except Exception:
            logger.exception("Fault in a move that is due at table %s", mark(live.id))
            failures += 1
        await live.app.clock.sleep(_RETRY_SECONDS)
