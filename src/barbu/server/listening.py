"""Finds a port to listen on, and the addresses that lead to it."""

from __future__ import annotations

import errno
import ipaddress
import os
import socket
import sys
from contextlib import suppress

import ifaddr

from barbu.errors import BarbuError, printable, quoted

DEFAULT_PORT = 8732
_PORTS_TRIED = 20
_ANY_FREE_PORT = 0
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "bridge")


def listen(host: str, port: int | None) -> socket.socket:
    """On the port asked for; if none was, on the usual one or the next that is free."""
    usual = [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED), _ANY_FREE_PORT]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in usual if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=2048)
        except (OSError, UnicodeError, TypeError) as error:
            number = getattr(error, "errno", None) or 0
            if number != errno.EADDRINUSE:
                reason = os.strerror(number) if number > 0 else str(error).partition(" (while")[0]
                raise BarbuError(
                    "serve.cannot_listen",
                    host=quoted(host),
                    port=candidate,
                    reason=printable(reason),
                ) from None
        else:
            # Accepted sockets inherit this. Without it, small replies wait 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise BarbuError("serve.port_busy", port=port)


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def home_addresses(listener: socket.socket) -> list[str]:
    """How devices on the same network might reach it, the likeliest first."""
    host, port = listener.getsockname()[:2]
    if not ipaddress.ip_address(host).is_unspecified:
        return [] if ipaddress.ip_address(host).is_loopback else [address_of(listener)]
    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    return [f"http://{ip}:{port}/" for *_, ip in sorted(found)]


def allow_many_sockets() -> None:
    """A process often starts with leave to open only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):  # macOS refuses its own hard limit
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(wanted, soft), hard))
                break
