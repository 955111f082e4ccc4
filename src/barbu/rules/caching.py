"""A cache bounded in bytes, since one rule set can come to a thousand times more than another."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast

MEGABYTE = 1024 * 1024
_ENTRY_BYTES = 500  # its key and its place in the cache

T = TypeVar("T")
S = TypeVar("S", bound="Subject")
P = ParamSpec("P")


class Subject(Protocol):
    @property
    def token(self) -> object:
        """Stands for it in keys: quick to hash, and it keeps nothing big alive."""


class Cache:
    """Forgets what was used longest ago."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.bytes = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = Lock()

    def find(self, key: Hashable, make: Callable[[], T], weigh: Callable[[T], int]) -> T:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
                return cast("T", entry[0])
        value = make()  # outside the lock, so that a slow one holds nobody up
        entry = value, weigh(value) + _ENTRY_BYTES
        with self._lock:
            if self._entries.setdefault(key, entry) is entry:
                self.bytes += entry[1]
            while self.bytes > self.most_bytes:
                self.bytes -= self._entries.popitem(last=False)[1][1]
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.bytes = 0

    def keep(
        self, weigh: Callable[[Any], int]
    ) -> Callable[[Callable[Concatenate[S, P], T]], Kept[S, P, T]]:
        """Decorates a function of a `Subject` and of small arguments."""
        return lambda function: Kept(self, function, weigh)


class Kept(Generic[S, P, T]):
    """A function whose results are kept in a cache, which it may share with others."""

    def __init__(
        self, cache: Cache, function: Callable[Concatenate[S, P], T], weigh: Callable[[T], int]
    ) -> None:
        self._cache, self._function, self._weigh = cache, function, weigh
        self.cache_clear = cache.clear

    def __call__(self, subject: S, /, *more: P.args, **named: P.kwargs) -> T:
        key = self, subject.token, more, *named.items()
        return self._cache.find(key, lambda: self._function(subject, *more, **named), self._weigh)


SETUPS = Cache(16 * MEGABYTE)
DERIVED = Cache(48 * MEGABYTE)  # what follows from a setup: its items, and the bots' tables
