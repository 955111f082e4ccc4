"""The one declaration of a use case. Its route, its TypeScript and where it runs follow from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

# What a server does about the device's cookie. Reading it costs a query. Where it is "needed", the
# app first calls the use case that "sets" it.
Cookie = Literal["ignored", "read", "needed", "sets"]
# A call that names a game goes to wherever that game is. Any other goes to the server, unless it
# runs on the "device first" and Barbu is kept there.
Runs = Literal["server", "anywhere", "device first", "device"]


class UseCase(NamedTuple):
    run: Callable[..., Any]
    route: str
    status: int
    cookie: Cookie
    runs: Runs
    file: type | str | None
    is_private: bool
    takes_record: bool


USE_CASES: dict[str, UseCase] = {}  # by name, of the modules that have been imported


def use_case(
    route: str = "",
    status: int = 200,
    *,
    cookie: Cookie = "read",
    runs: Runs = "server",
    file: type | str | None = None,
    is_private: bool = False,
    takes_record: bool = False,
) -> Callable[[F], F]:
    """Declares an async function of a `Caller` and a request to be a use case.

    `route` is a method, or SOCKET, and a path under /api. Of the function's arguments, `body` is
    the request's JSON, `content` is its bytes, and the others come from the path or the query.
    `file` says what a `File` reply holds: the type of its JSON, or else its media type. A route
    that `is_private` is the browser app's own, and may change in any release. One that
    `takes_record` accepts a body as large as a game's record.

    web/build/routes.js reads these declarations as text, so write their values out.
    """

    def declare(run: F) -> F:
        assert run.__name__ not in USE_CASES, f"two use cases are called {run.__name__}"
        USE_CASES[run.__name__] = UseCase(
            run, route, status, cookie, runs, file, is_private, takes_record
        )
        return run

    return declare
