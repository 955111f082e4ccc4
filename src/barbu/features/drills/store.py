"""What is kept of a player's mistakes, on a server or on a device."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.drills.schedule import Schedule
from barbu.service.people import PlayerId


class MistakeStore(Protocol):
    async def keep_mistakes(
        self, player: PlayerId, puzzles: Mapping[str, Puzzle], schedule: Schedule, most: int, /
    ) -> None:
        """Adds those that are new, and then drops the `surplus` over `most`."""

    async def mistakes_of(self, player: PlayerId, /) -> Mapping[str, Schedule]: ...
    async def find_mistake(self, player: PlayerId, key: str, /) -> object: ...
    async def reschedule_mistake(
        self, player: PlayerId, key: str, schedule: Schedule, /
    ) -> None: ...
