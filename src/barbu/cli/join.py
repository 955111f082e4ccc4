from __future__ import annotations

from typing import Annotated

import typer

from barbu.bots.court.members import COURT, name_of
from barbu.bots.levels import KERNEL_LEVELS, id_of, make
from barbu.bots.match import Entrant, short_name
from barbu.cli.output import Language
from barbu.engine.players import read_name
from barbu.errors import SetupError
from barbu.kernel import loading
from barbu.locales import Translator
from barbu.rules.fields import Field
from barbu.rules.limits import PLAYER_NAME_LENGTH


def join(
    url: Annotated[str, typer.Argument(metavar="URL", help="The table's invitation link.")],
    name: Annotated[
        str | None, typer.Option(help="What the others see. A bot has its own by default.")
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(help="Seat a bot: your own as file.py:Class, a level, or one of the court."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The bot's seed.")] = None,
    lang: Language = "en",
) -> None:
    """Take a seat at an online table, for yourself or for a bot. Run it again to come back."""
    from barbu.cli.online.bot import BotPlayer
    from barbu.cli.online.link import read_link
    from barbu.cli.online.person import PersonPlayer
    from barbu.cli.online.seating import seated

    link, say = read_link(url), Translator(lang)
    bot = bot and id_of(bot)
    if bot in KERNEL_LEVELS and loading.must_compile():
        print(say("terminal.compiling"))
    # A bot that cannot be built takes no seat.
    entrant = None if bot is None else Entrant(bot, make(bot, seed), seed)
    if name is not None:
        name = read_name(Field(name, "--name", SetupError))
    elif bot is not None:
        name = name_of(bot, lang) if bot in COURT else short_name(bot)[:PLAYER_NAME_LENGTH]
    with seated(link, name, say, is_bot=entrant is not None) as table:
        player = BotPlayer(table, say, entrant) if entrant else PersonPlayer(table, say)
        raise typer.Exit(player.run())
