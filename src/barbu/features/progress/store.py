"""What is kept of a player's progress, on a server or on a device."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from barbu.coach.quality import Share
from barbu.features.progress.protocol import Rating
from barbu.service.people import PlayerId
from barbu.service.protocol import Words


class GameQuality(Rating):
    """What progress needs of a game, so that its reviews are not read again."""

    contracts: Mapping[str, Share]
    names: Mapping[str, Words]  # of those contracts
    principles: Mapping[str, Share]


class Qualities(NamedTuple):
    latest: Mapping[str, GameQuality]  # by table, the latest first
    waiting: int  # finished games that have yet to be reviewed
    contests: Mapping[str, float] = {}  # when the player finished each, by its id


class ProgressStore(Protocol):
    async def unrated_game(self, player: PlayerId, /) -> tuple[str, int] | None:
        """Finds the player's latest finished table that has no quality yet, and their seat."""

    async def keep_quality(
        self, player: PlayerId, table_id: str, seat: int, row: GameQuality | None, /
    ) -> None:
        """Stores a game's quality, or None if it gets no figure. It goes with its table."""

    async def qualities_of(self, player: PlayerId, most: int | None, /) -> Qualities:
        """Gives the `most` latest. A server also queues the player if any game is waiting."""
