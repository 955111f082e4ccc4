from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from barbu.bots.levels import id_of
from barbu.bots.match import one_a_seat, short_name
from barbu.bots.outside import is_outside, locate
from barbu.cli.output import RULES_HELP, NamedCodePage, rules_from
from barbu.cli.terminal.saves import Saved, latest_unfinished, new_file, read_saved
from barbu.engine.game import Game
from barbu.engine.players import require_distinct
from barbu.errors import BarbuError, SetupError, printable
from barbu.locales import Language, Translator
from barbu.rules.limits import PLAYER_NAME_LENGTH
from barbu.rules.model import Rules


def play(
    rules: Annotated[str | None, typer.Option(help=f"{RULES_HELP} By default dujardin.")] = None,
    players: Annotated[int | None, typer.Option(help="How many in all.")] = None,
    people: Annotated[
        str | None, typer.Option(metavar="NAMES", help="Who is at this keyboard: Anna,Béla.")
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(help="One for all the other seats, or one each. By default strong."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same cards.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, a file in your data folder.")
    ] = None,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Go on with the last unfinished game, or with --save's."),
    ] = False,
    lang: Annotated[Language | None, typer.Option(help="By default en.")] = None,
    code_page: NamedCodePage = None,
) -> None:
    """Play a whole game in the terminal."""
    from barbu.cli.terminal.session import Session

    if resume:
        if (rules, players, people, seed) != (None,) * 4:
            raise BarbuError("terminal.resume_alone")
        saved = read_saved(save or latest_unfinished(), lang, code_page, trusts_levels=bots is None)
        levels = iter(_levels(bots, sum(map(bool, saved.seats)))) if bots else None
        seats = [level and (next(levels) if levels else level) for level in saved.seats]
        saved = saved._replace(seats=seats)
    else:
        if save and save.exists():
            raise BarbuError("terminal.file_exists").at("where.file", path=printable(str(save)))
        language = lang or "en"
        names = (
            _split(people) if people is not None else [Translator(language)("home.default_name")]
        )
        game, seats = _new_game(
            rules_from(rules or "dujardin", language, code_page),
            players,
            names,
            bots,
            seed,
            language,
        )
        saved = Saved(save or new_file(), game, seats, seed, language)
    raise typer.Exit(Session(saved).run())


def _new_game(
    rules: Rules,
    players: int | None,
    people: list[str],
    bots: str | None,
    seed: int | None,
    language: str,
) -> tuple[Game, list[str | None]]:
    if players is None:
        named = len(_split(bots or ""))
        players = len(people) + named if named > 1 else max(rules.default_players, len(people))
    Game.new(rules, players)  # a number that the rules refuse is the first thing to be told
    if len(people) > players:
        raise SetupError("terminal.too_many_people", given=len(people), players=players)
    levels = _levels(bots, players - len(people))
    game = Game.new(rules, [*people, *_bot_names(levels, people, language)], seed)
    require_distinct(game.players)
    return game, [*[None] * len(people), *levels]


def _bot_names(levels: list[str], people: list[str], language: str) -> list[str]:
    """Somebody's own bot keeps its class's name, and the others get the court cards' names."""
    from barbu.features.tables.model.room import Seat
    from barbu.features.tables.model.seating import named_apart, vacant, with_bot_names

    own: dict[int, str] = {}
    for place, level in enumerate(levels):
        if is_outside(level):
            locate(level)  # a bot that cannot be found is refused for that, and not for its name
            name = short_name(level)[:PLAYER_NAME_LENGTH]
            own[place] = named_apart(name, [*people, *own.values()])
    bots = [Seat(own[n]) if n in own else vacant(level, language) for n, level in enumerate(levels)]
    return [seat.name for seat in with_bot_names([*bots, *map(Seat, people)])[: len(bots)]]


def _levels(bots: str | None, count: int) -> list[str]:
    levels = _split(bots) if bots is not None else ["strong" if find_spec("numba") else "casual"]
    return one_a_seat([id_of(level) for level in levels], count)


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")]
