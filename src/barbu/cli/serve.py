"""`barbu serve`."""

from __future__ import annotations

import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from barbu.errors import BarbuError
from barbu.locales import Translator


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="By default 8732, or the next that is free."),
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH_OR_URL", help="By default a SQLite file in your data folder."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Open the card table in your browser."""
    # Imported here, so that the other commands start without the web stack.
    import uvicorn

    from barbu.server.app import create_app
    from barbu.server.database import default_location
    from barbu.server.guards import SOCKET_MESSAGE_BYTES
    from barbu.server.listening import address_of, listen
    from barbu.server.routes.pages import STATIC

    if not (STATIC / "index.html").is_file():
        raise BarbuError("serve.not_built")
    with listen(host, port) as listener:
        config = uvicorn.Config(
            create_app(default_location() if db is None else db),
            log_level="warning",
            ws_max_size=SOCKET_MESSAGE_BYTES,
            timeout_graceful_shutdown=2,
        )
        address = address_of(listener)
        print(Translator()("serve.ready", address=address), flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
