"""`barbu admin`: what a server's owner can see and do, while it runs."""

import typer

from barbu.cli.admin import addresses, clubs, games, overview, players

app = typer.Typer(help="See to a server, on its database, while it runs.", no_args_is_help=True)
app.command()(overview.figures)
app.command()(overview.reports)
app.command()(overview.dismiss)
app.add_typer(clubs.app, name="club")
app.add_typer(players.app, name="player")
app.add_typer(games.tables, name="table")
app.add_typer(games.pads, name="pad")
app.add_typer(addresses.app, name="address")
