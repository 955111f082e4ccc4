"""What is kept of a pad, on a server or on a device."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from barbu.service.people import Actor, Pen, PlayerId
from barbu.service.protocol import PadSummary, RuleFile
from barbu.service.rights import Place


class StoredPad(NamedTuple):
    id: str
    rules: RuleFile
    players: Sequence[str]
    rows: Sequence[Mapping[str, Any] | None]  # as `Sheet.rows_to_data` gives them
    summary: PadSummary
    created_at: float
    changed_at: float
    is_ended: bool = False
    rev: int = 0
    player_ids: Sequence[int] = ()  # empty until the players change places
    edits: Sequence[str] = ()  # the ids of the latest writes, so that none counts twice
    fixes: int = 0  # counts the changes of players, points and pens
    seatings: Sequence[Mapping[str, Any]] = ()  # as `seatings_to_data` gives them


class PadStore(Protocol):
    """Each call is one transaction. Any may raise `StorageError`, or `DamagedError` of one pad."""

    async def create_pad(self, pad: StoredPad, pen: Pen, actor: Actor, /) -> None: ...
    async def save_pad(self, pad: StoredPad, only_pen: Pen | None, actor: Actor, /) -> bool:
        """Stores nothing and gives False unless the stored pad is the revision just before, and
        the actor may still write on it."""

    async def load_pad(self, pad_id: str, /) -> tuple[StoredPad, Place] | None: ...
    async def pad_revisions(self, ids: Collection[str], /) -> Mapping[str, int]: ...
    async def pads_of(self, player: PlayerId, /) -> Sequence[str]:
        """Gives the ids of the pads that a player may write on."""

    async def finished_pads(self, player: PlayerId, most: int, /) -> Sequence[StoredPad]:
        """Gives a player's latest finished pads, and fewer than `most` if they are huge."""
