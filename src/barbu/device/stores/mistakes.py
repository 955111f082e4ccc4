"""The `MistakeStore` of a device."""

from collections.abc import Mapping

from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.drills.schedule import Schedule, surplus
from barbu.device.rows import MistakeRow, Rows, Shelf
from barbu.service.people import PlayerId


class DeviceMistakes:
    def __init__(self, rows: Rows) -> None:
        self._rows, self._mistakes = rows, Shelf(rows, "mistake/", MistakeRow)

    async def keep_mistakes(
        self, player: PlayerId, puzzles: Mapping[str, Puzzle], schedule: Schedule, most: int, /
    ) -> None:
        for key, puzzle in puzzles.items():
            await self._mistakes.add(f"{player}/{key}", MistakeRow(schedule, puzzle))
        dropped = surplus(await self.mistakes_of(player), most)
        await self._rows.write({f"mistake/{player}/{key}": None for key in dropped}, {})

    async def mistakes_of(self, player: PlayerId, /) -> Mapping[str, Schedule]:
        found = await self._mistakes.all(f"{player}/")
        return {key: row.schedule for key, row in found.items()}

    async def find_mistake(self, player: PlayerId, key: str, /) -> object:
        row = await self._mistakes.find(f"{player}/{key}")
        return row and row.puzzle

    async def reschedule_mistake(self, player: PlayerId, key: str, schedule: Schedule, /) -> None:
        await self._mistakes.update(f"{player}/{key}", lambda r: r._replace(schedule=schedule))
