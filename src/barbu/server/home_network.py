"""The network that this computer is on, whose phones its owner may let in."""

from __future__ import annotations

import asyncio
import ipaddress
import logging
import socket
from collections.abc import Awaitable, Callable

from barbu.errors import BarbuError
from barbu.refusals import ConflictError
from barbu.server import listening

logger = logging.getLogger("barbu.server")


class HomeNetwork:
    """Adapters are looked at each time, since a laptop may move to another network."""

    def __init__(self, listener: socket.socket | None = None, *, may_open: bool = False) -> None:
        self.may_open = may_open
        self.serve: Callable[[socket.socket], Awaitable[None]] | None = None
        self._listener = listener
        self._opened: set[str] = set()
        self._opening = asyncio.Lock()

    def address(self) -> str | None:
        """Gives the address at which phones can reach the server now, if there is one."""
        if not self._listener:
            return None
        if not self._opened:
            return next(iter(listening.home_addresses(self._listener)), None)
        ip = _private_ip()
        return f"http://{ip}:{self._listener.getsockname()[1]}/" if ip in self._opened else None

    async def open(self) -> None:
        """Listens on that one network too, on the same port, until the server stops."""
        assert self._listener
        assert self.serve
        async with self._opening:
            if (ip := _private_ip()) is None:
                raise ConflictError("wifi.no_network")
            if ip in self._opened:
                return
            port = self._listener.getsockname()[1]
            try:
                listener = listening.listen(ip, port)
            except BarbuError:
                raise ConflictError("wifi.cannot_listen", address=f"{ip}:{port}") from None
            await self.serve(listener)
            self._opened.add(ip)
            logger.info("The devices on this computer's network are let in")


def _private_ip() -> str | None:
    """Leaves out any address that the whole internet can reach."""
    return next((ip for ip in listening.own_ips() if not ipaddress.ip_address(ip).is_global), None)
