"""Calls one table of a server, and turns what goes wrong into errors that can be shown."""

from __future__ import annotations

import json
import logging
import re
from typing import Any

import httpx2
from websockets.sync.client import ClientConnection, connect

from barbu.cli.online.link import Link
from barbu.errors import BarbuError, printable
from barbu.locales import LANGUAGES, Message

_SECONDS = 10  # for an answer, and between a socket's pings
_LONGEST_EVENT = 32 * 2**20
_CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# The library would print a traceback for a lost connection, which is told in a sentence instead.
_UNHEARD = logging.Logger("barbu.join", logging.CRITICAL)


class ServerError(BarbuError):
    """A server's refusal. The status is 0 if no answer came."""

    status = 0

    @property
    def may_pass(self) -> bool:
        return self.status in (0, 408, 429) or self.status >= 500


class Client:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.token: str | None = None
        self.cookies: dict[str, str] = {}
        self._http = httpx2.Client(timeout=_SECONDS)

    def close(self) -> None:
        self._http.close()

    def table(self, method: str, path: str = "", **body: object) -> Any:
        return self.call(method, f"/tables/{self.link.table_id}{path}", **body)

    def call(self, method: str, path: str, **body: object) -> Any:
        server = self.link.server
        try:
            reply = self._http.request(
                method, f"{server}/api{path}", json=body or None, headers=self._headers()
            )
        except httpx2.HTTPError as error:
            reason = printable(str(error) or type(error).__name__)
            raise ServerError("join.unreachable", server=server, reason=reason) from None
        self.cookies |= {cookie.name: cookie.value or "" for cookie in reply.cookies.jar}
        if reply.status_code == httpx2.codes.NO_CONTENT:
            return None
        try:
            data = decoded(reply.content)
            if reply.is_success:
                return data
            refusal = refusal_from(data, reply.status_code)
        except (ValueError, LookupError, TypeError):
            refusal = ServerError("join.not_barbu", server=server, status=reply.status_code)
            # A network's sign-in page may answer in the server's place for a while.
            refusal.status = 0
        raise refusal

    def socket(self) -> ClientConnection:
        address = self.link.server.replace("http", "ws", 1)
        return connect(
            f"{address}/api/tables/{self.link.table_id}/live?company=true",
            additional_headers=self._headers(),
            open_timeout=_SECONDS,
            ping_interval=_SECONDS,
            ping_timeout=_SECONDS,
            close_timeout=1,
            logger=_UNHEARD,
            max_size=_LONGEST_EVENT,
        )

    def _headers(self) -> dict[str, str]:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return bearer | ({"Cookie": cookies} if cookies else {})


def decoded(text: str | bytes) -> Any:
    """Reads JSON. The server is somebody else's, so no text of its may steer the terminal."""
    return _harmless(json.loads(text))


def _harmless(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _harmless(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_harmless(item) for item in data]
    if isinstance(data, str) and not data.isprintable():
        return _CONTROL_CODES.sub(lambda code: printable(code[0]), data)
    return data


def refusal_from(data: Any, status: int) -> ServerError:
    """A message that only another version of Barbu has is given in the server's English."""
    error = ServerError(data["code"], **data["params"])
    error.where = tuple(Message(**place) for place in data["where"])
    try:
        for language in LANGUAGES:
            error.describe(language)
    except (LookupError, TypeError):
        error = ServerError("join.refused", reason=str(data["detail"]))
    error.status = status
    return error
