"""How much less bots think while they queue, so that people are not kept waiting."""

from __future__ import annotations

_UNHURRIED_QUEUE = 2  # bots for each thread, with the one that is thinking
# A long queue is remembered for a moment. Otherwise the last bot in it would think at length,
# and the next queue would build up behind it.
_HALF_LIFE_SECONDS = 0.5


class Haste:
    def __init__(self) -> None:
        self._longest = 0.0, 0.0  # a queue, and when; in one value, since threads share it

    def share(self, queue: float, now: float) -> float:
        """Says what part of its usual effort the bot at the head of that queue may take."""
        longest, at = self._longest
        queue = max(queue, longest * 0.5 ** (max(now - at, 0) / _HALF_LIFE_SECONDS))
        self._longest = queue, now
        return share_at_head_of(queue)


def share_at_head_of(queue: float) -> float:
    return (_UNHURRIED_QUEUE / max(queue, _UNHURRIED_QUEUE)) ** 2
