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


class Screen(NamedTuple):
    """The socket of a shared screen. The fields are in the order that decides which is heard."""

    is_silent: bool
    since: float
    id: str


class Sockets(NamedTuple):
    people: frozenset[Person] = frozenset()
    watchers: int = 0
    screens: frozenset[Screen] = frozenset()

    @property
    def speaker(self) -> Screen | None:
        """The screen that makes the table's sounds is the first to come of those that can."""
        return min((each for each in self.screens if not each.is_silent), default=None)


class PresenceReport(NamedTuple):
    """What one process knows of who is at a table."""

    sockets: Sockets
    seen: Mapping[Person, float]  # by `Clock.now`, the last request of those without a socket


class Connections:
    def __init__(self, clock: Clock) -> None:
        self.everywhere = self.here = Sockets()
        self._elsewhere: list[Sockets] = []
        self._clock = clock
        self._counts: Counter[Person | Screen | None] = Counter()  # a watcher is None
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

    def count_socket(self, whose: Person | Screen | None, change: int) -> bool:
        """Counts a socket that opens or closes, and says whether the table's readers must hear."""
        self._counts[whose] += change
        self._counts = +self._counts
        people = frozenset(each for each in self._counts if isinstance(each, str))
        screens = frozenset(each for each in self._counts if isinstance(each, Screen))
        self.here = Sockets(people, self._counts[None], screens)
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
        before = self.everywhere
        people, watchers, screens = zip(self.here, *self._elsewhere, strict=True)
        self.everywhere = Sockets(
            frozenset().union(*people), sum(watchers), frozenset().union(*screens)
        )
        for person in before.people - self.everywhere.people:
            self._last_seen[person] = self._clock.monotonic()
        return self.everywhere != before
