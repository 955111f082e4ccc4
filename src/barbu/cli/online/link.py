"""Reads an invitation's link."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qs

import httpx2

from barbu.errors import BarbuError, quoted

TABLE_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")
_PATH = re.compile(rf"(.*?)(?:/table|/api/tables)/({TABLE_ID.pattern})/?")
_LAST_PORT = 65535


class Link(NamedTuple):
    server: str  # such as https://barbu.example.org
    table_id: str
    key: str | None = None  # opens a closed server


def read_link(text: str) -> Link:
    """Forgives the brackets, quotes or full stop that come with a link out of a message."""
    with suppress(httpx2.InvalidURL, UnicodeError):
        url = httpx2.URL(text.strip().strip("<>\"'“”«»., \u00a0"))
        found = _PATH.fullmatch(url.path)
        is_web = url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) <= _LAST_PORT
        if found and is_web and not url.userinfo:
            keys = parse_qs(url.query.decode()).get("entry")
            server = f"{url.scheme}://{url.netloc.decode()}{found[1]}"
            return Link(server, found[2], keys[0] if keys else None)
    raise BarbuError("join.not_a_link", value=quoted(text))
