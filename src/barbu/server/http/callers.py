"""Who is behind a request: their address, their token and their device's cookie."""

from __future__ import annotations

from functools import partial

from fastapi import Request, Response
from fastapi.requests import HTTPConnection
from fastapi.security.utils import get_authorization_scheme_param

from barbu.features.players.use_cases import players
from barbu.refusals import NoTokenError
from barbu.server.door import ENTRY_COOKIE
from barbu.server.services import COOKIE_SECONDS, services_of
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.fairness import Address

# Unlike local storage, a cookie outlasts a change of port.
DEVICE_COOKIE = "barbu_device"


def client_of(connection: HTTPConnection) -> Address:
    address: Address = connection.scope["address"]
    return address


def bearer_token(connection: HTTPConnection) -> str | None:
    """Reads the header itself, since FastAPI's `HTTPBearer` serves no socket and is slow."""
    scheme, token = get_authorization_scheme_param(connection.headers.get("authorization"))
    return token.strip() or None if scheme.lower() == "bearer" else None


async def caller_of(connection: HTTPConnection, token: str | None, reads_cookie: bool) -> Caller:
    """Identifies the caller. Finding the cookie's player costs a read of the database."""
    services = services_of(connection)
    address, meters = client_of(connection), services.meters
    megabytes = services.options.limits.megabytes_per_player * meters.factor(address)
    spend = partial(meters.spend, address)
    caller = Caller(services.app, None, token, spend, most_megabytes=megabytes)
    cookie = connection.cookies.get(DEVICE_COOKIE) if reads_cookie else None
    return await players.recognise(caller, cookie) if cookie else caller


def set_cookie(request: Request, caller: Caller, response: Response) -> None:
    """Sets or renews the cookies. A device that has been cut off gets a new one."""
    if caller.cookie or not _may_hold_a_cookie_back(request):
        cookie = (caller.cookie if caller.device else None) or tokens.new_secret()
        _set(request, response, DEVICE_COOKIE, cookie)
    set_entry_cookie(request, response)


def require_entry(connection: HTTPConnection) -> None:
    if not services_of(connection).door.has_key(connection.cookies.get(ENTRY_COOKIE)):
        raise NoTokenError("door.closed")


def set_entry_cookie(request: Request, response: Response) -> None:
    if key := services_of(request).door.key:
        _set(request, response, ENTRY_COOKIE, key)


def _set(request: Request, response: Response, name: str, value: str) -> None:
    is_https = request.url.scheme == "https"
    response.set_cookie(
        name, value, COOKIE_SECONDS, path="/api", secure=is_https, httponly=True, samesite="strict"
    )


def _may_hold_a_cookie_back(request: Request) -> bool:
    """A browser that comes from another site sends no cookie, yet takes a new one in its place."""
    headers = request.headers
    return (
        headers.get("sec-fetch-site", "same-origin") != "same-origin"
        # Plain HTTP gets no Sec-Fetch headers. These mark a navigation, and the app sends neither.
        or "text/html" in headers.get("accept", "")
        or "upgrade-insecure-requests" in headers
    )
