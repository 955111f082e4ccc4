"""What the use cases share while they run, and who is calling one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from barbu.refusals import BusyError, NoTokenError
from barbu.service.bus import GameEnds
from barbu.service.fairness import Spend, free
from barbu.service.people import Actor, Ending, Grant, Grants, Person, PlayerId, newcomer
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
    device: Grant | None = None  # what their cookie proves
    token: str | None = None  # of a seat, a pen or a member
    spend: Spend = free
    cookie: str | None = None
    ended: Ending | None = None  # why the cookie proves nothing
    most_megabytes: int | None = None  # that the player's games may take in a server's database

    @property
    def player(self) -> PlayerId:
        """Names the cookie's player. Without one, it names nobody of whom anything is stored."""
        return (self.device and self.device.player) or PlayerId("")

    def as_player(self) -> Actor:
        """Acts for the cookie's player, and refuses a caller who has none."""
        if not self.device:
            raise NoTokenError("player.gone" if self.ended else "contest.needs_cookie")
        return Actor(self.device, self.cookie, self.app.clock.now())

    def as_anybody(self) -> Actor:
        """Acts for the cookie's player, or else for a new one, as a program is."""
        if self.device or self.ended:
            return self.as_player()
        return Actor(newcomer(), None, self.app.clock.now())

    async def own_token(self, person: Person | None) -> str:
        """Gives this device its token for one of its player's persons."""
        actor = self.as_player()
        token = actor.token_for(person)
        await self.app[Grants].keep(actor)
        return token

    async def as_bearer(self) -> Actor | None:
        """Acts for whoever gave the token, if it still holds."""
        grant = await self.app[Grants].find(self.token) if self.token else None
        if grant and grant.kind in ("token", "owner"):
            return Actor(grant, self.token, self.app.clock.now())
        return None
