"""When a mistake comes back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

_DAY = 24 * 3600
_AFTER_RIGHT = (1 * _DAY, 3 * _DAY, 7 * _DAY)  # one more right answer, and it is learnt
_AFTER_WRONG = 10 * 60


class Schedule(NamedTuple):
    streak: int  # right answers in a row
    due_at: float | None  # None once it is learnt
    changed_at: float

    @classmethod
    def new(cls, now: float) -> Schedule:
        return cls(0, now, now)

    def is_due(self, now: float) -> bool:
        return self.due_at is not None and self.due_at <= now

    def after(self, is_right: bool, now: float) -> Schedule:
        """The schedule after an answer. An early one changes nothing, so a repeat counts once."""
        if not self.is_due(now):
            return self
        if not is_right:
            return Schedule(0, now + _AFTER_WRONG, now)
        is_learnt = self.streak >= len(_AFTER_RIGHT)
        return Schedule(
            self.streak + 1, None if is_learnt else now + _AFTER_RIGHT[self.streak], now
        )


def surplus(schedules: Mapping[str, Schedule], most: int) -> list[str]:
    """The keys to drop: the learnt first, then those left alone for longest."""
    order = sorted(schedules, key=lambda k: (schedules[k].due_at is None, -schedules[k].changed_at))
    return order[most:]
