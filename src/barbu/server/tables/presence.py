"""Who is connected to one table, here or at another process."""

from __future__ import annotations

import time
from collections import Counter

from barbu.server.storage.presence import Attendance, Report

_MOST_REPORTED = 16


class Presence:
    """A person is the hash of their token, and a watcher is None."""

    def __init__(self) -> None:
        self.everyone = Attendance()
        self.here = Attendance()
        self._elsewhere = Attendance()
        self._sockets: Counter[str | None] = Counter()
        self._began = time.monotonic()
        self._last_seen: dict[str, float] = {}
        self._requests: dict[str, float] = {}  # by `time.time`, which other processes share

    @property
    def report(self) -> Report:
        return Report(self.here, dict(self._requests))

    def count(self, person: str | None, change: int) -> bool:
        """Whether this socket's coming or going shows."""
        self._sockets[person] += change
        self._sockets = +self._sockets
        people = frozenset(filter(None, self._sockets))
        self.here = Attendance(people, self._sockets[None])
        return self._add_up()

    def hear(self, elsewhere: Report) -> bool:
        self._elsewhere = elsewhere.connected
        for person, at in elsewhere.seen.items():
            seen = time.monotonic() - max(time.time() - at, 0)
            self._last_seen[person] = max(seen, self._last_seen.get(person, seen))
        return self._add_up()

    def notice(self, person: str) -> None:
        """A client without a socket shows itself by its requests."""
        self._last_seen[person] = time.monotonic()
        self._requests.pop(person, None)
        self._requests[person] = time.time()
        if len(self._requests) > _MOST_REPORTED:  # a seat that moves gets a new token each time
            del self._requests[next(iter(self._requests))]

    def seconds_gone(self, person: str | None) -> float:
        """As far as this process has seen or heard."""
        if person in self.everyone.people:
            return 0
        return time.monotonic() - self._last_seen.get(person or "", self._began)

    def _add_up(self) -> bool:
        before, here, elsewhere = self.everyone, self.here, self._elsewhere
        self.everyone = Attendance(
            here.people | elsewhere.people, here.watchers + elsewhere.watchers
        )
        for person in before.people - self.everyone.people:
            self._last_seen[person] = time.monotonic()
        return self.everyone != before
