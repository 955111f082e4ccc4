"""Who is at one table, at this process or at another."""

from __future__ import annotations

from collections import Counter

from barbu.features.tables.model.commands import Presence
from barbu.features.tables.model.room import Person, Room
from barbu.features.tables.store import PresenceReport, Sockets
from barbu.service.ports import Clock

_MOST_REPORTED = 16


class Connections:
    def __init__(self, clock: Clock) -> None:
        self.everywhere = self.here = self._elsewhere = Sockets()
        self._clock = clock
        self._counts: Counter[Person | None] = Counter()  # a watcher is None
        self._began = clock.monotonic()
        self._last_seen: dict[Person, float] = {}
        self._requests: dict[Person, float] = {}  # by `Clock.now`, which other processes share

    @property
    def report(self) -> PresenceReport:
        return PresenceReport(self.here, dict(self._requests))

    def presence(self, room: Room) -> Presence:
        """As far as this process has seen or heard."""
        now, people = self._clock.monotonic(), filter(None, (s.token_hash for s in room.seats))
        away = {person: now - self._last_seen.get(person, self._began) for person in people}
        return Presence(self.everywhere.people, away)

    def count_socket(self, person: Person | None, change: int) -> bool:
        """Whether its coming or going shows."""
        self._counts[person] += change
        self._counts = +self._counts
        self.here = Sockets(frozenset(filter(None, self._counts)), self._counts[None])
        return self._add_up()

    def count_request(self, person: Person) -> None:
        """A client without a socket shows itself by these."""
        self._last_seen[person] = self._clock.monotonic()
        self._requests.pop(person, None)
        self._requests[person] = self._clock.now()
        if len(self._requests) > _MOST_REPORTED:  # a seat that moves gets a new token each time
            del self._requests[next(iter(self._requests))]

    def hear(self, elsewhere: PresenceReport) -> bool:
        """Whether it shows."""
        self._elsewhere = elsewhere.sockets
        for person, at in elsewhere.seen.items():
            seen = self._clock.monotonic() - max(self._clock.now() - at, 0)
            self._last_seen[person] = max(seen, self._last_seen.get(person, seen))
        return self._add_up()

    def _add_up(self) -> bool:
        before, here, elsewhere = self.everywhere, self.here, self._elsewhere
        self.everywhere = Sockets(
            here.people | elsewhere.people, here.watchers + elsewhere.watchers
        )
        for person in before.people - self.everywhere.people:
            self._last_seen[person] = self._clock.monotonic()
        return self.everywhere != before
