"""A live game's timer. It stops while somebody is away, and goes on from where it stopped."""

from __future__ import annotations

from barbu.features.tables.model.state import Table
from barbu.features.tables.model.timers import time_to_look
from barbu.features.tables.store import Version
from barbu.service.ports import Clock

_LEAST_SECONDS = 10  # a turn has this much left when its table is loaded, as after a restart
_BREAK_SECONDS = 300  # this long past a turn's end, the players are taken to have had a break


class TurnTimer:
    def __init__(self, clock: Clock) -> None:
        self.ends_at: float | None = None  # by `Clock.monotonic`, while it runs
        self._clock = clock
        self._turn: tuple[int, float, int | None] | None = None
        self._left = 0.0

    def follow(self, table: Table, version: Version, is_running: bool) -> None:
        """Starts, stops or resets the timer. It must be called after any change at the table."""
        seconds = None if table.room.is_slow else table.room.turn_seconds
        turn = version.seq, version.event_at, seconds
        if turn != self._turn:
            is_loaded, self._turn, self.ends_at = self._turn is None, turn, None
            if seconds and table.position:
                self._left = seconds + time_to_look(table)
                if is_loaded:
                    self._deduct(seconds, max(version.event_at, table.room.timer_from))
        if is_running and self.ends_at is None:
            self.ends_at = self._clock.monotonic() + self._left
        elif not is_running and self.ends_at is not None:
            self._left, self.ends_at = max(self.ends_at - self._clock.monotonic(), 0), None

    def _deduct(self, seconds: int, began_at: float) -> None:
        """Counts all the time since the turn began, as nothing says how long the timer ran."""
        left = self._left - max(self._clock.now() - began_at, 0)
        if left > -_BREAK_SECONDS:
            self._left = max(left, min(seconds, _LEAST_SECONDS))
