"""Finds a port to listen on, and the addresses that lead to it."""

from __future__ import annotations

import errno
import ipaddress
import re
import socket
import sys
from contextlib import suppress

import ifaddr

from barbu.errors import BarbuError, printable, quoted

DEFAULT_PORT = 8732
_PORTS_TRIED = 20
_ANY_FREE_PORT = 0
# Windows reserves ranges of ports for Hyper-V and WSL. Its number for that is 10013, which
# Python usually turns into EACCES.
_RESERVED = (errno.EACCES, 10013)

# How an adapter's name starts on Linux and macOS, and then words of its names on Windows.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|lx[cd]br|cni|vmnet|vnic|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|wsl|loopback|bluetooth"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|juniper",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


def listen(host: str, port: int | None) -> socket.socket:
    """Listens on that port or, if none is given, on the usual one or the next that is free."""
    usual = [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED), _ANY_FREE_PORT]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in usual if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=2048)
        except (OSError, UnicodeError, TypeError) as error:
            number = getattr(error, "errno", None)
            if number in _RESERVED and candidate != _ANY_FREE_PORT:
                if port is not None:
                    raise BarbuError("serve.port_reserved", port=port) from None
            elif number != errno.EADDRINUSE:
                # Not os.strerror, which has no words for the socket errors of Windows.
                reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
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
    return [f"http://{ip}:{port}/" for ip in own_ips()]


def own_ips() -> list[str]:
    """Lists this computer's addresses on its networks, the likeliest to be the Wi-Fi's first."""
    found = [
        (_unlikeliness(each.ip, adapter, each), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    return [ip for _, ip in sorted(found)]


def _unlikeliness(ip: str, adapter: ifaddr.Adapter, address: ifaddr.IP) -> tuple[bool, ...]:
    # On Windows an adapter's `name` is a GUID; its model and its label are the nice names.
    names = [adapter.name, *(getattr(each, "nice_name", "") for each in (adapter, address))]
    is_virtual = any(map(_VIRTUAL.search, names))
    is_wireless = not is_virtual and any(map(_WIRELESS.search, names))
    # A computer is the gateway of the networks that it makes up. Hyper-V's external switch is
    # virtual too, but has an address on the real network.
    is_made_up = is_virtual and ip.endswith(".1")
    return is_virtual, is_made_up, not is_wireless, not ip.startswith("192.168.")


def allow_many_sockets() -> None:
    """Raises the limit on open files, which often starts at only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):  # macOS refuses its own hard limit
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(wanted, soft), hard))
                break
