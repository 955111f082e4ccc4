"""A sheet as CSV that a spreadsheet opens as it is, in the reader's country."""

from __future__ import annotations

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from barbu.features.pads.model.entries import FreeRow
from barbu.features.pads.model.sheet import Sheet
from barbu.locales import Translator

Row = Sequence[str | float | None]

_FORMULA_STARTS = ("=", "+", "-", "@")


def to_csv(sheet: Sheet, language: str) -> bytes:
    say, rules = Translator(language), sheet.setup.rules
    names = [as_text(name) for name in sheet.players]
    rows: list[Row] = [[say("board.deal"), say("board.contract"), say("board.declarer"), *names]]
    for place, row in enumerate(sheet.rows):
        if isinstance(row, FreeRow):
            rows.append(["", as_text(row.name), "", *row.points])
        elif row:
            title = as_text(rules.contract(row.contract).title(language))
            number = sheet.index_at(place) + 1
            rows.append([number, title, names[row.declarer], *sheet.scores_at(place)])
    return csv_of([*rows, [say("board.total"), "", "", *sheet.totals]], language)


def csv_of(rows: Iterable[Row], language: str) -> bytes:
    """Writes rows as CSV. Put users' words through `as_text` first."""
    text, decimal = io.StringIO(), Translator(language)("list.decimal")
    # Where the comma is the decimal sign, spreadsheets split on semicolons.
    writer = csv.writer(
        text, delimiter=";" if decimal == "," else ",", quoting=csv.QUOTE_NONNUMERIC
    )
    for row in rows:
        writer.writerow(
            str(cell).replace(".", decimal) if decimal != "." and isinstance(cell, float) else cell
            for cell in row
        )
    return codecs.BOM_UTF8 + text.getvalue().encode()  # without the mark, Excel garbles accents


def as_text(words: str) -> str:
    """Keeps Excel from running words as a formula, which quotes alone do not."""
    is_formula = unicodedata.normalize("NFKC", words).startswith(_FORMULA_STARTS)
    return f"'{words}" if is_formula else words
