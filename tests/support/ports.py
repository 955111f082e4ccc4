"""A clock and a shuffler that a test controls."""

import asyncio
import itertools

from barbu.engine.shuffle import shuffle_key
from barbu.service.ports import Clock, Shuffler


class SeededShuffler(Shuffler):
    def __init__(self, seed=0):
        self._seeds = itertools.count(1000 * seed)

    def new_key(self):
        return shuffle_key(next(self._seeds))


class SkippingClock(Clock):
    """The real one, but for the time that it has been told to skip. Any thread may do so."""

    def __init__(self):
        self.error = 0  # by which the time of day is wrong; timers know nothing of it
        self._skipped = 0
        self._sleepers = {}

    def skip(self, seconds):
        self._skipped += seconds
        for woken, loop in list(self._sleepers.items()):
            loop.call_soon_threadsafe(woken.set)

    def now(self):
        return super().now() + self._skipped + self.error

    def monotonic(self):
        return super().monotonic() + self._skipped

    async def sleep(self, seconds):
        end, woken = self.monotonic() + seconds, asyncio.Event()
        self._sleepers[woken] = asyncio.get_running_loop()
        try:
            while (left := end - self.monotonic()) > 0:
                timer = asyncio.get_running_loop().call_later(left, woken.set)
                await woken.wait()
                woken.clear()
                timer.cancel()
        finally:
            del self._sleepers[woken]
