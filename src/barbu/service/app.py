"""What the use cases share while they run, and who is calling one."""

from __future__ import annotations

import asyncio
from typing import NamedTuple
from weakref import WeakValueDictionary

from barbu.app.push_port import Subscriptions
from barbu.features.clubs.stored import ClubStore
from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.players.stored import PlayerStore
from barbu.features.tables.live.open_tables import OpenTables
from barbu.service import tokens
from barbu.service.bus import GameEnds
from barbu.service.credentials import Credential
from barbu.service.fairness import Spend, free
from barbu.service.ports import Ports
from barbu.service.review_queue import ReviewQueue
from barbu.service.settings import Settings

HEAVY = 20  # what replaying a game, checking rules or drawing a QR code costs, in requests
MOVES_PER_REQUEST = 20  # on top of that, where each move is sent or stored
MOVES_READ_PER_REQUEST = 500  # and where a game's moves are only gone through


class App:
    def __init__(self, ports: Ports, settings: Settings) -> None:
        self.store, self.thinker = ports.store, ports.thinker
        self.clock, self.shuffler = ports.clock, ports.shuffler
        self.game_ends = GameEnds()
        self.tables = OpenTables(ports, settings, self.game_ends)
        self.pads = OpenPads(ports, self.game_ends)
        self.reviews = ReviewQueue(ports.thinker, settings.review_queue)
        self.club_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._ports = ports

    @property
    def clubs(self) -> ClubStore:
        assert self._ports.clubs, "only a server has clubs"
        return self._ports.clubs

    @property
    def players(self) -> PlayerStore:
        assert self._ports.players, "only a server has players"
        return self._ports.players

    @property
    def subscriptions(self) -> Subscriptions:
        assert self._ports.subscriptions, "only a server sends notices"
        return self._ports.subscriptions

    def close(self) -> None:
        self.reviews.close()
        self.tables.close()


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
        """What is stored as `device_hash`. Without a key, nothing is stored under it."""
        return tokens.fingerprint(self.player_key or "")
