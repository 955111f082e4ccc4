"""Gets a seat at a table: the one that this command had before, or else a free one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from barbu.cli.online.client import Client, ServerError
from barbu.cli.online.identity import cookie_file, read_cookie, write_cookie
from barbu.cli.online.link import TABLE_ID, Link
from barbu.errors import BarbuError
from barbu.locales import Translator

_DEVICE_COOKIE = "barbu_device"
_MOST_REMATCHES = 100
# What these refusals mean to somebody who has just given a link.
_IN_OTHER_WORDS = {"door.wrong": "join.old_key", "request.no_route": "join.old_server"}


@contextmanager
def seated(link: Link, name: str | None, say: Translator, *, is_bot: bool) -> Iterator[Client]:
    with cookie_file(link, name or "", is_bot) as file, closing(Client(link)) as client:
        try:
            _introduce(client, file)
            _find_latest_table(client)
            client.token = client.token or _sit(client, name or say("join.default_name"), is_bot)
        except ServerError as error:
            if error.code in _IN_OTHER_WORDS:
                raise BarbuError(_IN_OTHER_WORDS[error.code]) from None
            raise
        except (LookupError, TypeError):
            raise BarbuError("join.not_barbu", server=link.server, status=200) from None
        yield client


def _introduce(client: Client, file: Path) -> None:
    """The cookie is stored before any seat is taken, so that no seat can be lost."""
    if client.link.key:
        client.call("POST", "/entry", password=client.link.key)
    if kept := read_cookie(file):
        client.cookies[_DEVICE_COOKIE] = kept
    client.call("GET", "/player")
    if client.cookies[_DEVICE_COOKIE] != kept:
        write_cookie(file, client.cookies[_DEVICE_COOKIE])


def _find_latest_table(client: Client) -> None:
    """The link of a finished game leads its own players on to the rematch. Finds their token."""
    for _ in range(_MOST_REMATCHES):
        client.token = _own_token(client)
        rematch = client.token and client.table("GET", "/company")["rematch"]
        if not rematch or not TABLE_ID.fullmatch(rematch):
            return
        client.link, client.token = client.link._replace(table_id=rematch), None


def _own_token(client: Client) -> str | None:
    seats = client.call("GET", f"/player/tables/{client.link.table_id}")["seats"]
    return seats[0]["token"] if seats else None


def _sit(client: Client, name: str, is_bot: bool) -> str:
    if client.table("GET")["is_over"]:
        raise BarbuError("join.finished")
    try:
        token: str = client.table("POST", "/seats", name=name, is_outside_bot=is_bot)["token"]
    except ServerError as error:
        raise BarbuError("join.full") if error.code == "table.full" else error from None
    return token
