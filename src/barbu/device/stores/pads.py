"""The `PadStore` of a device."""

from collections.abc import Collection, Mapping, Sequence

from barbu.device.rows import PadRow, Rows, Shelf, read
from barbu.features.pads.store import StoredPad
from barbu.service.people import Actor, Pen, PlayerId
from barbu.service.rights import Place


class DevicePads:
    def __init__(self, rows: Rows) -> None:
        self._rows, self._pads = rows, Shelf(rows, "pad/", PadRow)

    async def create_pad(self, pad: StoredPad, pen: Pen, actor: Actor, /) -> None:
        await self._pads.add(pad.id, PadRow(pad, [pen], [pad.changed_at]))

    async def save_pad(self, pad: StoredPad, only_pen: Pen | None, actor: Actor, /) -> bool:
        def saved(row: PadRow) -> PadRow | None:
            writers = [only_pen] if only_pen else row.writers
            is_next = row.pad.rev == pad.rev - 1
            return PadRow(pad, writers, [*row.written_at, pad.changed_at]) if is_next else None

        return await self._pads.update(pad.id, saved)

    async def load_pad(self, pad_id: str, /) -> tuple[StoredPad, Place] | None:
        text = await self._rows.get(f"pad/{pad_id}")
        row = None if text is None else read(PadRow, pad_id, text)
        return row and (row.pad, Place(pens=row.writers))

    async def pad_revisions(self, ids: Collection[str], /) -> Mapping[str, int]:
        return {each: row.pad.rev for each in ids if (row := await self._pads.find(each))}

    async def pads_of(self, player: PlayerId, /) -> Sequence[str]:
        return [pad.id for pad in await self._listed(player)]

    async def finished_pads(self, player: PlayerId, most: int, /) -> Sequence[StoredPad]:
        finished = [pad for pad in await self._listed(player) if pad.summary["winners"]]
        return sorted(finished, key=lambda pad: -pad.changed_at)[:most]

    async def _listed(self, player: PlayerId) -> list[StoredPad]:
        rows = (await self._pads.all()).values()
        return [row.pad for row in rows if any(w.player == player for w in row.writers)]
