"""`barbu admin address`."""

from __future__ import annotations

import sys
import time
from typing import Annotated

import typer

from barbu.cli.admin.common import doing, moment, reading, say, show
from barbu.cli.output import AsJson, DatabaseLocation
from barbu.errors import quoted
from barbu.locales import Translator
from barbu.refusals import NotFoundError, RequestError

app = typer.Typer(help="Bar an address for a time.", no_args_is_help=True)

Address = Annotated[str, typer.Argument(help="IPv4, or IPv6, which stands for its whole /64.")]


@app.command()
def bar(
    address: Address,
    hours: Annotated[int, typer.Option(min=1, max=365 * 24, help="For how long.")] = 24,
    db: DatabaseLocation = None,
    as_json: AsJson = False,
) -> None:
    """Refuse all that comes from an address, within seconds."""
    from barbu.features.moderation.sql import bars
    from barbu.server.limits import address_of

    network, until = _network_of(address), time.time() + hours * 3600
    with doing(db, f"barred {network} for {hours} h") as connection:
        connection.execute(bars.delete().filter_by(network=network))
        connection.execute(bars.insert(), {"network": network, "until": until})
    facts = {"address": network, "ends_at": until}
    say(f"{network} is barred until {moment(until)}.", facts, as_json)
    if address_of(network).is_own:
        print(Translator()("admin.barred_own", value=network), file=sys.stderr)


@app.command()
def free(address: Address, db: DatabaseLocation = None, as_json: AsJson = False) -> None:
    """Let a barred address in again."""
    from barbu.features.moderation.sql import bars

    network = _network_of(address)
    with doing(db, f"let {network} in again") as connection:
        if not connection.execute(bars.delete().filter_by(network=network)).rowcount:
            raise NotFoundError("admin.not_barred", value=network)
    say(f"{network} is no longer barred.", {"address": network}, as_json)


@app.command("list")
def list_barred(db: DatabaseLocation = None, as_json: AsJson = False) -> None:
    """List the barred addresses."""
    from barbu.features.moderation.sql import barred

    with reading(db) as connection:
        found = barred(connection, time.time())
    rows = [{"address": network, "ends_at": until} for network, until in found.items()]
    show(rows, "No address is barred.", as_json)


def _network_of(address: str) -> str:
    from barbu.server.limits import address_of

    if network := address_of(address.strip().removesuffix("/64")).network:
        return network
    raise RequestError("admin.not_an_address", value=quoted(address))
