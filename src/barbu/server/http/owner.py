"""Tells the computer that runs the server from the visitors whom a proxy on it passes on."""

from __future__ import annotations

import logging
import re

from starlette.datastructures import Headers
from starlette.types import Scope

from barbu.server.http import handshake
from barbu.server.limits import address_of
from barbu.service.fairness import Address

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_PROXY_HEADER = re.compile(r"via|.*forwarded.*|.*-(real|client|connecting)-ip")

logger = logging.getLogger("barbu.server")


class Senders:
    """Says where each request or socket comes from.

    A tunnel that adds no header lets a visitor imitate the owner. So nobody counts as the server's
    own computer if it has a public address, nor once such a tunnel has shown itself.
    """

    def __init__(self, *, is_public: bool) -> None:
        self._is_public = is_public
        self._has_silent_tunnel = False

    def address_behind(self, scope: Scope) -> Address:
        address = address_of((scope.get("client") or [None])[0])
        return address._replace(is_own=address.is_own and self._is_owners(scope))

    def _is_owners(self, scope: Scope) -> bool:
        """Judges what has come over loopback."""
        headers = Headers(scope=scope)
        if any(map(_PROXY_HEADER.fullmatch, headers)):
            return False
        host = headers.get("host", "")
        pages = (f"{headers[name]}/" for name in ("origin", "referer") if name in headers)
        is_from_here = all(page.startswith(f"http://{host}/") for page in pages)
        if not _LOOPBACK_HOST.fullmatch(host):
            if not _names_the_listener(host, scope):
                self._note_silent_tunnel()
            return False
        # Another site's page cannot send the app's header, so a proxy has rewritten the host.
        if not is_from_here and handshake.HEADER in headers and "referer" in headers:
            self._note_silent_tunnel()
        return is_from_here and not (self._is_public or self._has_silent_tunnel)

    def _note_silent_tunnel(self) -> None:
        if not self._has_silent_tunnel:
            self._has_silent_tunnel = True
            logger.warning(
                "A tunnel or a proxy passes visitors on without their addresses. They share one "
                "set of limits, and nobody counts as this computer. Make it send X-Forwarded-For, "
                "or give Barbu --public-url and --trust-proxy none"
            )


def _names_the_listener(host: str, scope: Scope) -> bool:
    """Whether it is no tunnel's name, but another of the addresses that the server listens on."""
    ip, port = scope.get("server") or ("", 0)
    return host in ("", f"{ip}:{port}", f"0.0.0.0:{port}")
