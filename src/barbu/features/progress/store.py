"""What is kept of a player's progress, on a server or on a device."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, NotRequired, Protocol

from typing_extensions import TypedDict

from barbu.coach.quality import Share
from barbu.features.progress.model.results import Result
from barbu.features.progress.protocol import Rating
from barbu.service.people import PlayerId
from barbu.service.protocol import Words

SeatAt = tuple[str, int]  # a game's id, and a seat there
_RESULT_FORM = 2  # raise it when a `Result` gains a field, so that the kept ones are made again


class GameQuality(Rating):
    """What progress needs of a game, so that its reviews are not read again."""

    contracts: Mapping[str, Share]
    names: Mapping[str, Words]  # of those contracts
    principles: Mapping[str, Share]
    losses: NotRequired[Mapping[str, float]]  # by principle; 0.1.0 did not store them


class Qualities(NamedTuple):
    latest: Mapping[str, GameQuality]  # by table, the latest first
    waiting: int  # finished games that have yet to be reviewed
    contests: Mapping[str, float] = {}  # when the player finished each, by its id


class Finished(NamedTuple):
    """A finished game on a player's list. A table knows their `seat`, and a pad only `players`."""

    id: str
    played_at: float
    revision: int  # of a pad; for a table, the deal at which the player sat down
    seat: int | None = None
    players: Sequence[str] = ()

    @property
    def stamp(self) -> str:
        """Changes whenever the game's result may have."""
        return f"{self.played_at:.3f}/{self.revision}/{_RESULT_FORM}"


class KeptResult(TypedDict):
    """Saves replaying a game while its `stamp` holds. It has no `result` if it does not count."""

    stamp: str
    result: Result | None


class ProgressStore(Protocol):
    async def finished_games(self, player: PlayerId, /) -> Sequence[Finished]:
        """Gives the player's finished tables and pads, but no practice."""

    async def find_results(self, places: Collection[SeatAt], /) -> Mapping[SeatAt, KeptResult]:
        """A damaged one counts as missing."""

    async def keep_results(self, results: Mapping[SeatAt, KeptResult], /) -> None: ...

    async def unrated_game(self, player: PlayerId, /) -> tuple[str, int] | None:
        """Finds the player's latest finished table that has no quality yet, and their seat."""

    async def keep_quality(
        self, player: PlayerId, table_id: str, seat: int, row: GameQuality | None, /
    ) -> None:
        """Stores a game's quality, or None if it gets no figure. It goes with its table."""

    async def qualities_of(self, player: PlayerId, most: int | None, /) -> Qualities:
        """Gives the `most` latest. A server also queues the player if any game is waiting."""
