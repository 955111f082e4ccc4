"""A night: the tables or pads of one draw, and how far each has come."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from barbu.features.clubs.model.draw import Draw
from barbu.rules.model import Winner
from barbu.service.protocol import Words

GameKind = Literal["table", "pad"]


class Night(NamedTuple):
    """Its sequences have one item for each table, in the order of the draw."""

    id: str
    club_id: str
    at: float
    kind: GameKind
    is_duplicate: bool
    rules_name: Words
    winner: Winner
    draw: Draw
    table_ids: Sequence[str]
    closed_after: Sequence[int] | None = None  # the deals done when an organiser closed it
    # These two are read from the games each time. A game that is gone counts as not begun.
    deals_done: Sequence[int] = ()
    are_over: Sequence[bool] = ()

    @property
    def sign(self) -> int:
        return 1 if self.winner == "highest" else -1

    @property
    def is_over(self) -> bool:
        return self.closed_after is not None or all(self.are_over)

    @property
    def open_deals(self) -> int | None:
        """Says how many deals of a duplicate night anybody may see, or None for all of them."""
        return None if self.is_over else min(self.deals_done)
