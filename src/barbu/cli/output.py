"""What the commands share: their common options, and how they print."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from barbu import locales
from barbu.bots.faults import BotFault
from barbu.errors import BarbuError, printable
from barbu.locales import Message, Translator
from barbu.rules.loading import read_source
from barbu.rules.model import Rules
from barbu.rules.text_files import CodePage

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Language = Annotated[locales.Language, typer.Option("--lang", help="The reader's language.")]
NamedCodePage = Annotated[
    int | None,
    typer.Option(
        "--code-page",
        metavar="1250|1252",
        help="For a file that is not Unicode. By default 1250 in Hungarian, and otherwise 1252.",
    ),
]
DatabaseLocation = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="BARBU_DB",
        metavar="PATH_OR_URL",
        help="A SQLite file or a postgresql:// URL. By default a file in your data folder.",
    ),
]
Jobs = Annotated[int | None, typer.Option(min=1, help="By default, one for each core.")]
RULES_HELP = "A preset's id, or the path of a rule file."


def before_a_figure(name: str, say: Translator, space: str = " ") -> str:
    """A name and what parts it from a score or a card: "Pallas 2 0" would be hard to read."""
    return name + (say("list.colon") if name[-1:].isdigit() else " ").replace(" ", space)


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def print_error(error: BarbuError, language: str = "en") -> None:
    if isinstance(error, BotFault):
        sys.stderr.write(error.traceback)
    line = f"barbu: {error.describe(language)}"
    print(line, *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)


def print_notes(notes: Iterable[Message], language: str = "en", file: Path | None = None) -> None:
    for note in notes:
        option = f" (--code-page {note.params['other']})" if note.code == "note.code_page" else ""
        said = Translator(language)("cli.note", note=note.to_data())
        place = f"{printable(str(file))}{Translator(language)('list.colon')}" if file else ""
        print(f"barbu: {place}{said}{option}", file=sys.stderr)


def rules_from(source: str, language: str, code_page: int | None) -> Rules:
    rules, notes = read_source(source, CodePage(language, code_page))
    print_notes(notes, language)
    return rules


def print_table(
    headings: Sequence[str],
    rows: Iterable[Sequence[str]],
    *,
    text_columns: int,
    footer: Sequence[str] | None = None,
    width_in_a_pipe: int = 200,
) -> None:
    """Prints a table, with the first `text_columns` set left and the rest set right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text  # so that a name like "[red]" is not taken for markup

    table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False, show_footer=bool(footer))
    for column, heading in enumerate(headings):
        table.add_column(
            Text(heading),
            Text(footer[column] if footer else ""),
            justify="left" if column < text_columns else "right",
            overflow="fold",
        )
    for row in rows:
        table.add_row(*map(Text, row))
    Console(width=None if sys.stdout.isatty() else width_in_a_pipe).print(table)


@contextmanager
def progress_bar(title: str, steps: int) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(title, total=steps)
        yield lambda: bar.advance(task)
