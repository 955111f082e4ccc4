"""What one server allows (docs/limits.md), and the counting that holds clients to it."""

from __future__ import annotations

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import NamedTuple

from barbu.errors import SetupError
from barbu.rules.fields import Field
from barbu.server.errors import BusyError, TooOftenError


@dataclass(frozen=True, slots=True)
class Limits:
    # For one address.
    requests_per_second: int = 100
    new_games_per_hour: int = 120
    wrong_codes_per_hour: int = 30
    sockets_per_address: int = 150
    own_computer_factor: int = 20  # multiplies those four, for the computer that runs the server
    # For one table.
    messages_per_minute: int = 20
    sockets_per_seat: int = 8
    watchers: int = 50
    # For one process.
    sockets: int = 5000
    tables_in_memory: int = 2000
    table_megabytes: int = 1000  # that those may hold together, by an estimate
    bot_threads: int = 0  # one fewer than there are cores
    bot_queue: int = 100
    review_queue: int = 20
    # For the database.
    unfinished_tables: int = 100_000

    def with_changes(self, changes: Iterable[str]) -> Limits:
        """Each is `name=number`."""
        limits = self
        for change in changes:
            name, _, number = change.partition("=")
            name = Field(name.replace("-", "_"), "--limit", SetupError).choice(
                field.name for field in fields(self)
            )
            limits = replace(limits, **{name: Field(number, name, SetupError).integer(1, 10**9)})
        return limits


class Address(NamedTuple):
    network: str
    is_own: bool


@lru_cache(maxsize=4096)
def address_of(host: str | None) -> Address:
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return Address("", is_own=False)
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address
    if address.version == 6 and not address.is_loopback:  # a household has a whole /64
        return Address(str(ipaddress.ip_network((address, 64), strict=False)), is_own=False)
    return Address(str(address), address.is_loopback)


class Allowance:
    """So many in so many seconds, for each key. All of it may be spent at once."""

    def __init__(self, code: str, most: float, seconds: float, own_factor: int = 1) -> None:
        self._code = code
        self._seconds = seconds
        self._seconds_each = seconds / most
        self._own_factor = own_factor
        self._whole_again_at: dict[Hashable, float] = {}

    def spend(self, key: Hashable, cost: float = 1) -> None:
        """Raises `TooOftenError` unless `cost` is left."""
        now = time.monotonic()
        debt = max(self._whole_again_at.get(key, 0) - now, 0) + self._price(key, cost)
        if debt > self._seconds:
            raise TooOftenError(self._code, count=math.ceil(debt - self._seconds))
        self._whole_again_at[key] = now + debt

    def refund(self, key: Hashable) -> None:
        self._whole_again_at[key] = self._whole_again_at.get(key, 0) - self._price(key, 1)

    def forget_the_rested(self) -> None:
        now = time.monotonic()
        self._whole_again_at = {key: at for key, at in self._whole_again_at.items() if at > now}

    def _price(self, key: Hashable, cost: float) -> float:
        factor = self._own_factor if isinstance(key, Address) and key.is_own else 1
        return min(cost / factor * self._seconds_each, self._seconds)


HEAVY = 20  # what replaying a game, checking rules or drawing a QR code costs, in requests
_BURST_SECONDS = 20


class Meters:
    """What each client has used, at this process."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        own, burst = limits.own_computer_factor, limits.requests_per_second * _BURST_SECONDS
        self.requests = Allowance("limit.requests", burst, _BURST_SECONDS, own)
        self.new_games = Allowance("limit.new_games", limits.new_games_per_hour, 3600, own)
        self.wrong_codes = Allowance("limit.wrong_codes", limits.wrong_codes_per_hour, 3600, own)
        self.messages = Allowance("limit.messages", limits.messages_per_minute, 60)
        self.socket_count = 0
        self._sockets: Counter[Hashable] = Counter()

    @contextmanager
    def socket(self, address: Address, place: str, person: str | None) -> Iterator[None]:
        """Seats and watchers are counted apart, so that a crowd keeps no player out."""
        limits = self._limits
        factor = limits.own_computer_factor if address.is_own else 1
        most_here = limits.sockets_per_seat if person else limits.watchers
        if self.socket_count >= limits.sockets:
            raise BusyError("limit.server_full")
        most_by_key = {address: limits.sockets_per_address * factor, (place, person): most_here}
        for key, most in most_by_key.items():
            if self._sockets[key] >= most:
                raise TooOftenError("limit.sockets", most=most)
        self._sockets.update(most_by_key.keys())
        self.socket_count += 1
        try:
            yield
        finally:
            self.socket_count -= 1
            for key in most_by_key:
                self._sockets[key] -= 1
                if not self._sockets[key]:
                    del self._sockets[key]

    def forget_the_rested(self) -> None:
        for allowance in (self.requests, self.new_games, self.wrong_codes, self.messages):
            allowance.forget_the_rested()
