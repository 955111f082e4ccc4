"""What the use cases share while they run, and who is calling one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from barbu.refusals import BusyError, NoTokenError
from barbu.service import tokens
from barbu.service.bus import GameEnds
from barbu.service.credentials import Credential
from barbu.service.fairness import Spend, free
from barbu.service.ports import Preencode, Thinker
from barbu.service.settings import Settings

T = TypeVar("T")

HEAVY = 20  # what replaying a game, checking rules or drawing a QR code costs, in requests
MOVES_PER_REQUEST = 20  # on top of that, where each move is sent or stored
MOVES_READ_PER_REQUEST = 500  # and where a game's moves are only gone through


class App:
    """One running Barbu: a server's process, or a tab on a device.

    A feature finds its own parts by their class, as in `app[OpenTables]`. Stores are among the
    `parts` that are given. Any other part is made from the app when it is first asked for.
    """

    def __init__(
        self,
        parts: Mapping[type, object],
        thinker: Thinker,
        settings: Settings,
        preencode: Preencode = lambda part: part,
    ) -> None:
        self.thinker, self.settings, self.preencode = thinker, settings, preencode
        self.clock, self.shuffler = settings.clock, settings.shuffler
        self.off_loop = thinker.off_loop
        self.game_ends = GameEnds()
        self.unfinished_games = 0  # tables and pads in the store, as last counted
        self.closers: list[Callable[[], None]] = []  # each stops one part's tasks
        self._parts: dict[Any, object] = dict(parts)

    def __getitem__(self, kind: Callable[..., T]) -> T:
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        return cast("T", self._parts[kind])

    def require_space_in_store(self) -> None:
        if self.unfinished_games >= self.settings.limits.unfinished_tables:
            raise BusyError("limit.server_full")

    def close(self) -> None:
        for close in self.closers:
            close()


class Caller(NamedTuple):
    app: App
    player_key: str | None = None  # a secret, which is the same on each of their devices
    token: str | None = None  # of a seat, or of a pad's writer
    spend: Spend = free
    cookie: str | None = None
    credential: Credential | None = None  # of the cookie, once its device has been linked
    most_megabytes: int | None = None  # that the player's games may take in a server's database

    @property
    def cookie_hash(self) -> str:
        """Names one of the player's devices."""
        return tokens.fingerprint(self.cookie or self.player_key or "")

    @property
    def player_hash(self) -> str:
        """Names the player, and is stored as `device_hash`. Nothing is stored without a key."""
        return tokens.fingerprint(self.player_key or "")

    def require_key(self) -> str:
        if not self.player_key:
            raise NoTokenError("player.gone" if self.credential else "contest.needs_cookie")
        return self.player_key
