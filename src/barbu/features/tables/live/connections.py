"""Who is at one table, at this process or at another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from barbu.features.tables.model.commands import Presence
from barbu.features.tables.model.room import Room
from barbu.service.people import Person
from barbu.service.ports import Clock

_MOST_REPORTED = 16


class Sockets(NamedTuple):
    people: frozenset[Person] = frozenset()
    watchers: int = 0


class PresenceReport(NamedTuple):
    """What one process knows of who is at a table."""

    sockets: Sockets
    seen: Mapping[Person, float]  # by `Clock.now`, the last request of those without a socket


class Connections:
    def __init__(self, clock: Clock) -> None:
        self.everywhere = self.here = Sockets()
        self._elsewhere: list[Sockets] = []
        self._clock = clock
        self._counts: Counter[Person | None] = Counter()  # a watcher is None
        self._began = clock.monotonic()
        self._last_seen: dict[Person, float] = {}
        self._requests: dict[Person, float] = {}  # by `Clock.now`, which other processes share

    @property
    def report(self) -> PresenceReport:
        return PresenceReport(self.here, dict(self._requests))

    def presence(self, room: Room) -> Presence:
        """Says who is at the table, as far as this process has seen or heard."""
        now, people = self._clock.monotonic(), filter(None, (s.person for s in room.seats))
        away = {person: now - self._last_seen.get(person, self._began) for person in people}
        return Presence(self.everywhere.people, away)

    def count_socket(self, person: Person | None, change: int) -> bool:
        """Counts a socket that opens or closes, and says whether the table's readers must hear."""
        self._counts[person] += change
        self._counts = +self._counts
        self.here = Sockets(frozenset(filter(None, self._counts)), self._counts[None])
        return self._add_up()

    def count_request(self, person: Person) -> None:
        """Notes a request, which is how a client without a socket shows that it is there."""
        self._last_seen[person] = self._clock.monotonic()
        self._requests.pop(person, None)
        self._requests[person] = self._clock.now()
        if len(self._requests) > _MOST_REPORTED:  # a seat that moves gets a new token each time
            del self._requests[next(iter(self._requests))]

    def hear(self, reports: Sequence[PresenceReport]) -> bool:
        """Takes in the other processes' reports, and says whether the table's readers must hear."""
        self._elsewhere = [report.sockets for report in reports]
        for person, at in (pair for report in reports for pair in report.seen.items()):
            seen = self._clock.monotonic() - max(self._clock.now() - at, 0)
            # An old request says nothing of a socket that they have had since, as before a restart.
            self._last_seen[person] = max(seen, self._last_seen.get(person, self._began))
        return self._add_up()

    def _add_up(self) -> bool:
        before, (people, watchers) = self.everywhere, zip(self.here, *self._elsewhere, strict=True)
        self.everywhere = Sockets(frozenset().union(*people), sum(watchers))
        for person in before.people - self.everywhere.people:
            self._last_seen[person] = self._clock.monotonic()
        return self.everywhere != before
