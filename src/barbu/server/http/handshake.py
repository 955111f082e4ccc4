"""Turns away a browser app that is of another version than this server, before any route sees it.

A browser may run an app that it loaded or kept before the server was upgraded. So the app sends its
version with every call, and any other than the server's own gets 503. Every version of the app
takes that status to mean "later", and keeps what it has waiting. Other programs send no version.

This exchange is between different versions, so its names and its status must never change.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket

from barbu.refusals import BusyError
from barbu.server.http.callers import DEVICE_COOKIE
from barbu.server.static_files import STATIC

HEADER = "barbu-app"
SOCKET_PROTOCOL = "barbu"
_PARAMETER = "app"  # for a socket and the service worker's script, where a page can set no header


class AppVersion(NamedTuple):
    """Two builds of the same source have the same `digest`, and are the same version."""

    built_at: int
    digest: str

    @classmethod
    def parse(cls, text: str) -> AppVersion:
        """Reads what web/build/build.js writes. Any other text is earlier than every version."""
        found = re.fullmatch(r"([0-9]{1,12})-(\w+)", text)
        return cls(int(found[1]), found[2]) if found else cls(0, "")

    def __str__(self) -> str:
        return f"{self.built_at}-{self.digest}"


def installed_version() -> AppVersion:
    """Reads the version of the built app. Call it at the start: an upgrade replaces the files."""
    page = STATIC / "index.html"
    found = page.is_file() and re.search(r'data-version="(.*?)"', page.read_text(encoding="utf-8"))
    return AppVersion.parse(found[1] if found else "")


def require_version(connection: HTTPConnection, own: AppVersion) -> None:
    """Raises a `BusyError` if the request or socket comes from another version of the app."""
    path = connection.scope["path"]
    if path == "/service-worker.js":
        # During a rolling restart, an old process must not put its worker in place of a newer one.
        wanted = AppVersion.parse(connection.query_params.get(_PARAMETER, ""))
        if wanted.digest != own.digest and wanted.built_at > own.built_at:
            raise BusyError("app.updating")
    elif path.startswith("/api/"):
        is_socket = connection.scope["type"] == "websocket"
        sent = (
            connection.query_params.get(_PARAMETER) if is_socket else connection.headers.get(HEADER)
        )
        if sent is None:
            if (_is_socket_of_0_1_0 if is_socket else _is_request_of_0_1_0)(connection):
                raise BusyError("device.outdated")  # which that app has in its three languages
        elif AppVersion.parse(sent).digest != own.digest:
            raise BusyError("app.updating")


async def accept(socket: WebSocket) -> None:
    """Agrees to Barbu's subprotocol if it was offered. A browser hears nothing until then."""
    is_offered = SOCKET_PROTOCOL in socket.scope.get("subprotocols", [])
    await socket.accept(SOCKET_PROTOCOL if is_offered else None)


def _is_request_of_0_1_0(request: HTTPConnection) -> bool:
    """Recognises the app of 0.1.0, which sends no version, by what its browser adds to a request.

    It is a script of this site that sends no `Referer`. Other pages send one, and so does ours now.
    """
    headers = request.headers
    if "referer" in headers or headers.get("accept") != "*/*" or not _is_browser(request):
        return False
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] == "same-origin"
    return DEVICE_COOKIE in request.cookies  # over plain HTTP, browsers send no Sec-Fetch headers


def _is_socket_of_0_1_0(socket: HTTPConnection) -> bool:
    """No socket has a `Referer`, so this goes by exactly how that app opens its own."""
    is_of_this_site = socket.headers.get("origin", "").endswith(f"//{socket.headers.get('host')}")
    is_its_address = socket.scope["path"].startswith("/api/pads/") or (
        socket.scope["query_string"].startswith(b"company=true&moves=true&seq=")
    )
    has_its_protocol = SOCKET_PROTOCOL in socket.scope.get("subprotocols", [])
    return _is_browser(socket) and is_of_this_site and is_its_address and has_its_protocol


def _is_browser(connection: HTTPConnection) -> bool:
    """Some programs, such as PowerShell, call themselves Mozilla too, but name no language."""
    headers = connection.headers
    return headers.get("user-agent", "").startswith("Mozilla/") and "accept-language" in headers
