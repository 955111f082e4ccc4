"""Play as tidy CSV: a row for each seat in each deal, and a row for each decision."""

from __future__ import annotations

import codecs
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any, BinaryIO, NamedTuple

import typer

from barbu.cli.records import writing_to
from barbu.engine.deal import Deal, positions
from barbu.errors import BarbuError, printable

DealsCsv = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write a row for each seat in each deal.")
]
DecisionsCsv = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write a row for each decision.")
]

Cell = str | float | None

_OF_DEAL = ("game", "rules", "deal", "contract", "declarer", "seat", "player")
_BY_DEAL = ("score", "total")
_BY_DECISION = ("index", "phase", "hand", "legal_moves", "move", "by_bot")
_DEAL_VERDICTS = ("decisions", "mistakes", "cost")
_VERDICTS = ("best", "cost", "is_mistake", "principle", "text")


class Table(NamedTuple):
    """One game's play. `review` is the coach's, and keeps only the seats that it has judged."""

    name: str
    players: Sequence[str]
    deals: Sequence[Deal]
    leading: Sequence[Cell] = ()  # the cells of `Layout.leading`
    review: Mapping[str, Any] | None = None


class Rows(NamedTuple):
    by_deal: bytes = b""
    by_decision: bytes = b""


class Layout(NamedTuple):
    """Which sheets are wanted, and how. It can be sent to a worker process."""

    by_deal: Path | None
    by_decision: Path | None
    language: str = "en"
    leading: Sequence[str] = ()  # columns of the command's own
    is_reviewed: bool = False

    def headings(self) -> Rows:
        first, count = (*self.leading, *_OF_DEAL), self.is_reviewed
        by_deal = (*first, *_BY_DEAL, *_DEAL_VERDICTS * count)
        by_decision = (*first, *_BY_DECISION, *_VERDICTS * count)
        return Rows(*(codecs.BOM_UTF8 + self._csv([each]) for each in (by_deal, by_decision)))

    def rows(self, table: Table) -> Rows:
        return Rows(
            self._csv(_deal_rows(table)) if self.by_deal else b"",
            self._csv(_decision_rows(table)) if self.by_decision else b"",
        )

    def _csv(self, rows: Iterable[Sequence[Cell]]) -> bytes:
        from barbu.features.pads.model.spreadsheet import as_text, csv_of

        safe = ([as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
        return csv_of(safe, self.language).removeprefix(codecs.BOM_UTF8)


class Sheets(NamedTuple):
    files: Sequence[tuple[Path, BinaryIO] | None]

    def add(self, rows: Rows) -> None:
        for opened, content in zip(self.files, rows, strict=True):
            if opened:
                with writing_to(opened[0]):
                    while content:
                        content = content[opened[1].write(content) :]


@contextmanager
def open_sheets(layout: Layout) -> Iterator[Sheets]:
    """Opens the files before any work is done, so that a bad path costs no wait."""
    paths = layout.by_deal, layout.by_decision
    for path in filter(None, paths):
        with writing_to(path):
            if path.suffix.lower() != ".csv" and path.is_file():
                raise BarbuError("cli.not_csv").at("where.file", path=printable(str(path)))
    if paths[0] and paths[1] and paths[0].resolve() == paths[1].resolve():
        raise BarbuError("cli.same_csv")
    with ExitStack() as stack:

        def opened(path: Path) -> tuple[Path, BinaryIO]:
            with writing_to(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                return path, stack.enter_context(path.open("wb", buffering=0))

        sheets = Sheets([opened(path) if path else None for path in paths])
        if any(paths):
            sheets.add(layout.headings())
        yield sheets


def _start(table: Table, number: int, seat: int) -> tuple[Cell, ...]:
    deal = table.deals[number]
    about = printable(table.name), deal.rules.id, number, deal.contract, deal.declarer
    return *table.leading, *about, seat, table.players[seat]


def _deal_rows(table: Table) -> Iterator[Sequence[Cell]]:
    review = table.review
    seats = [each["seat"] for each in review["summaries"]] if review else range(len(table.players))
    for number, deal in enumerate(table.deals):
        scores, before = deal.scores, deal.terms.standing.totals
        judged = [each for each in review["decisions"] if each["deal"] == number] if review else ()
        for seat in seats if deal.history else ():
            points = (scores[seat], before[seat] + scores[seat]) if deal.is_over else (None, None)
            own = [each for each in judged if each["seat"] == seat]
            cost = round(float(sum(each["cost"] for each in own)), 2)
            verdicts = (len(own), sum(each["is_mistake"] for each in own), cost) if review else ()
            yield *_start(table, number, seat), *points, *verdicts


def _decision_rows(table: Table) -> Iterator[Sequence[Cell]]:
    judged = {(e["deal"], e["index"]): e for e in table.review["decisions"]} if table.review else {}
    for number, deal in enumerate(table.deals):
        moves = zip(deal.history, positions(deal), strict=False)
        for index, ((seat, move), before) in enumerate(moves):
            verdict = judged.get((number, index))
            if verdict or (not table.review and len(before.legal_moves) > 1):
                hand, legal = " ".join(before.hands[seat]), " ".join(before.legal_moves)
                made = index, before.phase.name, hand, legal, move, int(index in deal.by_bot)
                cells = (verdict[key] for key in _VERDICTS) if verdict else ()
                verdicts = (int(cell) if isinstance(cell, bool) else cell for cell in cells)
                yield *_start(table, number, seat), *made, *verdicts
