"""Counts what each client uses, and refuses what is past the server's `Limits`."""

from __future__ import annotations

import ipaddress
import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import NamedTuple

from barbu.refusals import BusyError, TooOftenError
from barbu.service.fairness import Address, Budget
from barbu.service.ports import Clock
from barbu.service.settings import Limits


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


class _Rate(NamedTuple):
    """An allowance of so many in so many seconds, all of which may be spent at once."""

    most: float
    seconds: float


_BURST_SECONDS = 20
# The most of an allowance that one charge takes, so that the largest job that the limits allow
# can be paid for, and its sender can still ask for the result.
_LARGEST_SHARE = 0.75


class Meters:
    """What each client has used, at this process."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self.socket_count = 0
        self.barred: Mapping[str, float] = {}  # by network, until when; upkeep keeps it current
        self._limits = limits
        self._clock = clock
        self._rates: dict[Budget, _Rate] = {
            "requests": _Rate(limits.requests_per_second * _BURST_SECONDS, _BURST_SECONDS),
            "new_games": _Rate(limits.new_games_per_hour, 3600),
            # Each by itself, so that a long history holds up neither a game nor a cut-off.
            "history": _Rate(limits.new_games_per_hour, 3600),
            "links": _Rate(limits.new_games_per_hour, 3600),
            "reports": _Rate(limits.reports_per_hour, 3600),
            "wrong_codes": _Rate(limits.wrong_codes_per_hour, 3600),
            "messages": _Rate(limits.messages_per_minute, 60),
            "bytes": _Rate(limits.megabytes_per_day * 10**6, 24 * 3600),
        }
        self._full_again_at: dict[tuple[Budget, Hashable], float] = {}
        self._open: Counter[Hashable] = Counter()  # requests and sockets

    def spend(
        self, address: Address, budget: Budget, amount: float = 1, key: Hashable = None
    ) -> None:
        """Charges an address or `key`, or raises `TooOftenError`. A negative amount refunds."""
        if self.barred and (left := self.barred.get(address.network, 0) - self._clock.now()) > 0:
            raise TooOftenError("limit.barred", count=math.ceil(left), hours=math.ceil(left / 3600))
        most, seconds = self._rates[budget]
        now, whose = self._clock.monotonic(), (budget, key or address)
        share = abs(amount) / most / (1 if key else self.factor(address))
        price = math.copysign(min(share, max(_LARGEST_SHARE, 1 / most)) * seconds, amount)
        debt = max(self._full_again_at.get(whose, 0) - now, 0) + price
        if debt > seconds:
            wait = math.ceil(debt - seconds)
            raise TooOftenError(f"limit.{budget}", count=wait, minutes=math.ceil(wait / 60))
        self._full_again_at[whose] = now + debt

    def factor(self, address: Address) -> int:
        """What that address's limits are multiplied by."""
        return self._limits.own_computer_factor if address.is_own else 1

    def drop_full_allowances(self) -> None:
        now = self._clock.monotonic()
        self._full_again_at = {key: at for key, at in self._full_again_at.items() if at > now}

    def request(self, address: Address) -> AbstractContextManager[None]:
        """Counts a request for as long as it is waiting or being answered."""
        key = "requests", address
        if self._open[key] >= self._limits.requests_at_once * self.factor(address):
            raise TooOftenError("limit.requests", count=1)
        return self._counted([key])

    @contextmanager
    def socket(self, address: Address, place: str, person: str | None) -> Iterator[None]:
        """Counts an open socket. Watchers count apart, so that a crowd keeps no player out."""
        limits, factor = self._limits, self.factor(address)
        most_here = limits.sockets_per_seat if person else limits.watchers
        if self.socket_count >= limits.sockets:
            raise BusyError("limit.server_full")
        most_by_key = {address: limits.sockets_per_address * factor, (place, person): most_here}
        for key, most in most_by_key.items():
            if self._open[key] >= most:
                raise TooOftenError("limit.sockets", most=most)
        self.socket_count += 1
        try:
            with self._counted(most_by_key.keys()):
                yield
        finally:
            self.socket_count -= 1

    @contextmanager
    def _counted(self, keys: Collection[Hashable]) -> Iterator[None]:
        self._open.update(keys)
        try:
            yield
        finally:
            for key in keys:
                self._open[key] -= 1
                if not self._open[key]:
                    del self._open[key]
