"""Reads the address of a Barbu server from an option."""

from __future__ import annotations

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
