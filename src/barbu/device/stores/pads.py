"""The `PadStore` of a device."""

from collections.abc import Collection, Mapping, Sequence

from barbu.device.rows import PadRow, Rows, Shelf, read
from barbu.features.pads.store import StoredPad, Writer


class DevicePads:
    def __init__(self, rows: Rows) -> None:
        self._rows, self._pads = rows, Shelf(rows, "pad/", PadRow)

    async def create_pad(self, pad: StoredPad, keeper: Writer, /) -> None:
        await self._pads.add(pad.id, PadRow(pad, [keeper], [pad.changed_at]))

    async def save_pad(self, pad: StoredPad, only_writer: Writer | None, /) -> bool:
        def saved(row: PadRow) -> PadRow | None:
            writers = [only_writer] if only_writer else row.writers
            is_next = row.pad.rev == pad.rev - 1
            return PadRow(pad, writers, [*row.written_at, pad.changed_at]) if is_next else None

        return await self._pads.update(pad.id, saved)

    async def add_writer(self, pad: StoredPad, writer: Writer, /) -> bool:
        def added(row: PadRow) -> PadRow | None:
            return row._replace(writers=[*row.writers, writer]) if row.pad.rev == pad.rev else None

        return await self._pads.update(pad.id, added)

    async def load_pad(self, pad_id: str, /) -> tuple[StoredPad, Sequence[Writer]] | None:
        text = await self._rows.get(f"pad/{pad_id}")
        return None if text is None else read(PadRow, pad_id, text)[:2]

    async def pad_revisions(self, ids: Collection[str], /) -> Mapping[str, int]:
        return {each: row.pad.rev for each in ids if (row := await self._pads.find(each))}

    async def pads_of(self, device_hash: str, /) -> Sequence[str]:
        return [pad.id for pad in await self._listed(device_hash)]

    async def finished_pads(self, device_hash: str, most: int, /) -> Sequence[StoredPad]:
        finished = [pad for pad in await self._listed(device_hash) if pad.summary["winners"]]
        return sorted(finished, key=lambda pad: -pad.changed_at)[:most]

    async def _listed(self, device_hash: str) -> list[StoredPad]:
        rows = (await self._pads.all()).values()
        return [row.pad for row in rows if any(w.device_hash == device_hash for w in row.writers)]
