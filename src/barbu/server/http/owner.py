"""Tells the computer that runs the server from the visitors whom a proxy on it passes on."""

from __future__ import annotations

import re

from starlette.datastructures import Headers
from starlette.types import Scope

from barbu.server.limits import address_of
from barbu.service.fairness import Address

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_PROXY_HEADER = re.compile(r"via|.*forwarded.*|.*-(real|client|connecting)-ip")


def address_behind(scope: Scope, *, is_public: bool) -> Address:
    """Says where a request or a socket comes from.

    A tunnel that passes bytes on unchanged lets a visitor send any headers. So on a server that
    has a public address, nobody counts as its own computer.
    """
    address = address_of((scope.get("client") or [None])[0])
    if address.is_own and (is_public or not _is_direct(scope)):
        return address._replace(is_own=False)
    return address


def _is_direct(scope: Scope) -> bool:
    """Whether it shows no sign of a proxy, nor of a page that another site served."""
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    pages = (f"{headers[name]}/" for name in ("origin", "referer") if name in headers)
    return (
        _LOOPBACK_HOST.fullmatch(host) is not None
        and not any(map(_PROXY_HEADER.fullmatch, headers))
        and all(page.startswith(f"http://{host}/") for page in pages)
    )
