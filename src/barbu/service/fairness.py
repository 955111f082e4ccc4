"""Keeps one client from taking all of something that everybody waits for, such as threads."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Hashable
from contextvars import ContextVar
from typing import Literal, NamedTuple, Protocol
from weakref import WeakValueDictionary

Budget = Literal[
    "requests", "new_games", "wrong_codes", "messages", "links", "history", "reports", "bytes"
]


class Spend(Protocol):
    def __call__(self, budget: Budget, amount: float = 1, key: Hashable = None) -> None:
        """Raises `TooOftenError` unless so much is left, to the caller or else to `key`."""


def free(budget: Budget, amount: float = 1, key: Hashable = None) -> None:
    """The `Spend` of a caller who has no limits."""


class Address(NamedTuple):
    network: str
    is_own: bool  # it is the computer that runs the server


# Whom the running task works for. A task inherits it from the one that starts it, so a bot's move
# counts for whoever moved before. None is the program's own work, and everything on a device.
client: ContextVar[Address | None] = ContextVar("client", default=None)


class Quota:
    """Gives each client so many places, so that one who wants more delays only itself."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._by_client: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    def own(self) -> asyncio.Semaphore:
        """The places of the client that the running task works for."""
        who = client.get()
        places = self._by_client.get(who)
        if places is None:
            places = self._by_client[who] = asyncio.Semaphore(self._places if who else sys.maxsize)
        return places
