"""Reads addresses from options: a Barbu server's, and those of its proxies."""

from __future__ import annotations

import ipaddress
import re

from barbu.errors import BarbuError, quoted

_ADDRESS = re.compile(r"https?://(?:\w[\w.-]*|\[[\da-f:]+\])(?::(\d{1,5}))?/?", re.A | re.I)


def server_address(given: str | None, option: str) -> str | None:
    """Refuses any address but the root of a host, which is where a server must be."""
    if given is None:
        return None
    if not (found := _ADDRESS.fullmatch(given)) or int(found[1] or 0) > 65535:
        raise BarbuError("serve.bad_url", option=option, value=quoted(given))
    return given


def trusted_proxies(given: str) -> list[str]:
    """Refuses what is no address, which Uvicorn would take and then never match."""
    words = given.replace(",", " ").split()
    if words in (["*"], ["none"]):
        return ["*"] if words == ["*"] else []
    networks = []
    for word in words:
        try:
            networks.append(str(ipaddress.ip_network(word, strict=False)))
        except ValueError:
            raise BarbuError("serve.bad_proxy", value=quoted(word)) from None
    return networks
