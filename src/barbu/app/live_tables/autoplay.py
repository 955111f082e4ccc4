"""Makes each table's due move when its time comes."""

from __future__ import annotations

import asyncio
import logging
from typing import NamedTuple

from barbu.app.live_tables.history import History
from barbu.app.live_tables.live_table import LiveTable
from barbu.refusals import (
    BusyError,
    ConflictError,
    DamagedError,
    NotFoundError,
    StorageError,
    drop_traceback,
)
from barbu.table.commands import AutoMove
from barbu.table.state import Table
from barbu.table.timers import DueMove, due_move, time_to_look

_RETRY_SECONDS = 1
_MOST_FAILURES = 5

logger = logging.getLogger("barbu.app")


class _Planned(NamedTuple):
    due: DueMove
    history: History  # after a restore, the same `seq` may stand for another position
    task: asyncio.Task[None]


class Autoplay:
    def __init__(self, other_process_seconds: float) -> None:
        self._other_process_seconds = other_process_seconds
        self._planned: dict[LiveTable, _Planned] = {}

    def is_busy(self, live: LiveTable) -> bool:
        return live in self._planned and not self._planned[live].task.done()

    def schedule(self, live: LiveTable) -> None:
        """Call it after any change at the table."""
        due = None if live.is_removed else due_move(live.table, live.connections.everywhere.people)
        if self.is_busy(live) and self._planned[live][:2] == (due, live.history):
            return
        self.cancel(live)
        if due is None:
            return
        delay = 0 if live.moved_here else self._other_process_seconds
        if due.by == "timer":
            delay = due.seconds + time_to_look(live.table)
            live.turn_ends_at = live.ports.clock.monotonic() + delay
        task = asyncio.create_task(_play(live, live.table, due, delay))
        self._planned[live] = _Planned(due, live.history, task)

    def cancel(self, live: LiveTable) -> None:
        live.turn_ends_at = None
        if planned := self._planned.pop(live, None):
            planned.task.cancel()


async def _play(live: LiveTable, table: Table, due: DueMove, delay: float) -> None:
    clock, position = live.ports.clock, table.require_started()
    await clock.sleep(delay)
    # Only the process that has shown the player their clock may say that it has run out.
    person = table.room.seats[due.seat].token_hash
    while due.by == "timer" and person not in live.connections.here.people:
        await clock.sleep(_RETRY_SECONDS)
    seed = position.start.script["seed"] if position.start.script else None
    view, failures = position.game.view(due.seat), 0
    while failures < _MOST_FAILURES:  # and then not until the next change at the table
        try:
            move = await live.ports.thinker.choose(due.level, view, seed, can_wait=False)
            await live.send(AutoMove(due.seat, due.seq, move, due.by))
        except (ConflictError, NotFoundError, DamagedError):
            return
        except (StorageError, BusyError) as error:  # these pass, and play goes on by itself
            drop_traceback(error)
            logger.warning("table %s: %s", live.id, error)
        except Exception:
            logger.exception("table %s", live.id)
            failures += 1
        else:
            return
        await clock.sleep(_RETRY_SECONDS)
