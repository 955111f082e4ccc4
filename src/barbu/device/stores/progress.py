"""The `ProgressStore` of a device."""

from itertools import islice

from barbu.device.codec import to_json
from barbu.device.rows import Rows, Shelf, TableRow, if_sound, under
from barbu.features.progress.store import GameQuality, Qualities
from barbu.service.people import PlayerId


class DeviceProgress:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    async def unrated_game(self, player: PlayerId, /) -> tuple[str, int] | None:
        rated = await under(self._rows, f"quality/{player}/")
        finished = await self._finished(player)
        return next((game for game in finished.items() if game[0] not in rated), None)

    async def keep_quality(
        self, player: PlayerId, table_id: str, seat: int, row: GameQuality | None, /
    ) -> None:
        key, table = f"quality/{player}/{table_id}", f"table/{table_id}"
        if text := await self._rows.get(table):
            await self._rows.write({key: to_json(row)}, {key: None, table: text})

    async def qualities_of(self, player: PlayerId, most: int | None, /) -> Qualities:
        rated = await under(self._rows, f"quality/{player}/")
        finished = await self._finished(player)
        texts = ((game, rated[game]) for game in finished if rated.get(game, "null") != "null")
        sound = ((game, row) for game, text in texts if (row := if_sound(GameQuality, game, text)))
        return Qualities(dict(islice(sound, most)), waiting=len(finished.keys() - rated.keys()))

    async def _finished(self, player: PlayerId) -> dict[str, int]:
        """Gives the player's seat at each finished table that counts, the latest first."""
        tables = (await Shelf(self._rows, "table/", TableRow).all()).items()
        return {
            table_id: seat
            for table_id, (_, room, summary, _) in sorted(tables, key=lambda t: -t[1].played_at)
            if summary["winners"] and summary["occasion"] != "practice"
            if (seat := room.find_player(player)) is not None
        }
