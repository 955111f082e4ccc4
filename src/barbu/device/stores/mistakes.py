"""The `MistakeStore` of a device."""

from collections.abc import Mapping

from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.drills.schedule import Schedule, surplus
from barbu.device.rows import MistakeRow, Rows, Shelf


class DeviceMistakes:
    def __init__(self, rows: Rows) -> None:
        self._rows, self._mistakes = rows, Shelf(rows, "mistake/", MistakeRow)

    async def keep_mistakes(
        self, device_hash: str, puzzles: Mapping[str, Puzzle], schedule: Schedule, most: int, /
    ) -> None:
        for key, puzzle in puzzles.items():
            await self._mistakes.add(f"{device_hash}/{key}", MistakeRow(schedule, puzzle))
        dropped = surplus(await self.mistakes_of(device_hash), most)
        await self._rows.write({f"mistake/{device_hash}/{key}": None for key in dropped}, {})

    async def mistakes_of(self, device_hash: str, /) -> Mapping[str, Schedule]:
        found = await self._mistakes.all(f"{device_hash}/")
        return {key: row.schedule for key, row in found.items()}

    async def find_mistake(self, device_hash: str, key: str, /) -> object:
        row = await self._mistakes.find(f"{device_hash}/{key}")
        return row and row.puzzle

    async def reschedule_mistake(self, device_hash: str, key: str, schedule: Schedule, /) -> None:
        await self._mistakes.update(f"{device_hash}/{key}", lambda r: r._replace(schedule=schedule))
