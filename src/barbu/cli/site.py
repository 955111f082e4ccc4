"""`barbu site`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from barbu.cli.addresses import server_address
from barbu.cli.output import AsJson, print_json
from barbu.errors import printable
from barbu.locales import Translator


def site(
    folder: Annotated[Path, typer.Argument(help="New, empty, or an earlier site.")],
    server: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A Barbu server, to which “With friends” then leads."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write Barbu as plain files for any static host. It then runs in the browser, offline too."""
    from barbu.device.site import build, require_usable, write
    from barbu.server.static_files import STATIC, require_built

    folder, translate = folder.expanduser(), Translator()
    server = server_address(server, "--server")
    require_built()
    require_usable(folder)
    built = build(STATIC, friends_server=server)
    write(built, folder)
    size = sum(map(len, built.files.values()))
    if built.kernel_fault:
        print(f"barbu: {translate('static.no_kernel')}: {built.kernel_fault}", file=sys.stderr)
    if as_json:
        print_json({"folder": str(folder), "files": len(built.files), "bytes": size})
    else:
        print(translate("static.written", path=printable(str(folder)), count=len(built.files)))
