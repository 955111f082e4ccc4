"""What is kept of a player's mistakes, on a server or on a device."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.drills.schedule import Schedule


class MistakeStore(Protocol):
    async def keep_mistakes(
        self, device_hash: str, puzzles: Mapping[str, Puzzle], schedule: Schedule, most: int, /
    ) -> None:
        """Adds those that are new, and then drops the `surplus` over `most`."""

    async def mistakes_of(self, device_hash: str, /) -> Mapping[str, Schedule]: ...
    async def find_mistake(self, device_hash: str, key: str, /) -> object: ...
    async def reschedule_mistake(
        self, device_hash: str, key: str, schedule: Schedule, /
    ) -> None: ...
