"""The one declaration of a use case. Its route, its TypeScript and where it runs follow from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

Cookie = Literal["ignored", "read", "needed", "sets", "admits"]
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
    is_open: bool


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
    is_open: bool = False,
) -> Callable[[F], F]:
    """Declares an async function of a `Caller` and a request to be a use case.

    `route` is a method, or SOCKET, and a path under /api. Of the function's arguments, `body` is
    the request's JSON, `content` is its bytes, and the others come from the path or the query.
    `status` is that of a reply that has a body.

    `cookie` says what a server does about the device's cookie, since reading it costs a query.
    Where it is "needed", the app first calls the use case that "sets" it. The one that "admits"
    sets a closed server's cookie, without which only a route that `is_open` answers.

    `runs` says whether a device offers it too. With "anywhere", a call goes to wherever its game
    is; with "device first", to the device if Barbu is kept there; and "device" has no route.

    `file` says what a `File` reply holds: the type of its JSON, or else its media type. A route
    that `is_private` is the browser app's own, and may change in any release. One that
    `takes_record` accepts a body as large as a game's record.

    web/build/routes.js reads these declarations as text, so write their values out.
    """

    def declare(run: F) -> F:
        assert run.__name__ not in USE_CASES, f"two use cases are called {run.__name__}"
        USE_CASES[run.__name__] = UseCase(
            run, route, status, cookie, runs, file, is_private, takes_record, is_open
        )
        return run

    return declare
