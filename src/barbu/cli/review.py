from __future__ import annotations

import os
import sys
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

import typer

from barbu.cli.folders import RecordFolder
from barbu.cli.output import (
    AsJson,
    Jobs,
    Language,
    NamedCodePage,
    print_json,
    print_table,
    progress_bar,
)
from barbu.cli.replay import read_game
from barbu.cli.terminal.parsing import read_player
from barbu.cli.tidy import DealsCsv, DecisionsCsv, Layout, Rows, Table, open_sheets
from barbu.coach import library
from barbu.coach.summary import Mistake, Summary
from barbu.coach.words import move_in_words
from barbu.engine.deal import Deal, positions
from barbu.engine.game import Game, deals_so_far
from barbu.errors import IllegalMove, printable
from barbu.kernel import loading
from barbu.locales import Translator, capitalised
from barbu.rules.text_files import naming_file

_DEALS_WORTH_WORKERS = 20  # fewer are reviewed before the workers would have loaded the kernel
_PARTS: tuple[Literal["cards", "play", "rest", "result"], ...] = ("cards", "play", "rest", "result")


def review(
    file: Annotated[
        Path, typer.Argument(help="A record, finished or not, or a folder of them.", readable=False)
    ],
    seat: Annotated[
        int | None, typer.Option(help="From 0. Without it a terminal asks, and a pipe gets all.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed draws other samples.")] = 0,
    lang: Language = "en",
    code_page: NamedCodePage = None,
    as_json: AsJson = False,
    deals_csv: DealsCsv = None,
    decisions_csv: DecisionsCsv = None,
    jobs: Jobs = None,
) -> None:
    """Price every decision of a game, on what its player could know."""
    layout = Layout(deals_csv, decisions_csv, lang, is_reviewed=True)
    if os.path.isdir(file):  # noqa: PTH112 - it never raises
        work = partial(_review_file, layout, code_page, seat, seed, as_json)
        _review_folder(RecordFolder(file, lang), work, layout, as_json, jobs)
    game = read_game(file, lang, code_page)
    if seat is None and not as_json and sys.stdin.isatty() and sys.stdout.isatty():
        seat = _ask_whose(game.players, Translator(lang))
    deals = [deal for deal in deals_so_far(game) if deal.history]
    steps = len(deals) * (len(game.players) if seat is None else 1)
    workers = jobs or (1 if steps < _DEALS_WORTH_WORKERS else None)
    title = Translator(lang)("review.title")
    with open_sheets(layout) as sheets, progress_bar(title, steps) as advance:
        found = library.review(
            game, seat, seed=seed, language=lang, on_deal=advance, workers=workers
        )
        sheets.add(layout.rows(Table(str(file), game.players, deals, review=found)))
    if as_json:
        print_json(found)
        return
    for summary in found["summaries"]:
        own = [each for each in found["decisions"] if each["seat"] == summary["seat"]]
        mistakes = [each for each in own if each["is_mistake"]]
        _print_seat(game, deals, summary, mistakes, Translator(lang))


def _review_folder(
    folder: RecordFolder,
    work: Callable[[Path], tuple[dict[str, Any], Rows]],
    layout: Layout,
    as_json: bool,
    jobs: int | None,
) -> NoReturn:
    say, games = Translator(layout.language), []
    loading.load()  # it compiles once, rather than in each worker
    with open_sheets(layout) as sheets:
        for game, rows in folder.each(work, say("review.title"), jobs):
            games.append(game)
            sheets.add(rows)
    if as_json:
        print_json({"games": games, "errors": folder.errors})
    else:
        lines = [
            [
                printable(game["file"]),
                game["players"][each["seat"]],
                str(each["decisions"]),
                str(each["mistakes"]),
                say("points.plain", points=round(sum(each["lost_by_contract"].values()), 1)),
            ]
            for game in games
            for each in game["summaries"]
        ]
        headings = ("cli.file", "cli.player", "cli.decisions", "cli.mistakes", "review.lost")
        print_table(list(map(say, headings)), lines, text_columns=2)
        print(f"\n{say('cli.files_read', done=len(games), all=len(folder.files))}")
    raise typer.Exit(bool(folder.errors))


def _review_file(
    layout: Layout, code_page: int | None, seat: int | None, seed: int, is_whole: bool, file: Path
) -> tuple[dict[str, Any], Rows]:
    game = read_game(file, layout.language, code_page, is_one_of_many=True)
    with naming_file(file):
        found = library.review(game, seat, seed=seed, language=layout.language)
    rows = layout.rows(Table(str(file), game.players, deals_so_far(game), review=found))
    return {"file": str(file), **found} | ({} if is_whole else {"decisions": []}), rows


def _ask_whose(names: Sequence[str], say: Translator) -> int | None:
    """Asks whose play to review, and gives a seat, or None for all of them."""
    print(say("review.ask_whose"))
    print(*(f"  {number}) {name}" for number, name in enumerate(names, 1)), sep="\n")
    print(say("review.ask_in_terminal"))
    try:
        while text := input("> ").strip():
            try:
                return read_player(text, names, say)
            except IllegalMove as error:
                print(capitalised(error.describe(say.language)))
    except (EOFError, KeyboardInterrupt):
        raise typer.Abort from None
    return None


def _print_seat(
    game: Game, deals: list[Deal], summary: Summary, mistakes: list[Mistake], say: Translator
) -> None:
    def number(points: float) -> str:
        return say("points.plain", points=round(points, 1))

    def words(decision: Mistake, role: Literal["move", "best"]) -> str:
        view = list(positions(deals[decision["deal"]]))[decision["index"]].view(None)
        return say.say(move_in_words(view, decision[role], game.players))

    def title(contract: str | None) -> str:
        return game.rules.contract(contract).title(say.language) if contract else ""

    print(f"\n{game.players[summary['seat']]}")
    print(say("review.counts", count=summary["mistakes"], decisions=summary["decisions"]))
    if count := summary["by_bot"]:
        print(
            textwrap.fill(say("review.by_bot", count=count, name=game.players[summary["seat"]]), 80)
        )
    if mistakes:
        print()
        print_table(
            [say(code) for code in ("board.deal", "review.played", "review.best", "review.cost")],
            [
                [
                    f"{each['deal'] + 1}. {title(deals[each['deal']].contract)}",
                    words(each, "move"),
                    words(each, "best"),
                    number(each["cost"]),
                ]
                for each in mistakes
            ],
            text_columns=3,
        )
        print(f"\n{say('review.costliest')}")
    for each in summary["costliest"]:
        reason = library.in_words(each, say)
        print(f"- {say('board.deal')} {each['deal'] + 1} ({number(each['cost'])}). {reason}")
    if summary["leaks"]:
        print()
        print_table(
            [say("reason.leak"), say("reason.leak_times"), say("review.cost")],
            [
                [
                    say(f"principle.{each['principle']}.name"),
                    str(each["times"]),
                    number(each["cost"]),
                ]
                for each in summary["leaks"]
            ],
            text_columns=1,
        )
    print()
    lost = [[title(name), number(points)] for name, points in summary["lost_by_contract"].items()]
    print_table([say("board.contract"), say("review.lost")], lost, text_columns=1)
    print()
    *parts, total = [
        [
            say(f"review.parts.{part}"),
            say("points.signed", points=round(game.rules.sign * summary[part])),
        ]
        for part in _PARTS
    ]
    print_table([say("review.whence"), ""], parts, text_columns=1, footer=total)
    print(textwrap.fill(say("review.whence_help"), 80))
