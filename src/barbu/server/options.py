"""How a server is set up."""

from __future__ import annotations

from dataclasses import dataclass, field

from barbu.features.notices import hosts
from barbu.server.limits import Limits
from barbu.service.ports import Clock, Shuffler
from barbu.service.settings import Settings, Timeouts


@dataclass(frozen=True, slots=True)
class Options:
    limits: Limits = field(default_factory=Limits)
    keep_days: float = 180  # for an unfinished game that nobody touches; 0 is for ever
    address: str | None = None  # by which other devices reach this server
    timeouts: Timeouts = field(default_factory=Timeouts)
    round_seconds: float = 5  # between upkeep's looks at the tables in memory
    idle_seconds: float = 60  # without a reader, before a table leaves memory
    other_process_seconds: float = 1
    clock: Clock = field(default_factory=Clock)
    shuffler: Shuffler = field(default_factory=Shuffler)
    push_services: tuple[str, ...] = hosts.KNOWN
    spare_reviews: bool = True  # finished games are reviewed without being asked

    @property
    def settings(self) -> Settings:
        return Settings(
            self.timeouts,
            self.other_process_seconds,
            self.limits.tables_in_memory,
            self.limits.table_megabytes,
            self.limits.review_queue,
            self.limits.unfinished_tables,
        )
